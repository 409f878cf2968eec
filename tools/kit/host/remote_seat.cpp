#include "tools/kit/host/remote_seat.hpp"

#include <algorithm>

#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof {
namespace {

constexpr const char* kUnnamed = "Player";

std::unique_ptr<View> view_in(const wire::Turn& turn, const Rules& rules) {
  if (!rules.view_of) return std::make_unique<ListedMoves>(turn.legal);
  try {
    return rules.view_of(turn.view, 0);
  } catch (const std::out_of_range&) {
    throw BadReferee(msg("it showed a table that this game cannot have"));
  }
}

void require_in_order(bool holds) {
  if (!holds) throw BadReferee(msg("it sent a message out of order"));
}

bool begins_with(std::span<const Played> moves, std::span<const Played> start) {
  return moves.size() >= start.size() && std::ranges::equal(moves.first(start.size()), start);
}

}  // namespace

Message meaning_of_refusal(std::string_view reason, bool has_begun) {
  if (reason == "paused") {
    return has_begun ? msg("the event is paused, and your game waits for you; connect again when "
                           "the event goes on")
                     : msg("the event is paused; try again later");
  }
  if (reason == "busy") return msg("there are too many connections; try again later");
  if (reason == "idle") return msg("no game began in time");
  if (reason == "own-key") return msg("a key cannot referee its own game; play with another key");
  if (reason == "not-on-roster") return msg("your key is not on this event's roster");
  if (reason == "no-such-game")
    return msg("the game is no longer open; the event's log says how it ended");
  if (reason == "no-event") return msg("no event of this season is open now");
  if (reason == "event-over")
    return msg(
        "this game's event has closed, and another is open; that event's log says how the game "
        "ended");
  if (reason == "rules-failed")
    return msg("the game's rules failed, so it does not count, and the attempt is given back");
  if (reason == "removed") return msg("the moderator has removed you from this season");
  if (reason == "retired-key") return msg("this key has been replaced; play with the new one");
  if (reason == "replaced") return msg("this key has connected again elsewhere");
  if (reason == "no-attempts-left") return msg("this key has no attempts left");
  if (reason == "bad-name") return msg("that name cannot be used; choose another");
  if (reason == "name-needed") return msg("you are new here, so choose a name, as with --name");
  if (reason == "name-taken")
    return msg("that name, or one that looks like it, is taken; choose another");
  if (reason == "address-limit")
    return msg(
        "this address has reached its daily limit on new names or on games; try again in an hour");
  if (reason == "full") return msg("there is no room for another name or game");
  if (reason == "too-fast") return msg("this address has begun too many games; wait a little");
  if (reason == "bad-signature") return msg("it did not accept this key's signature");
  if (reason == "illegal-move") return msg("that move is against the rules");
  if (reason == "garbled" || reason == "out-of-order" || reason == "line-too-long")
    return msg("it could not follow what this program sent");
  return {};
}

TurnedAway::TurnedAway(const wire::Refused& refused)
    : WithMessage(msg("the referee refused ({reason}): {why}", refused.reason, refused.message)),
      reason(refused.reason) {}

RemoteSeat::RemoteSeat(const Registry& games, const SecretKey& key, std::string name,
                       const PublicKey& referee)
    : games_(&games), key_(&key), name_(std::move(name)), referee_(referee) {}

RemoteSeat::Step RemoteSeat::receive(std::string_view line) {
  if (stage_ == Stage::kManifest) {
    take_manifest(line);
    return {};
  }
  wire::FromReferee message;
  try {
    message = wire::read_from_referee(line, event_->rules(), *games_);
  } catch (const BadData& bad) {
    throw BadReferee(msg("its message cannot be read: {problem}", bad.message));
  }
  return std::visit([&](const auto& content) { return this->take(content); }, message);
}

void RemoteSeat::take_manifest(std::string_view line) {
  try {
    const JsonDocument document(line);
    if (const auto refused = wire::read_refusal(document.root())) throw TurnedAway(*refused);
    Manifest manifest = read_manifest(document.root());
    if (!manifest.key.same_key(referee_))
      throw BadReferee(
          msg("its key is {key}, not the one given with --referee", manifest.key.text()));
    if (!signature_holds(manifest) || !manifest.refereed())
      throw BadReferee(msg("it has no manifest of a refereed event under that key"));
    // A season's referee goes on to the next event, and has then ended every game of the last.
    if (start_ && event_of(start_->header) != event_id(manifest.key, manifest.digest()))
      throw TurnedAway({"event-over", meaning_of_refusal("event-over", true).english()});
    event_.emplace(std::move(manifest), *games_);
  } catch (const BadData& bad) {
    throw BadReferee(msg("its manifest cannot be used: {problem}", bad.message));
  }
  stage_ = Stage::kHello;
}

