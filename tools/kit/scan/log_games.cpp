#include "tools/kit/scan/log_games.hpp"

#include <utility>

#include "libverify/event/log_line.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {

std::optional<LogGames::Game> LogGames::read(std::string_view text, std::size_t line) {
  const bool is_first = std::exchange(is_first_line_, false);
  const JsonDocument document(text);
  const Json json = document.root();
  const auto type = json.peek("type");
  const std::string_view kind = type && !json.peek("moves") ? type->text() : "";
  if (kind == "manifest" && is_first) {
    const Manifest manifest = read_manifest(json);
    event_ = event_id(manifest.key, manifest.digest());
  }
  if (kind == "void")
    begun_.erase(json.fields_among_others({"slot"})["slot"].integer(1, INT64_MAX));
  if (kind == "manifest" || is_later_line(kind)) return std::nullopt;
  Record record = read_record(json, catalogue_->games());
  const std::optional<EventId> event = event_of(record.header);
  if (!event) throw BadData(reason::kForeignGame, msg("this game is not from an event"));
  if (event_ && event != event_) {
    throw BadData(reason::kForeignGame,
                  msg("this game is not from the event of the log's first line"));
  }
  const std::uint64_t slot = std::get<CommittedDeal>(record.header.deal).slot;
  if (!record.ending) {
    begun_.emplace(slot, line);
    return std::nullopt;
  }
  begun_.erase(slot);
  return Game{slot, std::move(record)};
}

std::vector<Message> LogGames::closing_notes(bool is_at_end) const {
  std::vector<Message> notes;
  if (problems_ > kMostNamed) {
    notes.push_back(plural("{count} more line is not listed.", "{count} more lines are not listed.",
                           problems_ - kMostNamed));
  }
  if (is_at_end && !begun_.empty()) {
    notes.push_back(plural("{count} game has begun and not ended, and is not listed.",
                           "{count} games have begun and not ended, and are not listed.",
                           begun_.size()));
  }
  return notes;
}

}  // namespace playproof
