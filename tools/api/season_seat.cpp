#include "tools/api/season_seat.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/deal.hpp"
#include "tools/api/play.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

std::optional<Report> kept_game(const json& request, const Registry& games) {
  if (!request.contains("receipt")) return std::nullopt;
  const std::string line = request["receipt"];
  const Report kept = verify(line, games);
  if (!kept.attributed || !event_of(kept.record->header))
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(kept)));
  return verify(line, games,
                {.referee = PublicKey::parse(request.at("referee").get<std::string>())});
}

app::Seat::Wish wish_of(const json& request, const std::optional<Report>& kept) {
  return {.referee = PublicKey::parse(request.at("referee").get<std::string>()),
          // A join must have a name, though a season calls each key by its member's.
          .name = "Member",
          .start = kept ? kept->record : std::nullopt,
          .season = request.at("season").get<std::string>(),
          .position = request.at("position").get<std::uint64_t>(),
          .never_gives_up = true};
}

}  // namespace

std::string receipt_name(const EventId& event, std::uint64_t slot) {
  return cat(to_hex(event), '-', slot);
}

SeasonSeat::SeasonSeat(const json& request, PageStyle style)
    : style_(std::move(style)),
      key_(SecretKey::parse(request.at("key").get<std::string>())),
      kept_(kept_game(request, style_.catalogue->games())),
      seat_(style_.catalogue->games(), key_, wish_of(request, kept_)) {}

json SeasonSeat::answer(std::string_view ask, const json& request) {
  if (ask == "seat")
    return kept_ && kept_->record->ending ? json{{"turn", last_table(*kept_)}} : json::object();
  if (ask == "seat-game") return receipt(seat_.remote().start().value());
  try {
    return orders_data(orders_for(ask, request));
  } catch (const std::out_of_range&) {
    return orders_data(app::Seat::impossible_table());
  }
}

app::Seat::Orders SeasonSeat::orders_for(std::string_view ask, const json& request) {
  const auto text = [&](const char* name) { return request.at(name).get<std::string>(); };
  if (ask == "seat-receive") return seat_.received(text("message"));
  if (ask == "seat-lost") return seat_.lost({});
  if (ask == "seat-kept") return seat_.kept(request.at("worked"));
  if (ask == "seat-move") return seat_.move(request.at("move"));
  if (ask == "seat-conclude") return seat_.conclude(text("manifest"), text("line"));
  if (ask != "seat-connect") throw std::logic_error("no such request");
  seat_.connecting();
  return {};
}

json SeasonSeat::orders_data(const app::Seat::Orders& orders) {
  constexpr std::array kStopKinds{"unreachable", "lost",     "refused",   "see-log",
                                  "not-wished",  "not-kept", "distrusted"};
  const wire::Hello& hello = seat_.remote().hello();
  json data = json::object();
  if (orders.manifest)
    data["manifest"] = {{"name", to_hex(orders.manifest->event)}, {"line", orders.manifest->line}};
  if (orders.is_greeted)
    data["event"] = {{"name", printable(hello.title)}, {"closes", hello.closes}};
  if (orders.disputed) data["disputed"] = receipt(*orders.disputed->record);
  if (orders.start) {
    data["receipt"] = receipt(*orders.start);
  } else if (orders.end) {
    data["receipt"] = receipt(*orders.end->record);
    data["turn"] = last_table(*orders.end);
  } else if (const auto& stop = orders.stop) {
    data["stop"] = {{"kind", kStopKinds.at(static_cast<std::size_t>(stop->kind))},
                    {"words", style_.say(stop->words)},
                    {"reason", stop->reason}};
  } else if (orders.retry) {
    data["retry"] = {{"afterMs", orders.retry->pause.count()}, {"reason", orders.retry->reason}};
  } else if (orders.is_turn) {
    data["turn"] = turn(orders.remark);
  } else {
    if (!orders.send.empty()) data["send"] = trim(orders.send);
    data["waitMs"] = std::chrono::milliseconds(app::Seat::kPatience).count();
  }
  return data;
}

// A game that is taken up again does not play its past out.
std::size_t SeasonSeat::first_new_move(std::size_t moves, const Look& look) const {
  const bool is_near = moves_shown_ <= moves && moves - moves_shown_ <= look.header().seats.size();
  return is_near ? moves_shown_ : moves;
}

json SeasonSeat::turn(const Message& remark) {
  const RemoteSeat& remote = seat_.remote();
  const std::vector<Played>& history = remote.history();
  const auto look = style_.look_of(remote.start()->header);
  const auto position_of = [&](const Table& table, std::size_t seat_to_move) {
    Timeline::Position seen{table, seat_to_move, {}};
    for (std::size_t seat = 0; seat < look->header().seats.size(); ++seat)
      seen.scores.push_back(look->score(table, seat));
    return seen;
  };
  const Timeline::Position seen = position_of(remote.table(), 0);
  json data = table_data(*look, seen, history);
  add_choice(data, *look, seen, history, remote.view());
  if (remark) data["remark"] = style_.say(remark);

  json& steps = data["steps"] = json::array();
  Table table = remote.table();
  std::size_t next_seat = 0;
  for (std::size_t move = history.size(); move > first_new_move(history.size(), *look); --move) {
    const Played played = history[move - 1];
    steps.insert(steps.begin(), step_data(*look, position_of(table, next_seat), played));
    if (played.move != Played::kWithheld) look->take_back(table, played);
    next_seat = played.seat;
  }
  moves_shown_ = history.size();
  return data;
}

json SeasonSeat::last_table(const Report& report) const {
  const Record& record = *report.record;
  const auto look = style_.look_of(record.header);
  Timeline timeline(record, look->rules());
  if (!timeline.has_start())
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(report)));
  const std::vector<Played>& moves = timeline.moves();
  json steps = json::array();
  for (std::size_t move = first_new_move(moves.size(), *look); move < moves.size(); ++move)
    steps.push_back(step_data(*look, timeline.after(move + 1, Table::kOnlooker), moves[move]));
  json data = table_data(*look, timeline.after(moves.size(), Table::kOnlooker), moves);
  data["steps"] = std::move(steps);
  add_end(data, *look, report, *style_.catalogue);
  return data;
}

json SeasonSeat::receipt(const Record& record) const {
  const Rules& rules = style_.catalogue->rules_of(record.header);
  // A false record must not take the place of another game's.
  const Record& game = seat_.remote().start() ? *seat_.remote().start() : record;
  return {{"name", receipt_name(event_of(game.header).value_or(EventId()), slot_of(game))},
          {"line", trim(write_record(record, rules, Layout::kLine))},
          {"ended", record.ending.has_value()}};
}

}  // namespace playproof::api