RemoteSeat::Step RemoteSeat::take(const wire::Refused& refused) {
  throw TurnedAway(refused);
}

RemoteSeat::Step RemoteSeat::take(const wire::Hello& hello) {
  require_in_order(stage_ == Stage::kHello);
  hello_ = hello;
  return {Next::kJoin};
}

std::string RemoteSeat::join() {
  own_challenge_ = random_bytes<wire::Challenge>();
  wire::Join join{key_->public_key(), name_.empty() ? kUnnamed : name_, own_challenge_};
  join.is_unnamed = name_.empty();
  if (has_game()) join.slot = slot_of(start_ ? *start_ : Record{.header = *offered_});
  join.is_retry = client_.has_value();
  if (!client_) client_ = own_challenge_;
  join.client = *client_;
  join.signature = sign(*key_, "join", join_digest(event_->digest(), hello_.challenge, join));
  stage_ = has_game() ? Stage::kStart : Stage::kOfferOrStart;
  return wire::write(join, event_->rules());
}

RemoteSeat::Step RemoteSeat::take(const wire::Offer& offer) {
  require_in_order(stage_ == Stage::kOfferOrStart);
  // Anyone can repeat a manifest; only the key's holder can sign our challenge.
  if (check_signature(referee_, "offer", offer_digest(event_->digest(), own_challenge_, offer),
                      offer.signature) != SignatureCheck::kGood) {
    throw BadReferee(msg("it could not prove that it holds the referee's key"));
  }
  // A season's manifest lacks a member who has joined or been renamed since.
  if (!event_->manifest().season &&
      offer.name != event_->name_for(key_->public_key().bytes, name_.empty() ? kUnnamed : name_))
    throw BadReferee(msg("it offered a game under another name"));
  const auto nonce = random_bytes<Nonce>();
  offered_ =
      event_->refereed_header(offer.slot, offer.commitment, key_->public_key(), offer.name, nonce);
  stage_ = Stage::kStart;
  const wire::Accept accept{nonce, sign_moves({.header = *offered_}, {}, *key_).signature};
  return {Next::kListen, wire::write(accept, event_->rules())};
}

RemoteSeat::Step RemoteSeat::take(const wire::Start& start) {
  require_in_order(stage_ == Stage::kOfferOrStart || stage_ == Stage::kStart);
  const Report report = verify(start.record, *games_);
  const Header& header = start.record.header;
  if (report.reason != reason::kUnfinished || !header.certified ||
      event_of(header) != event_->id() || !header.player_key->same_key(key_->public_key()) ||
      (offered_ && header != offered_) || (start_ && header != start_->header)) {
    throw BadReferee(msg("its start line is not the game that was agreed, signed by both"));
  }
  start_ = start.record;
  stage_ = Stage::kFirstTurn;
  return {Next::kSaveStart};
}

std::string RemoteSeat::ready() const {
  return wire::write(wire::Ready{}, event_->rules());
}

Record RemoteSeat::record_of(std::span<const Played> moves) const {
  Record record{.header = start_->header};
  for (const Played played : moves) record.moves.push_back(played.move);
  return record;
}

RemoteSeat::Step RemoteSeat::take(const wire::Turn& turn) {
  require_in_order(stage_ >= Stage::kFirstTurn && !start_->header.timed);
  follow(turn);
  view_ = view_in(turn, event_->rules());
  shown_.push_back({history_.size(), turn.view, turn.legal});
  stage_ = Stage::kTurn;
  if (unconfirmed_) return {Next::kListen, move(*unconfirmed_)};
  return {Next::kMove};
}

