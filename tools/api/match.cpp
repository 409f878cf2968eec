#include "tools/api/match.hpp"

#include <ctime>

#include "common/text.hpp"
#include "tools/kit/view/table_json.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

std::string required_text(const json& request, const char* field) {
  if (!request.contains(field) || !request[field].is_string())
    throw Mistake(msg("this request needs a string in {field}", in_quotes(field)));
  return request[field];
}

bool is_given(const json& request, const char* field) {
  return request.contains(field) && !request[field].is_null();
}

}  // namespace

json Match::answer(std::string_view ask, const json& request) {
  if (ask == "begin") {
    begin(request);
    return next_turn(request);
  }
  if (!game_) throw Mistake(msg("no match has begun; ask for \"begin\" first"));
  if (ask == "finish") return finish();
  if (ask == "view") return view();
  play(required_text(request, "move"));
  return next_turn(request);
}

void Match::begin(const json& request) {
  GamePlan plan;
  plan.rules = &catalogue_->rules_named(required_text(request, "game"));
  plan.certify = plan.rules->certified.has_value();
  plan.seats = plan.certify ? std::vector<Driver>(1) : GamePlan::usual_seats(*plan.rules);
  if (is_given(request, "name")) plan.seats[0].name = required_text(request, "name");
  if (is_given(request, "seed")) plan.phrase = required_text(request, "seed");
  SecretKey key = SecretKey::parse(required_text(request, "key"));
  game_ = std::make_unique<app::Play>(*catalogue_, plan, key.public_key());
  key_.emplace(std::move(key));
  moves_told_ = 0;
}

void Match::play(const std::string& spelling) {
  const auto move = game_->rules().moves.find(spelling);
  if (!move) {
    throw Mistake(
        msg("{move} is no move of this game; give one item of \"legal\"", in_quotes(spelling)));
  }
  game_->play(*move);
}

json Match::view() const {
  const Game& game = game_->match().game();
  return json::parse(table_json(game.table(game.over() ? 0 : game.turn()), game_->rules()));
}

json Match::next_turn(const json& request) {
  const Rules& rules = game_->rules();
  while (game_->play_bot()) {
  }
  const auto played =
      std::span(game_->moves()).subspan(std::exchange(moves_told_, game_->moves().size()));
  json data{{"over", game_->over()}, {"legal", json::array()}, {"scores", json::array()}};
  if (!game_->over()) {
    for (const Move move : legal_moves(game_->view())) data["legal"].push_back(rules.moves[move]);
  }
  // The package asks for a view only when it is wanted, since most ticks are never drawn.
  if (!request.contains("without_view")) data["view"] = view();
  data["played"] = json::parse(played_json(game_->as_shown(played), rules));
  for (const Score score : game_->match().scores()) data["scores"].push_back(format_score(score));
  return data;
}

json Match::finish() const {
  const Record record = game_->sealed(*key_, std::time(nullptr));
  const Outcome outcome = outcome_of(record, *catalogue_, {});
  json data{{"file", replay_file(record, game_->rules())}, {"code", outcome.code}};
  if (outcome.code.empty()) {
    data["code"] = nullptr;
    data["no_code"] = voice_->say(why_no_code(outcome.report, game_->rules()));
  }
  return data;
}

}  // namespace playproof::api
