#include "tools/posix/log_reader.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/posix/command_error.hpp"
#include "tools/posix/parallel.hpp"
#include "tools/posix/temporary_file.hpp"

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

std::optional<Batch> next_batch(LineReader& reader) {
  constexpr std::size_t kBytes = std::size_t{96} << 10;
  constexpr std::size_t kLines = 64;
  Batch batch;
  batch.text.reserve(kBytes + 8192);
  while (batch.text.size() < kBytes && batch.lines.size() < kLines) {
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

}  // namespace

Auditor read_log(Input& input, const Registry& games, std::size_t jobs,
                 const std::vector<Receipt>& receipts) {
  LineReader reader(input);
  Auditor auditor = read_first_line(reader, games, receipts);
  const Event* event = auditor.event();
  OrderedWork<Batch, std::vector<LogLine>> audit;
  audit.produce = [&] { return next_batch(reader); };
  audit.work = [&](Batch& batch, std::size_t) {
    std::vector<LogLine> checked;
    checked.reserve(batch.lines.size());
    std::string_view rest = batch.text;
    for (const auto [number, size] : batch.lines) {
      checked.push_back(check_line(rest.substr(0, size), number, event, games));
      rest.remove_prefix(size);
    }
    return checked;
  };
  audit.deliver = [&](std::vector<LogLine>& checked) {
    for (const LogLine& line : checked) auditor.add(line);
  };
  audit.run(jobs);
  if (input.damage())
    auditor.add(Finding(reader.line_number(), input.damage()->reason, input.damage()->message));
  if (reader.gave_up()) auditor.add(endless_line(reader.line_number()));
  return auditor;
}

EventId load_event_id(const std::string& log_or_id, const Catalogue& catalogue) {
  if (!exists(log_or_id)) {
    if (EventId id{}; from_hex(lower_ascii(trim(log_or_id)), id)) return id;
    throw CommandError(msg("--event {text} is neither a log nor an event's ID of 32 hex digits",
                           in_quotes(log_or_id)));
  }
  Input input = Input::open(log_or_id);
  if (const FileType type = type_of(input, catalogue); type != FileKind::kEventLog) {
    throw CommandError(
        msg("--event takes an event's log or ID, but {it_is_not}", what_it_is(log_or_id, type)));
  }
  LineReader reader(input);
  const Auditor auditor = read_first_line(reader, catalogue.games(), {});
  if (auditor.event() == nullptr)
    throw CommandError(msg("{file}, {finding}", log_or_id, auditor.result().message));
  return auditor.event()->id();
}

}  // namespace playproof