void RemoteSeat::follow(const wire::Turn& turn) {
  // The first turn on a connection lists the moves from the start.
  std::vector<Played> moves = stage_ == Stage::kTurn ? history_ : std::vector<Played>();
  moves.insert(moves.end(), turn.played.begin(), turn.played.end());
  if (!begins_with(moves, history_))
    throw BadReferee(msg("it changed moves that it had shown before"));
  if (start_->header.version == 1 &&
      std::ranges::count(moves, Played::kWithheld, &Played::move) > 0)
    throw BadReferee(msg("it withheld a move that you would have to sign"));
  // The next signature will cover all of these, so each of the player's must be signed already.
  const std::vector<std::size_t> own = own_moves(moves);
  if ((!own.empty() && own.back() >= turn.last_signature.moves) ||
      check_moves(record_of(moves), own, turn.last_signature) != SignatureCheck::kGood) {
    throw BadReferee(msg("it lists a move in your name that you did not sign"));
  }
  was_overtaken_ = false;
  if (unconfirmed_ && moves.size() > history_.size()) {
    const Played made = moves[history_.size()];
    was_overtaken_ = made != Played{0, *unconfirmed_};
    // Between two connections, this key may have signed another move elsewhere.
    if (was_overtaken_ && (made.seat != 0 || stage_ == Stage::kTurn))
      throw BadReferee(msg("it went on without your move"));
    unconfirmed_.reset();
  } else if (unconfirmed_ && stage_ == Stage::kTurn) {
    throw BadReferee(msg("it asked again for a move that it has"));
  }
  history_ = std::move(moves);
}

std::string RemoteSeat::move(Move chosen) {
  std::vector<Played> moves = history_;
  moves.push_back({0, chosen});
  unconfirmed_ = chosen;
  const MoveSignature signature = sign_moves(record_of(moves), own_moves(moves), *key_);
  return wire::write(wire::Play{chosen, signature.signature}, event_->rules());
}

RemoteSeat::Step RemoteSeat::take(const wire::Run& run) {
  require_in_order(stage_ == Stage::kFirstTurn && start_->header.timed && !run_);
  if (commit_to(run.secret) != std::get<CommittedDeal>(start_->header.deal).commitment)
    throw BadReferee(msg("the secret that it revealed is not the one that it committed to"));
  run_ = std::make_unique<TimedRun>(event_->rules(), start_->header, run.secret);
  stage_ = Stage::kRun;
  return {Next::kRun};
}

RemoteSeat::Step RemoteSeat::take(const wire::Taken& taken) {
  require_in_order(stage_ == Stage::kRun);
  ticks_taken_ = std::min(taken.ticks, run_->ticks());
  return {};
}

std::string RemoteSeat::tick(Move input) {
  if (stage_ != Stage::kRun || run_->has_stopped()) return {};
  run_->tick(input);
  return run_->is_due() ? flush(false) : "";
}

std::string RemoteSeat::flush(bool stops) {
  if (stage_ != Stage::kRun || run_->has_stopped()) return {};
  return wire::write(run_->take_unsent(*key_, stops), event_->rules());
}

RemoteSeat::Step RemoteSeat::take(const wire::End& end) {
  require_in_order(stage_ > Stage::kHello);
  final_record_ = end.record;
  return {Next::kConclude};
}

Message RemoteSeat::discrepancy(const Report& ended) const {
  if (!ended.attributed) return msg("its record is false: {problem}", message_of(ended));
  const Record& record = *ended.record;
  if (!record.ending || event_of(record.header) != event_->id() || !record.header.player_key ||
      !record.header.player_key->same_key(key_->public_key()) ||
      (start_ && record.header != start_->header) || (offered_ && record.header != offered_)) {
    return msg("its record is not the end of this game");
  }
  if (record.moves.size() < ticks_taken_ && record.ending->kind != Ending::Kind::kVoided)
    return msg("its record lacks ticks that it had taken");
  Match match(event_->rules(), record.header, record.ending->secret);
  auto shown = shown_.begin();
  for (std::size_t made = 0;; ++made) {
    for (; shown != shown_.end() && shown->after_moves == made; ++shown) {
      if (!match.game().over() && !match.bot_to_move() && shown->table == match.game().table(0) &&
          shown->legal == legal_moves(match.view())) {
        continue;
      }
      return msg("the table that it showed after move {move} is not what its own deal gives", made);
    }
    if (made == history_.size()) break;
    Played played = history_[made];
    const bool is_bots = match.bot_to_move() && match.game().turn() == played.seat;
    const std::optional<Move> honest = is_bots ? std::optional(match.play_bot()) : std::nullopt;
    if (honest && played.move == Played::kWithheld) played.move = *honest;
    // A referee that lost its store voids the game without its moves.
    const bool recorded = made < record.moves.size() ? record.moves[made] == played.move
                                                     : record.ending->kind == Ending::Kind::kVoided;
    const bool follows = honest ? honest == played.move
                                : !match.game().over() && match.game().turn() == played.seat &&
                                      match.play(played.move);
    if (!recorded || !follows) {
      return msg("move {move} as it showed it is not what its record and its own deal give",
                 made + 1);
    }
  }
  return {};
}

}  // namespace playproof
