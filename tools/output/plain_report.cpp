#include "tools/output/plain_report.hpp"

#include <numeric>

#include "engine/core/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/look.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

void print_who(const Report& report) {
  const Header& header = report.record->header;
  if (report.seat) {
    const std::string& claimed = header.seats[*report.seat].name;
    if (!report.player) {
      print_field("Who", cat("unconfirmed; the signer gives the name \"", claimed, '"'));
    } else {
      print_field("Who",
                  cat(*report.player, " (by the roster)",
                      claimed == *report.player ? "" : cat(", signing as \"", claimed, '"')));
    }
    print_field("Key", header.player_key->text());
  } else {
    print_field("Signer", cat(sealing_key(header)->text(),
                              report.player ? cat(" (", *report.player, " by the roster)") : ""));
  }
}

std::string score_text(const Report& report) {
  if (report.seat) {
    return cat(report.scores[*report.seat], !report.finished ? " when the game stopped"
                                            : report.won()   ? ", a win"
                                                             : ", not a win");
  }
  std::vector<std::string> parts;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    const bool won = std::ranges::find(report.winners, seat) != report.winners.end();
    const std::string who = report.verdict == Verdict::kInvalid
                                ? cat("seat ", seat + 1)
                                : cat('"', report.record->header.seats[seat].name, '"');
    parts.push_back(cat(who, ' ', report.scores[seat], won ? " (won)" : ""));
  }
  return join(parts, ", ") + (report.finished ? "" : ", when the game stopped");
}

std::string game_text(const Report& report) {
  const Header& header = report.record->header;
  std::string text = cat(rules_text(header.rules, header.options), ", ",
                         header.certified ? "certified" : "not certified", ", ");
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal)) {
    text += cat("shared deal \"", shared->phrase, '"');
  } else if (const auto event = event_of(header)) {
    text += cat("event ", to_hex(*event));
  } else {
    text += std::holds_alternative<KeyedDeal>(header.deal) ? "keyed deal" : "listed cards";
  }
  return report.attributed ? cat(text, ", ", to_string(report.assurance)) : text;
}

}  // namespace

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  std::size_t used = 0;
  for (std::string_view word : split(text, ' ')) {
    const bool fits = used + 1 + width_of(word) <= width;
    if (used > 0 && !fits) lines.emplace_back();
    if (used > 0 && fits) lines.back() += ' ';
    used = used > 0 && fits ? used + 1 : 0;
    while (!word.empty()) {
      std::string letter;
      append_utf8(letter, take_code_point(word));
      if (used > 0 && used + width_of(letter) > width) {
        lines.emplace_back();
        used = 0;
      }
      lines.back() += letter;
      used += width_of(letter);
    }
  }
  return lines;
}

std::string rules_text(const std::string& rules, const Options& options) {
  if (options.empty()) return rules;
  const auto spell = [](const Options::value_type& option) {
    return cat(option.first, ' ', option_text(option.second));
  };
  return cat(rules, " (", join(options, ", ", spell), ')');
}

std::string key_ending(const std::array<std::uint8_t, 32>& key) {
  const std::string text = PublicKey{.bytes = key}.text();
  return text.substr(text.size() - 12);
}

void print_verdict(Verdict verdict) {
  const Colour colour = verdict == Verdict::kValid     ? Colour::kGreen
                        : verdict == Verdict::kInvalid ? Colour::kRed
                                                       : Colour::kYellow;
  print_coloured(to_string(verdict), colour);
}

void print_field(std::string_view label, std::string_view text) {
  // In a pipe a field stays on one line, so that it can be searched for.
  static const bool wraps = is_interactive();
  print(cat("  ", fit(label, 9), wraps ? join(wrap(text, 68), "\n           ") : std::string(text),
            '\n'));
}

void print_report(const std::string& source, const Report& report,
                  const std::string& duplicate_of) {
  print(cat(printable(source), ": "));
  print_verdict(report.verdict);
  print(report.verdict == Verdict::kValid ? "\n" : cat(" (", report.reason, ")\n"));
  if (report.attributed) print_who(report);
  if (report.record && report.verdict != Verdict::kInvalid) {
    if (!report.scores.empty()) print_field(report.seat ? "Score" : "Scores", score_text(report));
    print_field("Game", game_text(report));
    if (report.attributed && report.record->ending) {
      print_field("Ended",
                  cat(local_time_text(*report.record->ending->time), ", by the signer's clock"));
    }
  }
  print_field("Why", report.message);
  if (report.at_fault) print_field("At fault", report.at_fault->text());
  if (!duplicate_of.empty()) {
    print_field("Repost", cat("the same game as ", printable(duplicate_of),
                              "; count it once. Anyone can post a copy."));
  }
  print_field("Meaning", what_it_proves(report));
}

void print_table(const std::vector<std::vector<std::string>>& cells) {
  std::vector<std::size_t> widths(cells.at(0).size());
  std::vector<bool> numeric(widths.size(), true);
  for (const auto& row : cells) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], width_of(row[column]));
      if (&row != cells.data() &&
          row[column].find_first_not_of("0123456789.-% ") != std::string::npos)
        numeric[column] = false;
    }
  }
  for (const auto& row : cells) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += "  " + (numeric[column] ? align_right(row[column], widths[column])
                                      : fit(row[column], widths[column]));
    }
    print(line.erase(line.find_last_not_of(' ') + 1) + '\n');
  }
}

ExitStatus conclude_run(const Tally& tally, const std::vector<std::string>& failures,
                        std::string_view if_nothing) {
  for (const std::string& failure : failures) note("playproof: " + failure);
  if (!failures.empty()) return tally.exit_status() == kFoundInvalid ? kFoundInvalid : kWrongCall;
  if (tally.total() == 0) note(cat("playproof: ", if_nothing));
  return tally.exit_status();
}

std::size_t Tally::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
}

std::string Tally::text() const {
  std::vector<std::string> parts;
  for (std::size_t verdict = 0; verdict < counts_.size(); ++verdict) {
    if (counts_[verdict] == 0) continue;
    parts.push_back(cat(counts_[verdict], ' ', to_string(static_cast<Verdict>(verdict))));
  }
  return join(parts, ", ");
}

ExitStatus Tally::exit_status() const {
  if (counts_[static_cast<std::size_t>(Verdict::kInvalid)] > 0) return kFoundInvalid;
  const std::size_t valid = counts_[static_cast<std::size_t>(Verdict::kValid)];
  return valid > 0 && valid == total() ? kSuccess : kRefused;
}

}  // namespace playproof
