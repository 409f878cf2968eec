#include "tools/api/play.hpp"

#include "libverify/record/judgement.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/game_plan.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/kit/view/outcome.hpp"
#include "tools/kit/view/plan_json.hpp"
#include "tools/kit/view/summary.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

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
    json data{{"name", game.game},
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

json my_games_data(const json& files, const Catalogue& catalogue, const Voice& voice) {
  json data{{"games", json::array()}, {"figures", json::array()}};
  PersonalFigures figures;
  for (const json& file : files) {
    Message words = msg("A damaged game");
    try {
      const GameSummary game = GameSummary::of_file(file.get<std::string>(), catalogue);
      figures.add(game, data["games"].size(), catalogue);
      words = msg("{game}: {result}", game.title(catalogue), game.result());
    } catch (const BadData& bad) {
      words = msg("{game}: {result}", words, bad.message);
    }
    data["games"].push_back(voice.say(words));
  }
  for (const PersonalFigures::Line& line : figures.lines())
    data["figures"].push_back({{"words", voice.say(line.words)}, {"game", line.game}});
  return data;
}

void LocalTable::start(const Header& header) {
  file_.clear();
  played_.clear();
  match_.emplace(catalogue_->rules_of(header), header);
}

void LocalTable::play_bot() {
  const std::size_t seat = match_->game().turn();
  played_.push_back({seat, match_->play_bot()});
}

void LocalTable::open(const std::string& file) {
  if (!file_.empty() && file == file_) return;
  const Record record = *saved_game(file, *catalogue_).record;
  start(record.header);
  for (const Move made : record.moves) {
    // A bot has to choose again, to bring its random stream to where it was.
    if (match_->bot_to_move()) {
      play_bot();
    } else {
      played_.push_back({match_->game().turn(), made});
      match_->play(made);
    }
  }
  file_ = file;
}

std::string LocalTable::after_bots(const SecretKey& key, std::int64_t time) {
  file_.clear();
  while (match_->bot_to_move()) play_bot();
  Record record = match_->game().over() ? match_->finish(time) : match_->record();
  seal(record, key);
  return file_ = replay_file(record, match_->rules());
}

std::string LocalTable::begin(std::string_view plan, const SecretKey& key, std::int64_t time) {
  start(read_plan(plan, *catalogue_).header(key.public_key()));
  return after_bots(key, time);
}

std::string LocalTable::play_again(const std::string& file, const SecretKey& key,
                                   std::int64_t time) {
  Header header = GameSummary::of_file(file, *catalogue_).record.header;
  header.player_key = key.public_key();
  start(rematch_of(std::move(header)));
  return after_bots(key, time);
}

std::string LocalTable::move(const std::string& file, Move move, const SecretKey& key,
                             std::int64_t time) {
  open(file);
  if (match_->game().over()) throw Mistake(msg("that game is over"));
  const std::size_t seat = match_->game().turn();
  if (!match_->play(move)) throw Mistake(match_->view().why_illegal(move));
  played_.push_back({seat, move});
  return after_bots(key, time);
}

json LocalTable::turn(const std::string& file, const Voice& voice) {
  open(file);
  const Game& game = match_->game();
  const auto look = PageStyle{catalogue_, &voice}.look_of(match_->header());
  const auto seen_by = [&](std::size_t viewer) {
    return Timeline::Position{game.table(viewer),
                              game.over() ? std::nullopt : std::optional(game.turn()),
                              match_->scores()};
  };
  json data = table_data(*look, seen_by(Table::kOnlooker), played_);
  if (game.over()) {
    add_end(data, *look, saved_game(file, *catalogue_), *catalogue_);
  } else {
    add_choice(data, *look, seen_by(game.turn()), played_, match_->view());
  }
  return data;
}

json table_data(const Look& look, const Timeline::Position& after, std::span<const Played> played) {
  const Header& header = look.header();
  const std::span recent = last_round(look, played);
  json data{{"game", game_data(header, look)},
            {"name", look.game().game},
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

void add_end(json& turn, const Look& look, const Report& report, const Catalogue& catalogue) {
  turn["ending"] = ending_data(report, look);
  turn["code"] = code_for(*report.record, catalogue.games());
  if (const auto rarity = rarity_of(report, catalogue))
    turn["scale"] = look.voice().say(rarity->words());
  turn["reviewable"] = !why_no_review(Timeline(*report.record, look.rules()), look);
  turn["noCode"] =
      look.voice().say(look.header().certified ? msg("Only a win earns a code.")
                                               : msg("Only a certified win earns a code."));
}

}  // namespace playproof::api
