#include "tools/kit/host/refereed_game.hpp"

#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/view/table_json.hpp"

namespace playproof {

std::uint64_t slot_of(const Record& record) {
  return std::get<CommittedDeal>(record.header.deal).slot;
}

std::vector<std::size_t> own_moves(std::span<const Played> played) {
  std::vector<std::size_t> positions;
  for (std::size_t index = 0; index < played.size(); ++index) {
    if (played[index].seat == 0) positions.push_back(index);
  }
  return positions;
}

std::string KeptGame::write(const Rules& rules) const {
  JsonObject object;
  if (secret) object.text("secret", to_hex(*secret));
  if (run) object.number("elapsed_ms", run->elapsed_ms).number("time", run->utc);
  return object.json("moves", recorded_moves_json(moves, rules))
      .text("signature", to_base64(signature))
      .close();
}

KeptGame KeptGame::read(const Json& json, const Rules& rules) {
  const Fields fields =
      json.fields_among_others({"secret", "moves", "signature", "elapsed_ms", "time"});
  const auto secret = fields.find("secret");
  return {secret ? std::optional(secret->hex<SlotSecret>()) : std::nullopt,
          fields["moves"].moves(rules), fields["signature"].base64<Signature>(),
          fields.find("time") ? std::optional(RunTime{fields["elapsed_ms"].integer(0, UINT32_MAX),
                                                      fields["time"].integer(0, kLastTime)})
                              : std::nullopt};
}

RefereedGame::RefereedGame(const Rules& rules, Record start, const SlotSecret& secret)
    : start_(std::move(start)),
      secret_(secret),
      match_(rules, start_.header, secret),
      signature_(*start_.move_signature) {
  play_bots();
}

void RefereedGame::play_bots() {
  while (match_.bot_to_move()) {
    const std::size_t seat = match_.game().turn();
    played_.push_back({seat, match_.play_bot()});
  }
}

std::optional<Objection> RefereedGame::play(const wire::Play& play) {
  Record after = match_.record();
  std::vector<std::size_t> own = own_moves(played_);
  own.push_back(after.moves.size());
  after.moves.push_back(play.move);
  const MoveSignature signature{after.moves.size(), play.signature};
  if (check_moves(after, own, signature) != SignatureCheck::kGood) {
    return Objection{"bad-signature", msg("that move is not signed for this point of this game")};
  }
  if (!match_.play(play.move))
    return Objection{"illegal-move", match_.view().why_illegal(play.move)};
  signature_ = signature;
  played_.push_back({0, play.move});
  play_bots();
  return std::nullopt;
}

const SlotSecret& RefereedGame::begin_run(std::int64_t utc) {
  run_ = RunTime{0, utc};
  return secret_;
}

bool RefereedGame::play_ticks(std::span<const Move> ticks) {
  match_.expect(ticks);
  return std::ranges::all_of(ticks, [this](Move tick) { return match_.play(tick); });
}

std::optional<Objection> RefereedGame::play(const wire::Ticks& ticks, RunTime time) {
  const std::size_t before = moves();
  Record after = match_.record();
  after.moves.insert(after.moves.end(), ticks.moves.begin(), ticks.moves.end());
  const MoveSignature signature{after.moves.size(), ticks.signature};
  if (check_moves(after, {}, signature) != SignatureCheck::kGood)
    return Objection{"bad-signature", msg("that move is not signed for this point of this game")};
  if (!play_ticks(ticks.moves)) {
    // No signature covers those of them that were legal.
    match_ = Match(match_.rules(), start_.header, secret_);
    play_ticks(std::span(after.moves).first(before));
    return Objection{"illegal-move", msg("that move is against the rules")};
  }
  signature_ = signature;
  run_ = time;
  return std::nullopt;
}

bool RefereedGame::has_room_for(std::span<const Move> ticks) const {
  const std::vector<Move>& made = match_.record().moves;
  const std::size_t all = made.size() + ticks.size();
  return all <= limits::kTicks && all - static_cast<std::size_t>(std::ranges::count(made, 0) +
                                                                 std::ranges::count(ticks, 0)) <=
                                      limits::kInputsOfRun;
}

KeptGame RefereedGame::kept() const {
  KeptGame made{secret_, {}, signature_.signature, run_};
  if (run_) made.moves = match_.record().moves;
  for (const std::size_t position : own_moves(played_))
    made.moves.push_back(played_[position].move);
  return made;
}

bool RefereedGame::restore(const KeptGame& made) {
  if (made.run) return !play(wire::Ticks{made.moves, made.signature}, *made.run);
  for (const Move move : made.moves) {
    if (!match_.play(move)) return false;
    played_.push_back({0, move});
    signature_.moves = played_.size();
    play_bots();
  }
  signature_.signature = made.signature;
  return check_moves(match_.record(), own_moves(played_), signature_) == SignatureCheck::kGood;
}

wire::Turn RefereedGame::turn(std::size_t from) {
  const auto unseen = std::span(played_).subspan(from);
  // In version 1 the player signs the rivals' moves too, and so has to know them.
  return {start_.header.version == 1 ? std::vector(unseen.begin(), unseen.end())
                                     : as_seen_by(0, unseen, match_.rules()),
          match_.game().table(0), signature_, legal_moves(match_.view())};
}

Record RefereedGame::record(Ending::Kind kind, const std::string& cause, std::int64_t time) const {
  if (start_.header.timed && kind != Ending::Kind::kVoided) kind = Ending::Kind::kCut;
  Record record = over() ? match_.finish(time) : match_.stop(kind, cause, time);
  if (run_) record.ending->elapsed_ms = static_cast<std::uint64_t>(run_->elapsed_ms);
  record.move_signature = signature_;
  return record;
}

}  // namespace playproof
