#include <map>

#include "engine/core/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/log_reader.hpp"
#include "tools/input/items.hpp"
#include "tools/input/keys.hpp"
#include "tools/input/roster.hpp"
#include "tools/output/csv.hpp"
#include "tools/output/json_output.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/output/report_path.hpp"
#include "tools/pages/pages.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/parallel.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

// A score as a post gives it: "1,234", "+5", "−12" or "NEG12".
Score parse_claim(const std::string& typed) {
  std::string text = upper_ascii(trim(typed));
  for (const std::string_view minus : {"NEG", "−"}) {
    if (text.starts_with(minus)) text.replace(0, minus.size(), "-");
  }
  if (text.starts_with('+')) text.erase(0, 1);
  for (std::size_t group = 4; group < text.size() && text[text.size() - group] == ','; group += 3) {
    text.erase(text.size() - group, 1);
  }
  if (const auto score = parse_score(text)) return *score;
  throw Failure(
      cat("--claim ", in_quotes(typed), " is not a score; give a whole number such as -34"));
}

Policy policy_of(const VerifyCommand& command) {
  Policy policy;
  if (command.claim) policy.claim = parse_claim(*command.claim);
  policy.certified = command.certified;
  if (command.seed) policy.phrase = make_name(to_utf8(*command.seed), "the phrase of --seed");
  if (command.roster) policy.roster = read_roster(*command.roster);
  if (command.referee) policy.referee = load_public_key(*command.referee, "--referee");
  if (command.event) policy.event = load_event_id(*command.event);
  if (command.since) policy.since = parse_moment(*command.since, Edge::kStart, "--since");
  if (command.until) policy.until = parse_moment(*command.until, Edge::kEnd, "--until");
  if (policy.since && policy.until && *policy.since > *policy.until) {
    throw Failure("--since is later than --until, so no game could pass; swap them");
  }
  return policy;
}

std::vector<std::string> arguments_of(const VerifyCommand& command, const Policy& policy) {
  std::vector<std::string> arguments{"verify"};
  arguments.insert(arguments.end(), command.inputs.begin(), command.inputs.end());
  if (command.rank) arguments.emplace_back("--rank");
  if (command.certified) arguments.emplace_back("--certified");
  add_flag(arguments, "--claim", command.claim);
  add_flag(arguments, "--seed", policy.phrase);
  add_flag(arguments, "--roster", command.roster);
  // Spelled out, so that they mean the same on another machine and in another time zone.
  if (policy.referee) add_flag(arguments, "--referee", policy.referee->text());
  if (policy.event) add_flag(arguments, "--event", to_hex(*policy.event));
  if (policy.since)
    add_flag(arguments, "--since", format_time(std::max<std::int64_t>(*policy.since, 0)));
  if (policy.until)
    add_flag(arguments, "--until", format_time(std::max<std::int64_t>(*policy.until, 0)));
  return arguments;
}

std::string range_text(const Policy& policy) {
  return cat("Required: a signed time",
             policy.since ? cat(" from ", local_time_text(*policy.since)) : "",
             policy.until ? cat(" up to ", local_time_text(*policy.until)) : "",
             ". In a self-signed game the time is the player's word.");
}

// Remembers where each game was first seen, in few bytes, since a thread can hold very many.
class Reposts {
 public:
  // The source of an earlier item with the same deal and moves, or nothing.
  std::string earlier_source(const Item& item, const Report& report) {
    // A false or unsigned item must not make the honest one after it look like the copy.
    if (!report.record || report.scores.empty() || report.verdict == Verdict::kInvalid) return {};
    if (files_.empty() || files_.back() != item.file) files_.push_back(item.file);
    const auto identity = first_bytes<16>(game_identity(*report.record, report.seed));
    const Place here{item.line, static_cast<std::uint32_t>(files_.size() - 1),
                     report.verdict == Verdict::kValid};
    const auto [first, is_new] = places_.emplace(identity, here);
    if (is_new || (here.valid && !first->second.valid)) {
      first->second = here;
      return {};
    }
    ++count_;
    return Item{.file = files_[first->second.file], .line = first->second.line}.source();
  }

  std::size_t count() const { return count_; }

