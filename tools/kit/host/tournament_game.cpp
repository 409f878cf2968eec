#include "tools/kit/host/tournament_game.hpp"

#include "libverify/record/deal.hpp"
#include "libverify/record/stand_ins.hpp"

namespace playproof {
namespace {

class TournamentHost final : public MatchHost {
 public:
  TournamentHost(Match dealt, const Bot* stand_in)
      : MatchHost(std::move(dealt)), stand_in_(stand_in) {}

  bool hand_over(const Forfeit& forfeit) override {
    const std::size_t seat = match().game().turn();
    forfeits.emplace_back(seat, forfeit);
    if (stand_in_ == nullptr) return false;
    stand_ins.push_back({seat, moves().size(), stand_in_->name, forfeit.cause});
    hand_to(stand_in_, seat);
    return true;
  }

  GameEnd end() const override {
    return {match().scores(), winners_of(match(), stand_ins), moves()};
  }

  std::vector<StandIn> stand_ins;
  std::vector<std::pair<std::size_t, Forfeit>> forfeits;

 private:
  const Bot* stand_in_;
};

}  // namespace

TournamentGame TournamentGame::play(const Event& event, std::uint64_t slot,
                                    const SlotSecret& secret,
                                    const std::vector<Chooser*>& programs) {
  TournamentHost host({event.rules(), event.tournament_header(slot, commit_to(secret)), secret},
                      event.rules().find_bot(event.manifest().stand_in));
  const Match& match = host.match();
  const auto last = drive(host, programs);
  Record record = last ? match.stop(Ending::Kind::kForfeit, last->cause, 0) : match.finish(0);
  record.stand_ins = host.stand_ins;
  return {std::move(record), winners_of(match, host.stand_ins), std::move(host.forfeits)};
}

}  // namespace playproof
