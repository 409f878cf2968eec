#include "tools/web/play.hpp"

#include "engine/core/extras.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof::web {

using nlohmann::json;

namespace {

std::string seat_word(const Driver& driver) {
  return driver.kind == Driver::Kind::kBot ? "bot:" + driver.detail : "human";
}

json setting_data(const Setting& setting, const Rules& rules, const Voice& voice) {
  json data{{"label", voice.say(setting.label)},
            {"option", setting.option},
            {"unset", voice.say(setting.unset)},
            {"locked", ""}};
  for (const OptionValue& value : setting.values) data["values"].push_back(option_text(value));
  if (rules.certified && rules.certified->options.contains(setting.option))
    data["locked"] = option_text(rules.certified->options.at(setting.option));
  return data;
}

Report saved_game(std::string_view file, const Catalogue& catalogue) {
  Report report = verify(file, catalogue.games());
  const bool goes_on = report.reason == reason::kUnfinished && !report.record->header.referee_key;
  if (!goes_on && report.verdict != Verdict::kValid)
    throw Mistake(msg("this saved game cannot be opened: {problem}", message_of(report)));
  return report;
}

// A bot has to choose again, to bring its random stream to where it was.
Match match_of(const Record& record, const Catalogue& catalogue, std::vector<Played>& played) {
  Match match(catalogue.rules_of(record.header), record.header);
  for (const Move move : record.moves) {
    played.push_back({match.game().turn(), move});
    if (match.bot_to_move()) {
      match.play_bot();
    } else {
      match.play(move);
    }
  }
  return match;
}

std::string after_bots(Match& match, const SecretKey& key, std::int64_t time) {
  match.play_bots();
  Record record = match.game().over() ? match.finish(time) : match.record();
  seal(record, key);
  return replay_file(record, match.rules());
}

json offer_data(const MoveOffer& offer) {
  json data{{"move", offer.move}, {"label", offer.label}, {"problem", offer.problem}};
  if (offer.key != 0) data["key"] = std::string(1, offer.key);
  if (offer.card) data["card"] = *offer.card;
  if (offer.target) data["target"] = *offer.target;
  return data;
}

std::span<const Played> last_round(const Look& look, std::span<const Played> played) {
  return played.last(std::min(played.size(), look.header().seats.size()));
}

}  // namespace

json games_data(const Catalogue& catalogue, const Voice& voice) {
  json games = json::array();
  for (const GameEntry& game : catalogue.entries()) {
    const Rules& rules = catalogue.current_rules(game);
    json data{{"name", game.name},
              {"title", voice.say(game.title)},
              {"ruleSets", game.rule_sets},
              {"summary", voice.say(game.summary)},
              {"manual", translate_manual(voice, game.manual)},
              {"mostSeats", rules.max_seats},
              {"certifiable", rules.certified.has_value()},
              {"shufflesOrder", rules.certified && rules.certified->shuffle_order},
              {"bots", json::array()},
              {"settings", json::array()}};
    for (const Driver& seat : GamePlan::usual_seats(rules))
      data["usualSeats"].push_back(seat_word(seat));
    for (const Bot& bot : rules.bots) data["bots"].push_back(bot.name);
    for (const Setting& setting : game.settings)
      data["settings"].push_back(setting_data(setting, rules, voice));
    games.push_back(std::move(data));
  }
  return games;
}

std::string begin_game(const json& plan, const SecretKey& key, std::int64_t time,
                       const Catalogue& catalogue) {
  GamePlan wanted{.rules = &catalogue.rules_named(plan.at("game").get<std::string>()),
                  .shuffle_order = plan.at("shuffleOrder"),
                  .certify = plan.at("certify")};
  for (const json& seat : plan.at("seats")) {
    Driver& driver = wanted.seats.emplace_back(Driver::parse(seat.at("kind"), *wanted.rules));
    if (driver.kind == Driver::Kind::kProgram)
      throw Mistake(msg("a program cannot play in the page"));
    driver.name = seat.at("name");
  }
  for (const json& option : plan.at("options"))
    wanted.options.insert(parse_option(option.get<std::string>()));
  if (const std::string phrase = plan.at("phrase"); !phrase.empty())
    wanted.phrase = make_name(phrase, msg("the phrase"));
  Match match(*wanted.rules, wanted.header(key.public_key()));
  return after_bots(match, key, time);
}

std::string make_move(std::string_view file, Move move, const SecretKey& key, std::int64_t time,
                      const Catalogue& catalogue) {
  std::vector<Played> played;
  Match match = match_of(*saved_game(file, catalogue).record, catalogue, played);
  if (match.game().over()) throw Mistake(msg("that game is over"));
  if (!match.play(move)) throw Mistake(broken_rule(match.view(), move));
  return after_bots(match, key, time);
}

json table_data(const Look& look, const Timeline::Position& after, std::span<const Played> played) {
  const Header& header = look.header();
  const std::span recent = last_round(look, played);
  json data{{"game", game_data(header, look)},
            {"name", look.game().name},
            {"certified", header.certified},
            {"people", std::ranges::count(header.seats, Seat::Kind::kPlayer, &Seat::kind)},
            {"recent", json::array()},
            {"after", position_data(look, after, after.table, recent)}};
  for (const Played move : recent) data["recent"].push_back(look.describe(move));
  return data;
}

void add_choice(json& turn, const Look& look, const Timeline::Position& own,
                std::span<const Played> played, const View& view) {
  // After a result, such as a round's, the turn has a table of its own.
  const bool has_news = !turn["after"]["news"].get<std::string>().empty();
  turn["own"] =
      position_data(look, own, own.table, has_news ? played.first(0) : last_round(look, played));
  for (const MoveOffer& offer : look.offers(own.table, own.turn.value_or(0), view))
    turn["offers"].push_back(offer_data(offer));
}

void add_end(json& turn, const Look& look, const Report& report, const Registry& games) {
  turn["ending"] = ending_data(report, look);
  turn["code"] = certify(*report.record, games).code;
  turn["noCode"] =
      look.voice().say(look.header().certified ? msg("Only a win earns a code.")
                                               : msg("Only a certified win earns a code."));
}

json turn_data(std::string_view file, const Catalogue& catalogue, const Voice& voice) {
  const Report report = saved_game(file, catalogue);
  std::vector<Played> played;
  Match match = match_of(*report.record, catalogue, played);
  const Game& game = match.game();
  const auto look = PageStyle{&catalogue, &voice}.look_of(report.record->header);
  const auto seen_by = [&](std::size_t viewer) {
    return Timeline::Position{game.table(viewer),
                              game.over() ? std::nullopt : std::optional(game.turn()),
                              match.scores()};
  };
  json data = table_data(*look, seen_by(Table::kOnlooker), played);
  if (game.over()) {
    add_end(data, *look, report, catalogue.games());
  } else {
    add_choice(data, *look, seen_by(game.turn()), played, match.view());
  }
  return data;
}

std::string saved_game_words(std::string_view file, const Catalogue& catalogue,
                             const Voice& voice) {
  const Report report = saved_game(file, catalogue);
  const Header& header = report.record->header;
  const PageStyle style{&catalogue, &voice};
  return voice.say(list_of({style.game_title(header.rules, header.options),
                            header.certified ? msg("certified") : Message(),
                            report.record->ending ? score_words(report)
                                                  : plural("unfinished after {count} move",
                                                           "unfinished after {count} moves",
                                                           report.record->moves.size())}));
}

}  // namespace playproof::web
