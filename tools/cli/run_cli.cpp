#include <algorithm>

#include "common/text.hpp"
#include "playproof/cli.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

class AuthorsLook final : public Look {
 public:
  AuthorsLook(Sitting sitting, const GameLook& given) : Look(std::move(sitting)), given_(&given) {}

  std::string card(Card number) const override {
    return given_->card ? given_->card(number) : Look::card(number);
  }
  std::string describe(Played played) const override {
    return given_->describe ? given_->describe(header(), played.seat, played.move)
                            : Look::describe(played);
  }
  std::vector<std::string> table_lines(const Table& table) const override {
    return given_->table ? given_->table(header(), table) : Look::table_lines(table);
  }
  std::string news(const Table& after) const override {
    return given_->news ? given_->news(header(), after) : "";
  }
  Move parse_move(std::string_view typed) const override {
    const auto move = given_->parse_move ? given_->parse_move(typed) : std::nullopt;
    return move && *move < rules().moves.size() ? *move : Look::parse_move(typed);
  }

 private:
  const GameLook* given_;
};

void dress(GameEntry& entry, const GameLook& look) {
  if (!look.title.empty()) entry.title = verbatim(look.title);
  if (!look.summary.empty()) entry.summary = verbatim(look.summary);
  entry.manual =
      look.manual.empty() || look.manual.ends_with('\n') ? look.manual : look.manual + '\n';
  entry.make_look = [&look](Sitting sitting) {
    return std::make_unique<AuthorsLook>(std::move(sitting), look);
  };
}

}  // namespace

int run_cli(int argc, char** argv, const Registry& games) {
  return run_cli(argc, argv, games, {});
}

int run_cli(int argc, char** argv, const Registry& games, const std::vector<GameLook>& looks) {
  const std::string program = argc > 0 ? file_name_of(argv[0]) : Voice().program();
  set_voice(Voice(program));
  std::vector<GameEntry> entries = Catalogue(games).entries();
  if (entries.empty()) {
    complain(msg("run_cli was given no game; add one to the Registry"));
    return kWrongCall;
  }
  for (const GameLook& look : looks) {
    const auto entry = std::ranges::find(entries, look.game, &GameEntry::name);
    if (entry == entries.end()) {
      complain(msg("run_cli was given a look for {game}, but the games are {games}",
                   in_quotes(look.game),
                   join(entries, ", ", [](const GameEntry& each) { return each.name; })));
      return kWrongCall;
    }
    dress(*entry, look);
  }
  return run_command_line(argc, argv, TerminalGames(Catalogue(games, std::move(entries))));
}

}  // namespace playproof
