#include "tools/api/log_list.hpp"

namespace playproof::api {

using nlohmann::json;

LogList::LogList(const json& request, PageStyle style)
    : style_(std::move(style)),
      filter_{.won = request.value("result", "") == "won",
              .lost = request.value("result", "") == "lost"},
      from_(request.value("from", std::uint64_t{0})),
      after_(request.value("after", std::size_t{0})),
      games_(*style_.catalogue) {
  if (std::string name = request.value("player", ""); !name.empty()) filter_.name = std::move(name);
}

bool LogList::feed(std::string_view bytes) {
  std::string text;
  decoder_.feed(bytes, text);
  take_text(text);
  return !has_more_ && !lines_.gave_up();
}

void LogList::close(const std::optional<Judgement>& damage) {
  if (has_more_) return;
  std::string text;
  decoder_.finish(text);
  take_text(text);
  lines_.finish();
  take_text({});
  if (has_more_) return;
  if (damage || lines_.gave_up()) {
    notes_.push_back(msg("Line {line} is not listed: {problem}", lines_.line_number(),
                         damage ? damage->message : lines_.why_it_gave_up()));
  }
}

void LogList::take_text(std::string_view text) {
  if (has_more_) return;
  if (!text.empty()) lines_.feed(text);
  while (const auto line = has_more_ ? std::nullopt : lines_.next())
    take_line(*line, lines_.line_number());
}

void LogList::take_line(std::string_view text, std::size_t line) {
  constexpr std::size_t kMostRows = 20;
  try {
    auto game = games_.read(text, line);
    if (!game || game->number < from_ || line <= after_) return;
    const GameSummary summary = GameSummary::of(std::move(game->record), *style_.catalogue);
    if (!filter_.passes(summary)) return;
    has_more_ = rows_.size() == kMostRows;
    if (!has_more_)
      rows_.push_back(
          {{"game", game->number}, {"words", style_.say(summary.account())}, {"file", text}});
  } catch (const BadData& bad) {
    lines_.count_unreadable(limits::kBadLines);
    if (line > after_ && games_.names_next_problem())
      notes_.push_back(msg("Line {line} is not listed: {problem}", line, bad.message));
  }
}

json LogList::finish() {
  json list{{"rows", std::move(rows_)}, {"notes", json::array()}};
  if (has_more_) list["after"] = lines_.line_number() - 1;
  for (Message& note : games_.closing_notes(!has_more_)) notes_.push_back(std::move(note));
  for (const Message& note : notes_) list["notes"].push_back(style_.say(note));
  return list;
}

}  // namespace playproof::api
