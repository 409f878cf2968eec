#include "tools/api/season_seat.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/deal.hpp"
#include "tools/api/play.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof::api {

using nlohmann::json;

// A join must have a name, though a season calls each key by its member's.
constexpr const char* kUnusedName = "Member";

std::string receipt_name(const EventId& event, std::uint64_t slot) {
  return cat(to_hex(event), '-', slot);
}

SeasonSeat::SeasonSeat(const json& request, PageStyle style)
    : style_(std::move(style)),
      key_(SecretKey::parse(request.at("key").get<std::string>())),
      referee_(PublicKey::parse(request.at("referee").get<std::string>())),
      season_(request.at("season").get<std::string>()),
      position_(request.at("position").get<std::uint64_t>()),
      seat_(games(), key_, kUnusedName, referee_) {
  if (!request.contains("receipt")) return;
  const Report kept = verify(request["receipt"].get<std::string>(), games());
  if (!kept.attributed || !event_of(kept.record->header))
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(kept)));
  seat_.resume(*kept.record);
}

void SeasonSeat::reconnected() {
  seat_.reconnected();
  awaits_manifest_ = true;
}

json SeasonSeat::receive(std::string_view message) {
  try {
    message = trim(message);
    json answer = awaits_manifest_ ? greet(message) : follow(seat_.receive(message));
    answer["hasGame"] = seat_.has_game();
    return answer;
  } catch (const TurnedAway& refusal) {
    const Message meaning = meaning_of_refusal(refusal.reason, seat_.has_game());
    return {{"refused", refusal.reason},
            {"words", style_.say(meaning ? msg("the referee refused ({reason}): {why}",
                                               refusal.reason, meaning)
                                         : refusal.message)}};
  } catch (const BadReferee& fault) {
    return distrust(fault.message);
  } catch (const std::out_of_range&) {
    return distrust(msg("it showed a table that this game cannot have"));
  }
}

json SeasonSeat::greet(std::string_view line) {
  // To a seat with a game, next week's manifest is a fault. So a fresh seat reads it first.
  RemoteSeat reader(games(), key_, {}, referee_);
  reader.receive(line);
  const Event& event = reader.event();
  const auto& place = event.manifest().season;
  if (!place) return distrust(msg("it runs an event that is not of this season"));
  if (to_hex(place->id) != season_) return {{"refused", "another-season"}};
  json answer = json::object();
  if (place->position != position_) {
    answer["gone"] = true;
  } else if (seat_.start() && event_of(seat_.start()->header) != event.id()) {
    answer = distrust(msg("it now runs another event than this game's"));
  } else {
    seat_.receive(line);
    awaits_manifest_ = false;
  }
  answer["manifest"] = {{"name", to_hex(event.id())}, {"line", line}};
  return answer;
}

json SeasonSeat::follow(const RemoteSeat::Step& step) {
  switch (step.next) {
    case RemoteSeat::Next::kJoin:
      return {
          {"send", seat_.join()},
          {"event", {{"name", printable(seat_.hello().title)}, {"closes", seat_.hello().closes}}}};
    case RemoteSeat::Next::kSaveStart:
      return {{"receipt", receipt(*seat_.start())}, {"send", seat_.ready()}};
    case RemoteSeat::Next::kMove:
      return {{"turn", turn()}};
    case RemoteSeat::Next::kConclude:
      return end(verify(seat_.final_record(), games(), {.referee = referee_}));
    default:
      return step.reply.empty() ? json::object() : json{{"send", step.reply}};
  }
}

json SeasonSeat::move(Move chosen) {
  return {{"send", seat_.move(chosen)}};
}

json SeasonSeat::conclude(std::string_view manifest, std::string_view line) {
  reconnected();
  json greeting = receive(manifest);
  if (awaits_manifest_) return greeting;
  return end(verify(line, games(), {.referee = referee_}));
}

json SeasonSeat::kept_end() const {
  if (!seat_.start() || !seat_.start()->ending) return json::object();
  return {{"turn", last_table(verify(*seat_.start(), games(), {.referee = referee_}))}};
}

json SeasonSeat::turn() {
  const auto look = style_.look_of(seat_.start()->header);
  Timeline::Position seen{seat_.table(), 0, {}};
  for (std::size_t seat = 0; seat < look->header().seats.size(); ++seat)
    seen.scores.push_back(look->score(seen.table, seat));
  json data = table_data(*look, seen, seat_.history());
  add_choice(data, *look, seen, seat_.history(), seat_.view());
  if (seat_.was_overtaken())
    data["remark"] =
        style_.say(msg("You moved from another client meanwhile, so that move counts."));
  return data;
}

json SeasonSeat::end(const Report& report) const {
  if (const Message fault = seat_.discrepancy(report)) {
    json answer = distrust(fault);
    if (report.attributed) answer["disputed"] = receipt(*report.record);
    return answer;
  }
  return {{"receipt", receipt(*report.record)}, {"turn", last_table(report)}};
}

json SeasonSeat::last_table(const Report& report) const {
  const Record& record = *report.record;
  const auto look = style_.look_of(record.header);
  Timeline timeline(record, look->rules());
  if (!timeline.has_start())
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(report)));
  json data = table_data(*look, timeline.after(timeline.moves().size(), Table::kOnlooker),
                         timeline.moves());
  add_end(data, *look, report, *style_.catalogue);
  return data;
}

json SeasonSeat::receipt(const Record& record) const {
  const Rules& rules = style_.catalogue->rules_of(record.header);
  return {{"name", receipt_name(event_of(record.header).value_or(EventId()), slot_of(record))},
          {"line", trim(write_record(record, rules, Layout::kLine))},
          {"ended", record.ending.has_value()}};
}

json SeasonSeat::distrust(const Message& why) const {
  return {{"fault", style_.say(why)}};
}

}  // namespace playproof::api
