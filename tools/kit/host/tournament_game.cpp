#include "tools/kit/host/tournament_game.hpp"

#include "libverify/record/deal.hpp"
#include "libverify/record/stand_ins.hpp"

namespace playproof {
namespace {

class TournamentHost final : public MatchHost {
 public:
  TournamentHost(Match& match, const Bot* stand_in)
      : MatchHost(match), match_(&match), stand_in_(stand_in) {}

  bool hand_over(const Forfeit& forfeit) override {
    const std::size_t seat = match_->game().turn();
    forfeits.emplace_back(seat, forfeit);
    if (stand_in_ != nullptr)
      stand_ins.push_back({seat, match_->record().moves.size(), stand_in_->name, forfeit.cause});
    return stand_in_ != nullptr;
  }

  GameEnd end() const override {
    GameEnd end = MatchHost::end();
    end.winners = winners_of(*match_, stand_ins);
    return end;
  }

  std::vector<StandIn> stand_ins;
  std::vector<std::pair<std::size_t, Forfeit>> forfeits;

 private:
  std::optional<Move> own_move(std::size_t seat) override {
    if (stand_in_for(stand_ins, seat) == nullptr) return std::nullopt;
    return match_->ask(*stand_in_);
  }

  Match* match_;
  const Bot* stand_in_;
};

}  // namespace

TournamentGame TournamentGame::play(const Event& event, std::uint64_t slot,
                                    const SlotSecret& secret,
                                    const std::vector<Chooser*>& programs) {
  Match match(event.rules(), event.tournament_header(slot, commit_to(secret)), secret);
  TournamentHost host(match, event.rules().find_bot(event.manifest().stand_in));
  const auto last = drive(host, programs);
  Record record = last ? match.stop(Ending::Kind::kForfeit, last->cause, 0) : match.finish(0);
  record.stand_ins = host.stand_ins;
  return {std::move(record), winners_of(match, host.stand_ins), std::move(host.forfeits)};
}

}  // namespace playproof
