#include "tools/api/play.hpp"

#include "engine/core/words.hpp"
#include "libverify/record/judgement.hpp"
#include "tools/kit/view/languages.hpp"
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
              {"lessons", json::array()},
              {"bots", json::array()},
              {"settings", json::array()}};
    data["highScore"] = rules.high_score;
    if (!rules.pin.empty()) {
      data["digest"] = digest_in_id(rules.id());
      data["ruleSets"].push_back(rules.name);
    }
    for (const Driver& seat : GamePlan::usual_seats(rules))
      data["usualSeats"].push_back(seat_word(seat));
    const auto look = catalogue.make_look({.rules = rules.id()}, voice);
    data["faces"] = json::object();
    for (std::size_t number = 0; number < rules.cards.size(); ++number) {
      const auto card = static_cast<Card>(number);
      data["faces"][rules.cards[card]] = {{"text", look->card(card)}, {"red", look->is_red(card)}};
    }
    for (const auto& [words, picture] : game.lessons)
      data["lessons"].push_back({{"words", voice.say(words)}, {"picture", picture}});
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
    json listed{{"words", voice.say(msg("A damaged game"))}};
    try {
      const GameSummary game = GameSummary::of_file(file.get<std::string>(), catalogue);
      const Header& header = game.record.header;
      figures.add(game, data["games"].size(), catalogue);
      listed = {{"words", voice.say(msg("{game}: {result}", game.title(catalogue), game.result()))},
                {"name", catalogue.entry_for(catalogue.rules_of(header)).game},
                {"finished", game.finished}};
      if (const auto* shared = std::get_if<SharedDeal>(&header.deal);
          shared != nullptr && header.certified)
        listed["seed"] = shared->phrase;
    } catch (const BadData& bad) {
      listed["words"] =
          voice.say(msg("{game}: {result}",
                        bad.reason.verdict == Verdict::kUnsupported ? msg("A game of other rules")
                                                                    : msg("A damaged game"),
                        bad.message));
    }
    data["games"].push_back(std::move(listed));
  }
  for (const PersonalFigures::Line& line : figures.lines())
    data["figures"].push_back({{"words", voice.say(line.words)}, {"game", line.game}});
  return data;
}

// The game in the file, and then the ticks. One that is not legal is no input.
void LocalTable::take_up(const std::string& file, const std::vector<Move>& ticks) {
  const bool goes_on =
      std::exchange(file_, {}) == file && !file.empty() &&
      std::equal(
          ticks_.begin(),
          ticks_.begin() + static_cast<std::ptrdiff_t>(std::min(ticks_.size(), ticks.size())),
          ticks.begin());
  if (!goes_on || (!ticks.empty() && ticks.size() < ticks_.size())) {
    game_.emplace(*style_.catalogue, *app::Play::open(file, *style_.catalogue).record);
    ticks_.clear();
  }
  for (; ticks_.size() < ticks.size() && !game_->over(); ticks_.push_back(ticks[ticks_.size()])) {
    const std::vector<Move> legal = legal_moves(game_->view());
    game_->play(std::ranges::count(legal, ticks[ticks_.size()]) > 0 ? ticks[ticks_.size()]
                                                                    : legal.front());
  }
  file_ = file;
}

json LocalTable::answer(std::string_view ask, const json& request) {
  const Catalogue& catalogue = *style_.catalogue;
  if (ask == "table-turn" || ask == "table-move" || ask == "table-tick") {
    take_up(request.at("file"), request.value("moves", std::vector<Move>()));
    if (ask == "table-turn") return turn();
    const auto position = ask == "table-tick" ? std::optional(game_->position(0)) : std::nullopt;
    if (position)
      return position_data(*style_.look_of(game_->header()), *position, position->table, {});
  }
  const SecretKey key = SecretKey::parse(request.at("key").get<std::string>());
  file_.clear();
  ticks_.clear();
  if (ask == "table-begin") {
    game_.emplace(catalogue, read_plan(request.at("plan").dump(), catalogue), key.public_key());
  } else if (ask == "table-again") {
    Header header =
        GameSummary::of_file(request.at("file").get<std::string>(), catalogue).record.header;
    header.player_key = key.public_key();
    game_.emplace(catalogue, Record{.header = rematch_of(std::move(header))});
  } else if (ask != "table-move") {
    throw std::logic_error("no such request");
  }
  const auto look = style_.look_of(game_->header());
  json steps = json::array();
  const auto add_step = [&] {
    if (game_->rules().ticks_per_second > 0) return;
    const std::vector<Played> last = game_->as_shown(std::span(game_->moves()).last(1));
    steps.push_back(step_data(*look, game_->open_position(), last[0]));
  };
  if (request.contains("move")) {
    game_->play(request.at("move"));
    add_step();
  }
  while (game_->play_bot()) add_step();
  file_ = replay_file(game_->sealed(key, request.at("time")), game_->rules());
  return {{"file", file_}, {"steps", std::move(steps)}};
}

json LocalTable::turn() {
  const auto look = style_.look_of(game_->header());
  const std::vector<Played> recent = game_->as_shown(last_round(*look, game_->moves()));
  const Timeline::Position after = game_->open_position();
  json data = table_data(*look, after, recent);
  if (after.turn) {
    add_choice(data, *look, game_->position(*after.turn), recent, game_->view());
  } else {
    add_end(data, *look, app::Play::open(file_, *style_.catalogue), *style_.catalogue);
  }
  return data;
}

json step_data(const Look& look, const Timeline::Position& after, Played played) {
  return {{"seat", played.seat},
          {"words", look.describe_seen(played)},
          {"after", position_data(look, after, after.table, std::span(&played, 1))}};
}

json table_data(const Look& look, const Timeline::Position& after, std::span<const Played> played) {
  const Header& header = look.header();
  const std::span recent = last_round(look, played);
  json data{{"game", game_data(header, look)},
            {"certified", header.certified},
            {"people", std::ranges::count(header.seats, Seat::Kind::kPlayer, &Seat::kind)},
            {"recent", json::array()},
            {"after", position_data(look, after, after.table, recent)}};
  for (const Played move : recent) data["recent"].push_back(look.describe_seen(move));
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
  turn["reviewable"] =
      look.game().make_coach && !why_no_review(Timeline(*report.record, look.rules()), look);
  turn["noCode"] =
      look.voice().say(look.header().certified ? why_no_code(report, look.rules())
                       : report.high_score     ? msg("Only a certified game earns a code.")
                                               : msg("Only a certified win earns a code."));
}

}  // namespace playproof::api
