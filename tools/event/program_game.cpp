#include "tools/event/program_game.hpp"

namespace playproof {

std::optional<Forfeit> play_with_programs(Match& match, const std::vector<Program*>& programs) {
  std::vector<Program*> present;
  for (std::size_t seat = 0; seat < programs.size(); ++seat) {
    if (programs[seat] == nullptr) continue;
    programs[seat]->begin_game(match.rules(), match.header(), seat);
    present.push_back(programs[seat]);
  }
  std::optional<Forfeit> lost;
  try {
    while (!match.game().over()) {
      Played played{match.game().turn(), 0};
      if (match.bot_to_move()) {
        played.move = match.play_bot();
      } else {
        played.move = programs[played.seat]->choose(match.game().table(played.seat), match.view());
        match.play(played.move);
      }
      for (Program* program : present) program->saw({&played, 1});
    }
  } catch (const Forfeit& forfeit) {
    lost = forfeit;
  }
  for (Program* program : present) program->end_game(match.scores(), match.winners());
  return lost;
}

}  // namespace playproof
