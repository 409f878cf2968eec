// Both games by keystroke, in tmux.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/terminal.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof::test {
namespace {

using ::testing::ContainsRegex;

class Screens : public Terminal {
 protected:
  std::string moves_in(const std::string& file) const {
    const auto record = nlohmann::json::parse(read(file), nullptr, false);
    return record.is_discarded() ? "" : join(record["moves"].get<std::vector<std::string>>(), " ");
  }

  void expect_restored_terminal() const {
    EXPECT_EQ(read("stty.after"), read("stty.before"));
    EXPECT_EQ(tmux("display -p '#{alternate_on}#{cursor_flag}'").out, "01\n");
  }

  static constexpr const char* kTwoPeople =
      "playproof play calc --seat human:민지 --seat human:Bo --seed screens --out game.json";

  static std::vector<Card> hand_of(std::size_t seat) {
    const Header header{.rules = "calc-1", .seats = {{"A"}, {"B"}}, .deal = SharedDeal{"screens"}};
    return Match(rules(), header).game().table(seat).seats[seat][0].cards;
  }
};

TEST_F(Screens, TheMenuLeadsThroughSetUpToACertifiedGame) {
  start("playproof play");
  wait_for("My games");
  press("Down Down Down Down Enter");
  wait_for("There are 133");
  press("Enter Up Up Up Up Enter");
  EXPECT_THAT(wait_for("Calc set-up"), HasSubstr("[ ] Shuffle order"));
  press("Down Enter");
  type("김민지");
  press("BSpace BSpace");
  type("철수");
  press("Enter Down Right Right");
  wait_for("< empty");
  press("Down Down Down Down Space");
  wait_for("[ ] Save replay");
  press("Down Space");
  const std::string form = wait_for("[x] Certify");
  EXPECT_THAT(form, ContainsRegex("\\[x\\] Shuffle order +locked\n +\\[x\\] Save replay +locked"));
  EXPECT_THAT(form, Not(HasSubstr("empty")));
  press("Up Up Up Right");
  wait_for("Certify locks this");
  press("s");
  wait_for("Your turn, 김철수");
  press("q");
  wait_for("exit 3");

  // What a season's member keeps there is no game.
  ok(cat("head -1 ", shell_word(source_path("tests/corpus/logs/season-1.jsonl")),
         " >home/.local/share/playproof/games/manifest-1.jsonl"));
  start("playproof play");
  wait_for("My games");
  press("Up Up Enter");
  EXPECT_THAT(wait_for("unfinished"), Not(HasSubstr("unsupported")));
  press("Enter");
  wait_for("Your turn");
  press(repeated("d ", 93));
  EXPECT_THAT(wait_for("Game over"), HasSubstr("How it adds up"));
  press("Enter");
  wait_for("exit 0");
  expect_restored_terminal();
  const Ran verdict = ok("playproof verify --certified --json home/.local/share/playproof/games");
  EXPECT_EQ(verdict.column("claimed_name"), "김철수");
}

TEST_F(Screens, TheCurtainHidesEachHandAndACancelledChoiceIsNotRecorded) {
  start(cat("LC_ALL=C ", kTwoPeople));
  const auto first_card = [](std::size_t seat) { return rules().cards[hand_of(seat)[0]]; };
  const auto expect_no_card = [&](const std::string& shown, std::size_t seat) {
    for (const Card card : hand_of(seat))
      EXPECT_THAT(shown, Not(HasSubstr(cat(' ', rules().cards[card], ' '))));
    EXPECT_THAT(shown, Not(HasSubstr("Your hand")));
  };
  expect_no_card(wait_for("Pass the keyboard"), 0);
  press("Space");
  const std::string table = wait_for("Your hand: 10 cards");
  EXPECT_THAT(table, HasSubstr('[' + first_card(0)));
  EXPECT_THAT(table, HasSubstr(first_card(0) + " here > "));
  EXPECT_TRUE(std::ranges::all_of(table, [](char byte) { return (byte & 0x80) == 0; })) << table;
  press("Enter Down");
  wait_for("on pile 2?");
  press("Escape");
  wait_for("Your turn");
  press("3");
  wait_for("there is no seat 3");
  press("d");
  const std::string between = wait_for("Pass the keyboard to Bo");
  expect_no_card(between, 0);
  expect_no_card(between, 1);
  press("Enter Enter Up Enter");
  wait_for("Bo laid");
  EXPECT_EQ(moves_in("game.json"), cat("draw ", first_card(1), "@1"));
}

TEST_F(Screens, SixtyCardsAndWideNamesFitAndAResizeIsSurvived) {
  run(cat(kTwoPeople, " --plain"), repeated("draw\n", 100));
  start("NO_COLOR=1 playproof play --resume game.json");
  wait_for("Pass the keyboard");
  press("Space");
  const std::string table = wait_for("Your hand: 60 cards");
  const auto rows = split(table, '\n');
  const auto column_of_count = [](std::string_view row) {
    return width_of(row.substr(0, row.find("60 in hand")));
  };
  EXPECT_EQ(column_of_count(rows[2]), column_of_count(rows[4]));
  std::size_t cards = 0;
  for (const std::string_view row : std::span(rows).subspan(17, 4)) {
    for (const std::string_view word : split(row, ' ')) {
      if (!word.empty())
        cards += word.find('(') == std::string::npos ? 1 : word[word.find('(') + 1] - '0';
    }
  }
  EXPECT_EQ(cards, 60U) << table;
  EXPECT_THAT(tmux("capture-pane -p -e").out, Not(ContainsRegex("\x1b\\[[0-9;]*3[1-7]m")));

  tmux("resize-window -x 50 -y 10");
  wait_for("Too small");
  tmux("resize-window -x 120 -y 40");
  wait_for("Your hand: 60 cards");
  press(repeated("d Space ", 13));
  wait_for("Game over");
  ok("playproof verify game.json");
}

TEST_F(Screens, NoMoveIsLostToCtrlCAClosedTerminalOrAKill) {
  ASSERT_EQ(
      run("playproof play calc --seat human --seat bot:random-1 --seed s --out game.json").status,
      3);
  std::size_t draws = 0;
  for (const std::string_view ending : {"ctrl-c", "closed", "killed"}) {
    start("bash -c 'echo $$ >pid; exec playproof play --resume game.json'");
    wait_for("Your turn");
    press("d");
    wait_for(cat("Your hand: ", 10 + ++draws));
    const std::string before = moves_in("game.json");
    if (ending == "ctrl-c") {
      press("C-c");
      EXPECT_THAT(wait_for("exit 3"), HasSubstr("play --resume game.json"));
      expect_restored_terminal();
    } else if (ending == "closed") {
      tmux("kill-server");
    } else {
      ok("kill -9 $(cat pid)");
    }
    wait_until([&] { return run("ps -o stat= -p $(cat pid) | grep -v Z").status != 0; },
               "the program end");
    EXPECT_EQ(moves_in("game.json"), before);
    EXPECT_EQ(split(before, ' ').size(), 2 * draws);
    EXPECT_EQ(run("playproof verify game.json --json").column("verdict"), "unproven");
  }
  ok("playproof play --resume game.json", repeated("draw\n", 113));
  ok("playproof verify game.json");
}

// A shared deal whose first round is won by betting 3, taking one card and standing.
std::string winning_blackjack_deal() {
  for (int number = 0;; ++number) {
    Header header = certified(0, key_of(1), "blackjack-1");
    header.deal = SharedDeal{cat("deal-", number)};
    Match match(rules("blackjack-1"), header);
    const auto play = [&](const char* move) { return match.play(move_named(move, "blackjack-1")); };
    if (play("bet3") && play("hit") && play("stand") && match.game().score(0) == 23)
      return cat("deal-", number);
  }
}

TEST_F(Screens, BlackjackIsWonWithTheArrowKeysAndItsCodeCopied) {
  write("bin/clip.exe", "#!/bin/sh\ncat >clipboard\n");
  start(
      cat("chmod +x bin/*; DISPLAY= WAYLAND_DISPLAY=none PATH=$PWD/bin:$PATH playproof play "
          "blackjack --certify --out game.json --seed ",
          winning_blackjack_deal()));
  tmux("set -s set-clipboard on");
  wait_for("Get closer to 21");
  press("Right");
  EXPECT_THAT(wait_for("Place your bet"), HasSubstr("│▒▒▒▒▒│"));
  press("Down Up Up Up Down");
  wait_for("Bet    [3]");
  press("Left");
  wait_for("Take a card, or stand?");
  press("Left Right");
  EXPECT_THAT(wait_for("won 3 chips"), Not(HasSubstr("▒")));
  EXPECT_EQ(moves_in("game.json"), "bet3 hit stand");
  press("Right");
  wait_for("Round 2 of 20");
  press("L");
  EXPECT_THAT(wait_for("Game over"), HasSubstr("Round 1, bet 3."));
  press("c");
  wait_for("Copied with");
  const std::string code(trim(ok("playproof code game.json").out));
  EXPECT_EQ(read("clipboard"), code);
  EXPECT_EQ(tmux("show-buffer").out, code);
  press("q");
  const std::string after = wait_for("exit 0");
  EXPECT_THAT(after, HasSubstr(code));
  EXPECT_THAT(after, HasSubstr("Replay saved: game.json"));
  expect_restored_terminal();
  EXPECT_EQ(ok("playproof verify --json " + code).column("score"), "23");
}

TEST_F(Screens, BlackjackQuitsFromItsHelpAndFromARoundsResult) {
  start("playproof play blackjack --certify --out game.json --seed " + winning_blackjack_deal());
  wait_for("Get closer to 21");
  press("q");
  wait_for("exit 3");
  start("playproof play --resume game.json");
  wait_for("Get closer to 21");
  press("Right Up Up Left Left Right q");
  wait_for("exit 3");
  EXPECT_EQ(moves_in("game.json"), "bet3 hit stand");
}

TEST_F(Screens, BlackjackIsCompleteInLineModeWhichAPoorTerminalGets) {
  start("TERM=dumb playproof play blackjack --rounds 1 --out game.json --seed " +
        winning_blackjack_deal());
  wait_for("Type bet1 to bet10");
  const Ran game =
      ok("playproof play blackjack --certify --json --seed " + winning_blackjack_deal(),
         "hit\nbet11\nbet 3\nh\nstand\nleave\n");
  for (const char* words :
       {"begins with a bet", "from bet1 to bet10", "won 3 chips", "PP1-BLACKJACK-23-"}) {
    EXPECT_THAT(game.out, HasSubstr(words));
  }
  EXPECT_EQ(run("playproof play blackjack --certify --classic-shuffle").status, 2);
}

TEST_F(Screens, AReplayStepsJumpsPlaysAndOpensAtItsFault) {
  Record record = certified_game(true, key_of(1));
  write("good.json", file_of(record));
  start("playproof replay good.json --step");
  EXPECT_THAT(wait_for("Move 0 of"), HasSubstr("Hands"));
  press("Right Right Right Left h");
  EXPECT_THAT(wait_for("hands are hidden"), HasSubstr("Move 2 of"));
  press(cat("g ", join(cat(record.moves.size() - 2), " "), " Enter Space"));
  wait_for("Final scores: " + join(record.ending->scores, ", "));
  press("q");
  wait_for("exit 0");

  record.moves[9] = record.moves[9] == 0 ? 1 : 0;
  record.moves[10] = record.moves[11] = record.moves[12] = move_named("S1@1");
  write("bad.json", file_of(sealed(record, key_of(1))));
  const std::size_t fault = check(sealed(record, key_of(1))).move.value();
  start("playproof replay bad.json --step");
  EXPECT_THAT(wait_for(cat("At fault: move ", fault)), HasSubstr(cat("Move ", fault - 1, " of")));
  press("q");
  wait_for("exit 1");
  EXPECT_THAT(ok("playproof replay good.json --step", "\n\nb\n7\n").out,
              HasSubstr("After move 7 of"));
}

TEST_F(Screens, ControlAndDirectionCharactersInARecordNeverReachTheTerminal) {
  const std::string file = file_of(certified_game(true, key_of(1)));
  for (const char* escape : {"\\u001b[2J", "\\u009b2J", "\\u202e", "\\u2066", "\\u0007", "\\r"}) {
    for (const char* place : {"민지", "greedy-1", "calc-1", "draw", "nonce"}) {
      write("evil.json", replaced(file, place, cat("x", escape)));
      const Ran ran =
          run("playproof verify evil.json; playproof replay evil.json --step; playproof code "
              "evil.json");
      const std::string shown = ran.out + ran.err;
      for (const std::string_view line : split(shown, '\n')) EXPECT_EQ(printable(line), line);
    }
  }
  write("a\x1b[2J.json", file);
  EXPECT_THAT(ok("playproof verify a*.json").out, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace playproof::test
