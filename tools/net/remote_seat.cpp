#include "tools/net/remote_seat.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/net/refereed_game.hpp"

namespace playproof {
namespace {

[[noreturn]] void refused(const wire::Refused& refusal) {
  throw Failure(cat("the referee refused (", refusal.reason, "): ", refusal.message), kRefused);
}

template <typename Message>
Message expect(wire::FromReferee message) {
  if (auto* content = std::get_if<Message>(&message)) return std::move(*content);
  throw BadReferee("it sent a message out of order");
}

bool begins_with(std::span<const Played> moves, std::span<const Played> start) {
  return moves.size() >= start.size() && std::ranges::equal(moves.first(start.size()), start);
}

}  // namespace

RemoteSeat::RemoteSeat(const SecretKey& key, std::string name, const PublicKey& referee)
    : key_(&key), name_(std::move(name)), referee_(referee) {}

wire::FromReferee RemoteSeat::receive(LineSocket& socket) const {
  try {
    wire::FromReferee message = wire::read_from_referee(socket.receive(), event_->rules());
    if (const auto* refusal = std::get_if<wire::Refused>(&message)) refused(*refusal);
    return message;
  } catch (const Refusal& refusal) {
    throw BadReferee(cat("its message cannot be read: ", refusal.what()));
  }
}

void RemoteSeat::greet(LineSocket& socket) {
  try {
    const Json json = Json::parse(socket.receive());
    if (const auto refusal = wire::read_refusal(json)) refused(*refusal);
    Manifest manifest = read_manifest(json);
    if (!manifest.key.same_key(referee_))
      throw BadReferee(
          cat("its key is ", manifest.key.text(), ", not the one given with --referee"));
    if (!signature_holds(manifest) || !manifest.refereed())
      throw BadReferee("it has no manifest of a refereed event under that key");
    event_.emplace(std::move(manifest), builtin_games());
  } catch (const Refusal& refusal) {
    throw BadReferee(cat("its manifest cannot be used: ", refusal.what()));
  }
  if (start_ && event_of(start_->header) != event_->id())
    throw BadReferee("it now runs another event than this game's");
  hello_ = expect<wire::Hello>(receive(socket));
  has_turn_on_connection_ = false;
}

std::optional<Record> RemoteSeat::join(LineSocket& socket) {
  wire::Join join{key_->public_key(), name_, random_bytes<wire::Challenge>()};
  if (has_game())
    join.slot = std::get<CommittedDeal>((start_ ? start_->header : *offered_).deal).slot;
  join.signature = sign(*key_, "join", join_digest(event_->digest(), hello_.challenge, join));
  socket.send(wire::write(join, event_->rules()));
  wire::FromReferee answer = receive(socket);
  if (const auto* offer = std::get_if<wire::Offer>(&answer); offer != nullptr && !has_game()) {
    accept(socket, *offer, join.challenge);
    answer = receive(socket);
  }
  if (auto* end = std::get_if<wire::End>(&answer)) {
    return std::move(end->record);
  }
  take_start(expect<wire::Start>(std::move(answer)).record);
  return std::nullopt;
}

void RemoteSeat::accept(LineSocket& socket, const wire::Offer& offer,
                        const wire::Challenge& challenge) {
  // Anyone can repeat a manifest; only the key's holder can sign our challenge.
  if (check_signature(referee_, "offer", offer_digest(event_->digest(), challenge, offer),
                      offer.signature) != SignatureCheck::kGood) {
    throw BadReferee("it could not prove that it holds the referee's key");
  }
  if (offer.name != event_->name_for(key_->public_key().bytes, name_))
    throw BadReferee("it offered a game under another name");
  const auto nonce = random_bytes<Nonce>();
  offered_ =
      event_->refereed_header(offer.slot, offer.commitment, key_->public_key(), offer.name, nonce);
  socket.send(
      wire::write(wire::Accept{nonce, sign_moves({.header = *offered_}, {}, *key_).signature},
                  event_->rules()));
}

void RemoteSeat::take_start(const Record& start) {
  const Report report = verify(start, builtin_games());
  const Header& header = start.header;
  if (report.reason != reason::kUnfinished.word || !header.certified ||
      event_of(header) != event_->id() || !header.player_key->same_key(key_->public_key()) ||
      (offered_ && header != offered_) || (start_ && header != start_->header)) {
    throw BadReferee("its start line is not the game that was agreed, signed by both");
  }
  start_ = start;
}

void RemoteSeat::send_ready(LineSocket& socket) const {
  socket.send(wire::write(wire::Ready{}, event_->rules()));
}

Record RemoteSeat::record_of(std::span<const Played> moves) const {
  Record record{.header = start_->header};
  for (const Played played : moves) record.moves.push_back(played.move);
  return record;
}

std::optional<Record> RemoteSeat::await_turn(LineSocket& socket) {
  wire::FromReferee message = receive(socket);
  if (auto* end = std::get_if<wire::End>(&message)) return std::move(end->record);
  take_turn(expect<wire::Turn>(std::move(message)));
  return std::nullopt;
}

void RemoteSeat::take_turn(wire::Turn turn) {
  std::vector<Played> moves = history_;
  if (!has_turn_on_connection_) moves.clear();
  moves.insert(moves.end(), turn.played.begin(), turn.played.end());
  if (!begins_with(moves, history_)) throw BadReferee("it changed moves that it had shown before");
  // The next signature will cover all of these, so each of the player's must be signed already.
  const std::vector<std::size_t> own = own_moves(moves);
  if ((!own.empty() && own.back() >= turn.last_signature.moves) ||
      check_moves(record_of(moves), own, turn.last_signature) != SignatureCheck::kGood) {
    throw BadReferee("it lists a move in your name that you did not sign");
  }
  if (unconfirmed_ && moves.size() > history_.size()) {
    if (moves[history_.size()] != Played{0, *unconfirmed_})
      throw BadReferee("it went on without your move");
    unconfirmed_.reset();
  } else if (unconfirmed_ && has_turn_on_connection_) {
    throw BadReferee("it asked again for a move that it has");
  }
  history_ = std::move(moves);
  has_turn_on_connection_ = true;
  shown_.emplace_back(history_.size(), std::move(turn.view));
}

void RemoteSeat::send_move(LineSocket& socket, Move move) {
  std::vector<Played> moves = history_;
  moves.push_back({0, move});
  unconfirmed_ = move;
  socket.send(
      wire::write(wire::Play{move, sign_moves(record_of(moves), own_moves(moves), *key_).signature},
                  event_->rules()));
}

std::string RemoteSeat::discrepancy(const Report& ended) const {
  if (!ended.attributed) return "its record is false: " + ended.message;
  const Record& record = *ended.record;
  if (!record.ending || event_of(record.header) != event_->id() || !record.header.player_key ||
      !record.header.player_key->same_key(key_->public_key()) ||
      (start_ && record.header != start_->header) || (offered_ && record.header != offered_)) {
    return "its record is not the end of this game";
  }
  Match match(event_->rules(), record.header, record.ending->secret);
  auto shown = shown_.begin();
  for (std::size_t made = 0;; ++made) {
    for (; shown != shown_.end() && shown->first == made; ++shown) {
      if (shown->second == match.game().table(0) && !match.game().over() && !match.bot_to_move())
        continue;
      return cat("the table that it showed after move ", made, " is not what its own deal gives");
    }
    if (made == history_.size()) break;
    const Played played = history_[made];
    // A referee that crashed voids the game without its moves.
    const bool recorded = made < record.moves.size() ? record.moves[made] == played.move
                                                     : record.ending->kind == Ending::Kind::kVoided;
    if (!recorded || match.game().over() || match.game().turn() != played.seat ||
        !(match.bot_to_move() ? match.play_bot() == played.move : match.play(played.move))) {
      return cat("move ", made + 1,
                 " as it showed it is not what its record and its own deal give");
    }
  }
  return {};
}

}  // namespace playproof
