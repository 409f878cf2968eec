#include "tools/posix/files/log_reader.hpp"

#include <atomic>
#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/temporary_file.hpp"
#include "tools/posix/process/parallel.hpp"

namespace playproof {
namespace {

struct Batch {
  struct Line {
    std::size_t number;
    std::size_t size;
  };
  std::string text;
  std::vector<Line> lines;
};

std::optional<Batch> next_batch(LineReader& reader, std::size_t most_lines) {
  constexpr std::size_t kBytes = std::size_t{96} << 10;
  Batch batch;
  batch.text.reserve(kBytes + 8192);
  while (batch.text.size() < kBytes && batch.lines.size() < most_lines) {
    const auto line = reader.next();
    if (!line) break;
    batch.text += *line;
    batch.lines.push_back({reader.line_number(), line->size()});
  }
  if (batch.lines.empty()) return std::nullopt;
  return batch;
}

Auditor read_first_line(LineReader& reader, const Registry& games,
                        const std::vector<Receipt>& receipts) {
  const std::string_view first = reader.next().value_or("");
  return {first, std::max<std::size_t>(reader.line_number(), 1), games, receipts,
          std::make_unique<TemporaryFile>()};
}

EventId parse_event_id(const std::string& typed) {
  if (EventId id{}; from_hex(lower_ascii(trim(typed)), id)) return id;
  throw CommandError(
      msg("--event {text} is neither a log nor an event's ID of 32 hex digits", in_quotes(typed)));
}

Input open_event_log(const std::string& path, const Catalogue& catalogue) {
  Input input = Input::open(path);
  if (const FileType type = type_of(input, catalogue); type != FileKind::kEventLog) {
    throw CommandError(
        msg("--event takes an event's log or ID, but {it_is_not}", what_it_is(path, type)));
  }
  return input;
}

EventId id_of_log(const Auditor& auditor, const std::string& path) {
  if (auditor.event() == nullptr)
    throw CommandError(msg("{file}, {finding}", path, auditor.result().message));
  return auditor.event()->id();
}

Auditor read_lines(Input& input, const Registry& games, std::size_t jobs,
                   const std::vector<Receipt>& receipts,
                   const std::function<void(const LogLine&)>& see, Seals seals) {
  LineReader reader(input);
  Auditor auditor = read_first_line(reader, games, receipts);
  const Event* event = auditor.event();
  OrderedWork<Batch, std::vector<LogLine>> audit;
  const std::size_t most_lines = event != nullptr && event->has_costly_bot() ? 1 : 64;
  std::atomic<bool> is_over = false;
  audit.produce = [&] { return is_over ? std::nullopt : next_batch(reader, most_lines); };
  audit.work = [&](Batch& batch, std::size_t) {
    std::vector<NumberedLine> lines;
    lines.reserve(batch.lines.size());
    std::string_view rest = batch.text;
    for (const auto [number, size] : batch.lines) {
      lines.push_back({number, rest.substr(0, size)});
      rest.remove_prefix(size);
    }
    return check_lines(lines, event, games, seals);
  };
  audit.deliver = [&](std::vector<LogLine>& checked) {
    for (const LogLine& line : checked) {
      if (is_over) return;
      auditor.add(line);
      if (see) see(line);
      is_over = auditor.gave_up();
    }
  };
  audit.run(jobs);
  if (is_over) return auditor;
  if (input.damage())
    auditor.add(Finding(reader.line_number(), input.damage()->reason, input.damage()->message));
  if (reader.gave_up()) auditor.add(endless_line(reader.line_number()));
  return auditor;
}

}  // namespace

Auditor read_log(Input& input, const Registry& games, std::size_t jobs,
                 const std::vector<Receipt>& receipts,
                 const std::function<void(const LogLine&)>& see) {
  return read_lines(input, games, jobs, receipts, see, Seals::kChecked);
}

std::optional<Audit> audit_quickly(Input& input, const Registry& games, std::size_t jobs,
                                   const std::vector<Receipt>& receipts, const Policy& policy) {
  Audit audit =
      read_lines(input, games, jobs, receipts, {}, Seals::kAssumedWithStarts).result(policy);
  // A missing closing line, its signature and its hash each have a finding.
  // After a void line, no later signature of the player's covers the start line.
  if (audit.findings_total > 0 || audit.has_void_lines) return std::nullopt;
  audit.seals_checked = false;
  return audit;
}

bool may_be_log(Input& input, FileKind kind, bool in_folder) {
  const std::string_view start = input.peek(1);
  if (is_kept_by_member(input.name(), start)) return false;
  const bool has_event_games = start.find("\"committed\"") != std::string_view::npos &&
                               start.find("{\"playproof\"") != std::string_view::npos;
  if (kind == FileKind::kEventLog ||
      (has_event_games && trim(start).find('\n') != std::string_view::npos))
    return true;
  if (in_folder) return input.name().ends_with(".jsonl") || input.name().ends_with(".jsonl.gz");
  const bool torn_first_line =
      kind == FileKind::kReplay && start.find("\"seats\"") == std::string_view::npos;
  return torn_first_line || kind == FileKind::kEmpty ||
         (kind == FileKind::kText && !has_code_start(start));
}

EventId load_event_id(const std::string& log_or_id, const Catalogue& catalogue) {
  if (!exists(log_or_id)) return parse_event_id(log_or_id);
  Input input = open_event_log(log_or_id, catalogue);
  LineReader reader(input);
  return id_of_log(read_first_line(reader, catalogue.games(), {}), log_or_id);
}

NamedEvent load_event(const std::vector<std::string>& given,
                      const std::optional<PublicKey>& referee, const Catalogue& catalogue,
                      std::size_t jobs) {
  if (given.size() == 1 && !exists(given[0])) return {parse_event_id(given[0])};
  EventLogs logs;
  const auto add = [&](Input input) {
    LoggedGames logged;
    const Auditor auditor = read_log(input, catalogue.games(), jobs, {},
                                     [&](const LogLine& line) { logged.add(line); });
    logs.add({input.name(), auditor.result()}, std::move(logged));
  };
  for (const std::string& path : given) {
    if (!is_folder(path)) {
      add(open_event_log(path, catalogue));
      continue;
    }
    for (const std::string& file : files_below(path)) {
      Input input = Input::open(file);
      if (!may_be_log(input, type_of(input, catalogue).kind, true)) continue;
      // A stranger's games may be costly to replay, and cannot count.
      LineReader reader(input);
      const Auditor start = read_first_line(reader, catalogue.games(), {});
      if (referee && start.event() != nullptr &&
          !start.event()->manifest().key.same_key(*referee)) {
        logs.add({file, start.result()}, {});
      } else {
        add(Input::open(file));
      }
    }
  }
  try {
    const std::optional<EventId> id = logs.finish(referee);
    return {id, std::move(logs)};
  } catch (const Mistake& mistake) {
    if (given.size() == 1 && !is_folder(given[0])) throw CommandError(mistake.message);
    throw CommandError(msg("--event {logs}: {problem}", join(given, " "), mistake.message));
  }
}

}  // namespace playproof
