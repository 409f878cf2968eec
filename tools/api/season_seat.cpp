#include "tools/api/season_seat.hpp"

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/names.hpp"
#include "tools/api/play.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/kit/view/outcome.hpp"
#include "tools/kit/view/table_json.hpp"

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
          .name = request.contains("name") ? make_name(request["name"].get<std::string>()) : "",
          .start = kept ? kept->record : std::nullopt,
          .season = request.at("season").get<std::string>(),
          .position = request.at("position").get<std::uint64_t>(),
          .never_gives_up = !request.contains("plain")};
}

}  // namespace

std::string receipt_name(const EventId& event, std::uint64_t slot) {
  return cat(to_hex(event), '-', slot);
}

SeasonSeat::SeasonSeat(const json& request, PageStyle style)
    : style_(std::move(style)),
      key_(SecretKey::parse(request.at("key").get<std::string>())),
      kept_(kept_game(request, style_.catalogue->games())),
      seat_(style_.catalogue->games(), key_, wish_of(request, kept_)),
      is_plain_(request.contains("plain")) {}

json SeasonSeat::answer(std::string_view ask, const json& request) {
  if (ask == "seat")
    return kept_ && kept_->record->ending ? json{{"turn", last_table(*kept_)}} : json::object();
  if (ask == "seat-game") return receipt(seat_.remote().start().value());
  if (ask == "seat-ticks") return ticks(request);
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
  if (ask == "seat-move") return seat_.move(move_in(request.at("move")));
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
    data["turn"] = is_plain_ ? plain_turn() : turn(orders.remark);
  } else {
    if (!orders.send.empty()) data["send"] = trim(orders.send);
    data["waitMs"] = std::chrono::milliseconds(app::Seat::kPatience).count();
  }
  return data;
}

Move SeasonSeat::move_in(const json& given) const {
  if (!given.is_string()) return given;
  if (const auto move = seat_.remote().event().rules().moves.find(given.get<std::string>()))
    return *move;
  throw Mistake(msg("{move} is no move of this game; give one item of \"legal\"",
                    in_quotes(given.get<std::string>())));
}

json SeasonSeat::ticks(const json& request) {
  const TimedRun* run = seat_.remote().run();
  if (run == nullptr) throw std::logic_error("no run has begun");
  json data{{"send", json::array()}};
  const auto add = [&](const app::Seat::Orders& orders) {
    if (!orders.send.empty()) data["send"].push_back(trim(orders.send));
  };
  for (const json& move : request.at("moves")) add(seat_.tick(move_in(move)));
  if (request.contains("stops") || request.contains("flushes"))
    add(seat_.flush(request.contains("stops")));
  data["over"] = run->has_stopped();
  data[is_plain_ ? "turn" : "position"] = is_plain_ ? plain_turn() : run_position();
  return data;
}

json SeasonSeat::plain_turn() const {
  const RemoteSeat& remote = seat_.remote();
  const Rules& rules = remote.event().rules();
  TimedRun* run = remote.run();
  const Table table = run != nullptr ? run->game().table(0) : remote.table();
  json data{{"view", json::parse(table_json(table, rules))},
            {"legal", json::array()},
            {"ticksPerSecond", rules.ticks_per_second}};
  if (run == nullptr || !run->game().over()) {
    for (const Move move : legal_moves(run != nullptr ? run->view() : remote.view()))
      data["legal"].push_back(rules.moves[move]);
  }
  data["score"] =
      format_score(run != nullptr ? run->game().score(0)
                                  : style_.look_of(remote.start()->header)->score(table, 0));
  return data;
}

json SeasonSeat::run_position() const {
  const Game& game = seat_.remote().run()->game();
  const Timeline::Position now{
      game.table(0), game.over() ? std::nullopt : std::optional<std::size_t>(0), {game.score(0)}};
  return position_data(*style_.look_of(seat_.remote().start()->header), now, now.table, {});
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
  if (remote.run() != nullptr)
    return {{"game", game_data(look->header(), *look)}, {"timed", run_position()}};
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
  if (is_plain_) {
    const std::string code = code_for(record, style_.catalogue->games());
    return {{"score", format_score(report.scores.at(0))},
            {"won", report.won()},
            {"ending", ending_name(record.ending->kind)},
            {"code", code.empty() ? json() : json(code)}};
  }
  const auto look = style_.look_of(record.header);
  Timeline timeline(record, look->rules());
  if (!timeline.has_start())
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(report)));
  const std::vector<Played>& moves = timeline.moves();
  json steps = json::array();
  for (std::size_t move = record.header.timed ? moves.size() : first_new_move(moves.size(), *look);
       move < moves.size(); ++move)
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
