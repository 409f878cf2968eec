#include "tools/kit/event/refereed_game.hpp"

#include "engine/core/extras.hpp"
#include "libverify/record/canonical.hpp"

namespace playproof {

std::vector<std::size_t> own_moves(std::span<const Played> played) {
  std::vector<std::size_t> positions;
  for (std::size_t index = 0; index < played.size(); ++index) {
    if (played[index].seat == 0) positions.push_back(index);
  }
  return positions;
}

RefereedGame::RefereedGame(const Rules& rules, Record start, const SlotSecret& secret)
    : start_(std::move(start)),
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
    return Objection{"illegal-move", broken_rule(match_.view(), play.move)};
  signature_ = signature;
  played_.push_back({0, play.move});
  play_bots();
  return std::nullopt;
}

wire::Turn RefereedGame::turn(std::size_t from) {
  const auto unseen = std::span(played_).subspan(from);
  wire::Turn turn{{unseen.begin(), unseen.end()}, match_.game().table(0), signature_};
  if (!can_rebuild_views(match_.rules())) turn.legal = legal_moves(match_.view());
  return turn;
}

Record RefereedGame::record(Ending::Kind kind, const std::string& cause, std::int64_t time) const {
  Record record = over() ? match_.finish(time) : match_.stop(kind, cause, time);
  record.move_signature = signature_;
  return record;
}

}  // namespace playproof