 private:
  struct Place {
    std::size_t line;
    std::uint32_t file;
    bool valid;
  };
  std::vector<std::string> files_;
  std::map<std::array<std::uint8_t, 16>, Place> places_;
  std::size_t count_ = 0;
};

using Items = std::vector<Item>;
using Checked = std::vector<std::pair<Item, Report>>;

void check_all(ItemReader& reader, const Policy& policy, std::size_t jobs,
               const std::function<void(const Item&, const Report&)>& take) {
  OrderedWork<Items, Checked> checks;
  checks.produce = [&]() -> std::optional<Items> {
    Items batch;
    for (std::size_t bytes = 0; batch.size() < 32 && bytes < 65536;) {
      auto item = reader.next();
      if (!item) break;
      bytes += batch.emplace_back(std::move(*item)).text.size();
    }
    if (batch.empty()) return std::nullopt;
    return batch;
  };
  checks.work = [&](Items& batch, std::size_t) {
    Checked checked;
    for (Item& item : batch) {
      Report report = check_item(item, policy);
      std::string().swap(item.text);
      checked.emplace_back(std::move(item), std::move(report));
    }
    return checked;
  };
  checks.deliver = [&](Checked& checked) {
    for (const auto& [item, report] : checked) take(item, report);
  };
  checks.run(jobs);
}

void print_boards(const std::vector<Leaderboard::Board>& boards, bool json) {
  if (boards.empty()) note("Nothing ranks: only valid, certified games do.");
  for (std::size_t index = 0; index < boards.size(); ++index) {
    if (json) {
      print_raw(board_json(boards[index], index + 1));
      continue;
    }
    print(cat(index > 0 ? "\n" : "", boards[index].group.title(), '\n'));
    print_table(board_cells(boards[index]));
    print(cat("  ", boards[index].group.caveat(), '\n'));
  }
}

}  // namespace

ExitStatus VerifyCommand::run() const {
  const Policy policy = policy_of(*this);
  ItemReader reader(inputs);
  std::vector<std::string> read_files = inputs;
  read_files.push_back(roster.value_or(""));
  if (html) check_report_path(*html, read_files);
  ListedItems for_page;
  std::optional<Csv> sheet;
  if (csv) sheet.emplace(*csv, read_files);
  if ((policy.since || policy.until) && json) note(range_text(policy));
  if ((policy.since || policy.until) && !json) print(range_text(policy) + "\n\n");

  Tally tally;
  Reposts reposts;
  Leaderboard leaderboard;
  check_all(
      reader, policy, jobs.value_or(core_count()), [&](const Item& item, const Report& report) {
        const std::string earlier = reposts.earlier_source(item, report);
        tally.add(report.verdict);
        if (rank && leaderboard.add(item.source(), report)) return;
        if (html) for_page.add(item.source(), report, earlier);
        if (rank) {
          note(cat(
              "Not ranked: ", item.source(), " is ", to_string(report.verdict),
              report.verdict == Verdict::kValid ? ", but not a finished, certified game"
                                                : cat(" (", report.reason, ')'),
              report.attributed && report.seat
                  ? cat("; signed as ", in_quotes(report.record->header.seats[*report.seat].name),
                        " by ", report.record->header.player_key->text())
                  : ""));
          return;
        }
        if (sheet) sheet->add_item(item.source(), report, earlier);
        if (json) {
          print_raw(verify_json(item.source(), report, earlier));
        } else {
          if (tally.total() > 1) print("\n");
          print_report(item.source(), report, earlier);
        }
      });

  const std::vector<Leaderboard::Board> boards = leaderboard.boards();
  if (rank) print_boards(boards, json);
  if (sheet) {
    for (const Leaderboard::Board& board : boards) sheet->add_board(board);
    sheet->finish();
  }
  const std::string summary =
      cat(tally.total(), " checked: ", tally.text(),
          reposts.count() > 0 ? cat("; ", counted(reposts.count(), "repost")) : "", '.');
  if (!json && tally.total() > 1) print(cat('\n', summary, '\n'));
  if (html)
    write_file(*html, verify_page(rank ? &boards : nullptr, for_page, summary,
                                  arguments_of(*this, policy)));
  return conclude_run(tally, reader.failures(), "found nothing to verify");
}

}  // namespace playproof
