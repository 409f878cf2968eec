#include "tools/kit/report/season_status.hpp"

#include "common/text.hpp"
#include "tools/kit/report/standings.hpp"

namespace playproof {
namespace {

Message state_words(const CalendarEntry& event, const TextStyle& style) {
  switch (event.phase) {
    case Phase::kComing:
      return msg("{event} opens at {time}.", event.name, style.local_time(event.opens));
    case Phase::kOpen:
      return msg("{event} is open until {time}.", event.name, style.local_time(event.closes));
    case Phase::kHeld:
      return msg(
          "{event} is held, since it runs from {opens} to {closes}. Give it a later \"closes\" in "
          "the season file, "
          "or end it with `{program} season close`.",
          event.name, style.local_time(event.opens), style.local_time(event.closes));
    default:
      return msg("The season has ended with {event}.", event.name);
  }
}

const char* json_flag(bool is_set) {
  return is_set ? "true" : "false";
}

}  // namespace

SeasonStatus::SeasonStatus(CalendarEntry present, const Ledger& ledger, const Book& book)
    : event(std::move(present)),
      is_board(ledger.position() > 0 && ledger.outlines()[0].season->is_board) {
  for (const std::string& name : book.names()) {
    const Entrant* member = book.members().named(name);
    // A new name or key may not be signed yet.
    const Entrant* signed_as = member != nullptr && event.position == ledger.position()
                                   ? ledger.everyone().known_as(member->first_name())
                                   : nullptr;
    members.push_back(
        {name, member != nullptr,
         signed_as != nullptr ? ledger.auditor().standings().attempts_used(*signed_as->key) : 0,
         member != nullptr ? member->membership : Membership::kActive});
  }
}

std::string SeasonStatus::json() const {
  JsonObject object;
  object.text("event", event.name)
      .number("position", event.position)
      .text("state", phase_name(event.phase));
  object.text("opens", format_time(event.opens)).text("closes", format_time(event.closes));
  object.json("members", json_list(members, [](const Member& member) {
                JsonObject item;
                item.text("name", member.name)
                    .json("joined", json_flag(member.has_joined))
                    .number("attempts", member.attempts);
                item.json("removed", json_flag(member.membership != Membership::kActive));
                return item
                    .json("disqualified", json_flag(member.membership == Membership::kDisqualified))
                    .close();
              }));
  return object.close() + '\n';
}

std::string SeasonStatus::text(const TextStyle& style) const {
  std::vector<std::string> not_joined;
  std::vector<std::string> not_played;
  std::vector<std::string> played;
  std::vector<std::string> removed;
  for (const Member& member : members) {
    (member.membership != Membership::kActive ? removed
     : !member.has_joined                     ? not_joined
     : member.attempts == 0                   ? not_played
                                              : played)
        .push_back(member.attempts == 0 ? member.name
                                        : cat(member.name, " (", member.attempts, ')'));
  }
  std::string text =
      style.voice.say(is_board && event.phase == Phase::kHeld
                          ? msg("{event} is held. While the server runs, a new week begins within "
                                "an hour, or at once after `{program} season close`.",
                                event.name)
                          : state_words(event, style)) +
      '\n';
  const auto add = [&](const std::vector<std::string>& names, const Message& title) {
    if (!names.empty())
      text += cat('\n', style.voice.say(title), "\n  ", join(names, "\n  "), '\n');
  };
  add(not_joined, msg("Not joined: {number}", not_joined.size()));
  add(not_played, event.phase == Phase::kComing ? msg("Joined: {number}", not_played.size())
                                                : msg("Not played: {number}", not_played.size()));
  add(played, msg("Played, with the attempts used: {number}", played.size()));
  add(removed, msg("Removed or disqualified: {number}", removed.size()));
  return text;
}

std::string result_to_post(const Manifest& event, const Rules& rules, std::vector<Standing> rows,
                           const Members& members, const Voice& voice) {
  std::erase_if(rows, [&](const Standing& row) {
    return !row.has_place() || members.known_as(row.name)->membership == Membership::kDisqualified;
  });
  std::string text =
      voice.say("{season}: the result of {event}", event.season->name, event.name) + '\n';
  if (rows.empty()) text += voice.say("Nobody has a place.") + '\n';
  const std::vector<std::size_t> ranks = ranks_of(rows, event.scoring);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const Standing& row = rows[place];
    const Message wins = rules.high_score && rules.max_seats == 1
                             ? Message()
                             : plural("{count} win", "{count} wins", row.wins);
    const Message merit =
        event.scoring == Scoring::kWins
            ? msg("{what}: {score}", tiebreak_title(rules), format_score(row.tiebreak))
            : msg("{what}: {score}", msg("best"), format_score(*row.merit));
    text += cat(ranks[place], ". ", members.known_as(row.name)->name, " (",
                voice.say(list_of({wins, merit})), ")\n");
  }
  return text;
}

}  // namespace playproof
