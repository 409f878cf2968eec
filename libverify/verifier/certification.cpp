// Between a record and its code.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/verifier/examine.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

bool has_bots(const Record& record) {
  return std::ranges::count(record.header.seats, Seat::Kind::kBot, &Seat::kind) > 0;
}

std::vector<Move> without_bot_moves(const Record& record, const Rules& rules) {
  if (!has_bots(record)) return record.moves;
  Match match(rules, record.header, opened_secret(record));
  match.expect(record.moves);
  std::vector<Move> moves;
  for (const Move move : record.moves) {
    if (!match.bot_to_move()) moves.push_back(move);
    match.play(move);
  }
  return moves;
}

// Puts the bots' moves back. From a move that cannot be played on, the rest stay as they are, and
// false is returned.
bool restore_bot_moves(Record& record, const Rules& rules) {
  Match match(rules, record.header, opened_secret(record));
  auto next = record.moves.begin();
  for (;;) {
    if (match.bot_to_move()) {
      match.play_bot();
    } else if (next != record.moves.end() && match.play(*next)) {
      ++next;
    } else {
      break;
    }
  }
  const bool whole = next == record.moves.end();
  std::vector<Move> moves = match.record().moves;
  moves.insert(moves.end(), next, record.moves.end());
  record.moves = std::move(moves);
  return whole;
}

// Anyone can turn someone else's honest game into a code, so a code for the wrong kind of game is
// not held against the game's signer.
void require_certified_win(Report& report) {
  if (report.verdict == Verdict::kInvalid || !report.record) return;
  if (!report.record->seal) {
    blame_nobody(report, reason::kUncertifiedCode,
                 msg("a code is for a signed game, and this is not"));
  } else if (!report.record->header.certified) {
    blame_nobody(report, reason::kUncertifiedCode,
                 msg("a code is for a certified game, and this one was not played as one"));
  } else if (report.verdict != Verdict::kValid ||
             !(report.high_score ? report.has_result() : report.won())) {
    blame_nobody(report, reason::kNotAWin,
                 report.high_score
                     ? msg("a code is for a finished game, and this is not one")
                     : msg("a code is for a win, and the player did not win this game"));
  }
}

Report examine_code(std::string_view text, const Registry& games) {
  const Code code = read_code(text);
  Record record = decode(code.record);
  const Rules& rules = find_rules(games, record.header.rules);
  check_body(record, rules);
  if (const std::string_view bot = costly_bot_in(record, rules); !bot.empty()) {
    throw BadData(reason::kUncertifiedCode,
                  msg("a code is for a certified game, and none has the bot {bot}", bot));
  }
  if (!record.ending) {
    throw BadData(reason::kNotAWin, msg("a code is for a win, and this game is unfinished"));
  }
  const bool whole = has_bots(record) && restore_bot_moves(record, rules);
  Report report = examine(record, games);
  if (report.reason == reason::kBadSignature &&
      !(has_bots(record) ? whole : restore_bot_moves(record, rules))) {
    // The bots' later moves are lost, so the signature cannot be checked: say what is wrong
    // with the game, and name nobody.
    record.seal.reset();
    report = examine(record, games);
    const std::string word = report.reason;
    conclude(report, {word, report.verdict},
             msg("{fault}; nothing shows who made this code", message_of(report)));
  }
  require_certified_win(report);
  if (report.verdict != Verdict::kValid) return report;
  const Score score = report.scores[*report.seat];
  if (fold_letters(code.claim) != claim_text(score)) {
    report_altered_claim(report, verbatim(format_score(score)));
  } else if (fold_letters(code.word) != fold_letters(rules.code_word)) {
    report_altered_claim(report, msg("{score} in {rules}", score, rules.name));
  }
  return report;
}

}  // namespace

Report verify_code(std::string_view code, const Registry& games, const Policy& policy) {
  Report report = catching_bad_data([&] { return examine_code(code, games); });
  apply_policy(report, policy);
  return report;
}

Report certify(Record record, const Registry& games) {
  Report report = examine(std::move(record), games);
  if (report.verdict != Verdict::kValid) return report;
  require_certified_win(report);
  if (report.verdict != Verdict::kValid) return report;
  return catching_bad_data([&] {
    const Rules& rules = find_rules(games, report.record->header.rules);
    Record spelled = *report.record;
    spelled.moves = without_bot_moves(spelled, rules);
    report.code =
        write_code({rules.code_word, claim_text(report.scores[*report.seat]), encode(spelled)});
    return report;
  });
}

}  // namespace playproof
