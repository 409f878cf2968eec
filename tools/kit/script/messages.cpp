#include "tools/kit/script/messages.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "tools/kit/view/grid.hpp"

namespace playproof::script {
namespace {

constexpr Score kLargestScore = Score{1} << 96;  // So that no sum over an event overflows.
constexpr std::size_t kLongestManual = 20'000;
constexpr std::size_t kMostFacts = 16;

std::size_t count_up_to(const Json& json, std::size_t most) {
  return static_cast<std::size_t>(json.integer(0, static_cast<std::int64_t>(most)));
}

Message what_is_due_from(const std::string& call) {
  if (call == "turn") return msg("it must return the seat to move, counted from 0");
  if (call == "legal")
    return msg(
        "it must return a list of names from \"moves\", with at least one until the game is over");
  if (call == "score")
    return msg("it must return a whole number or a BigInt, of at most 28 digits");
  if (call == "view")
    return msg(
        "it must return { grid, facts }: rows of at most 64 by 64 cells, each a text or { text, "
        "colour }, and at most 16 facts, each a text or a number");
  return msg("its answer cannot be used");
}

Message what_went_wrong(const Fields& failed, const std::string& call) {
  const std::string_view kind = failed["kind"].text();
  if (kind == "result") return what_is_due_from(call);
  if (kind == "work") return msg("it passed the budget for work, as an endless loop would");
  if (kind == "time") return msg("it took too long on this machine");
  if (kind == "memory") return msg("it passed the budget for memory");
  if (kind == "depth") return msg("it is nested too deeply");
  const auto text = failed.find("text");
  return text ? verbatim(printable(text->text())) : msg("it threw something that is no error");
}

std::string read_key(const Json& json) {
  std::string key = lower_ascii(json.text() == " " ? "space" : json.text());
  if (key.starts_with("arrow")) key.erase(0, 5);
  if (!is_key_name(key))
    json.refuse("{place} must be a letter, a digit, space, up, down, left or right");
  return key;
}

// By move, or in the order of the moves.
void read_keys(const Json& json, Description& rules) {
  std::vector<std::pair<std::string_view, Json>> given;
  if (!json.is_list()) given = json.members();
  for (const Json& key : json.is_list() ? json.items() : std::vector<Json>())
    given.emplace_back(
        given.size() < rules.moves.size() ? std::string_view(rules.moves[given.size()]) : "", key);
  for (const auto& [move, json_key] : given) {
    // A list may leave gaps.
    if (json_key.is_text() ? json_key.text().empty() : json.is_list()) continue;
    const std::string key = read_key(json_key);
    const auto has_it = [&](const auto& other) { return other.second == key; };
    if (std::ranges::count(rules.moves, move) == 0)
      json_key.refuse("{place} is for a move that is not in \"moves\"");
    if (std::ranges::any_of(rules.keys, has_it))
      json_key.refuse("{place} is the key of another move already");
    rules.keys[std::string(move)] = key;
  }
}

void read_move_names(const Json& json, Description& rules) {
  for (const Json& move : json.items()) {
    const std::string_view name = move.text();
    const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (name.empty() || name.size() > 32 || !std::ranges::all_of(name, is_visible) ||
        std::ranges::count(rules.moves, name) > 0 || rules.moves.size() == kMostMoveNames)
      move.refuse(
          "{place} must be a name of its own, of 1 to 32 ASCII characters without spaces; a game "
          "has at most {most}",
          kMostMoveNames);
    rules.moves.emplace_back(name);
  }
  if (rules.moves.empty()) json.refuse("{place} must list the names of the moves");
}

std::string without_style(std::string_view name) {
  std::string plain = lower_ascii(name);
  std::erase_if(plain, [](char letter) { return letter == '_' || letter == 's'; });
  return plain;
}

// The object may have helpers of its own, but a slip in a name must not pass for one.
void require_functions(const Json& has, const Description& rules) {
  for (const Json& member : has.items()) {
    for (const std::string_view known : {"codeWord", "openMoves", "ticksPerSecond"}) {
      if (member.text() != known && without_style(member.text()) == without_style(known))
        throw BadData(reason::kMalformed, msg("{name} must be spelt {known}",
                                              in_quotes(member.text()), in_quotes(known)));
    }
  }
  const std::vector<Json> members = has.items();
  for (const std::string name :
       {"start", "play", "over", "score", "view", "turn", "legal", "won"}) {
    const bool is_optional =
        name == "legal" || name == "won" || (name == "turn" && rules.seats == 1);
    if (!rules.lines.contains(name) &&
        (!is_optional || std::ranges::count(members, name, &Json::text) > 0))
      throw BadData(reason::kMalformed, msg("{name} must be a function", in_quotes(name)));
  }
}

Description read_description(const Json& json) {
  const Fields fields = json.fields({"name", "codeWord", "title", "moves", "seats", "openMoves",
                                     "ticksPerSecond", "keys", "manual", "lines", "has"});
  if (fields["has"].items().empty() && !fields.find("name"))
    throw BadData(reason::kMalformed,
                  msg("it exports no game; write export default { name, codeWord, moves, … }"));
  Description rules;
  for (const char* field : {"name", "codeWord"}) {
    if (!fields.find(field))
      throw BadData(reason::kMalformed, msg("{field} is missing", in_quotes(field)));
  }
  rules.name = fields["name"].text();
  rules.code_word = fields["codeWord"].text();
  read_move_names(fields["moves"], rules);
  rules.seats = static_cast<std::size_t>(fields["seats"].integer(1, kMaxSeats));
  if (const auto title = fields.find("title")) rules.title = shown_text(*title, 60);
  if (const auto manual = fields.find("manual")) {
    if (manual->text().size() > kLongestManual)
      manual->refuse("{place} may have at most {most} characters", kLongestManual);
    rules.manual = join(split(trim(manual->text()), '\n'), "\n", printable);
  }
  if (const auto open = fields.find("openMoves")) rules.open_moves = open->boolean();
  if (const auto ticks = fields.find("ticksPerSecond"))
    rules.ticks_per_second = static_cast<unsigned>(ticks->integer(1, kMostTicksPerSecond));
  if (const auto keys = fields.find("keys")) read_keys(*keys, rules);
  for (const auto& [name, line] : fields["lines"].members())
    rules.lines[std::string(name)] = count_up_to(line, INT32_MAX);
  require_functions(fields["has"], rules);
  return rules;
}

std::vector<Position> read_positions(const Json& json, const Description& rules) {
  const std::vector<Json> numbers = json.items();
  std::vector<Position> positions;
  for (std::size_t at = 0; at + 2 <= numbers.size();) {
    Position& position = positions.emplace_back();
    position.turn = count_up_to(numbers[at], rules.seats - 1);
    const std::size_t size =
        count_up_to(numbers[at + 1], std::min(rules.moves.size(), numbers.size() - at - 2));
    for (at += 2; position.legal.size() < size; ++at)
      position.legal.push_back(static_cast<Move>(count_up_to(numbers[at], rules.moves.size() - 1)));
  }
  return positions;
}

}  // namespace

RulesFailed failure(const Description& rules, const std::string& call, std::size_t line,
                    std::size_t move, const Message& what) {
  if (const auto begins = rules.lines.find(call); line == 0 && begins != rules.lines.end())
    line = begins->second;
  if (rules.name.empty())
    return {line == 0 ? what : msg("line {line}: {finding}", line, what), line};
  if (call.empty()) return {msg("the rules {name} failed: {problem}", rules.name, what), line};
  return {
      move == 0
          ? msg("the rules {name} failed at the start, in {function}() at line {line}: {problem}",
                rules.name, call, line, what)
          : msg("the rules {name} failed at move {move}, in {function}() at line {line}: {problem}",
                rules.name, move, call, line, what),
      line};
}

template <typename Read>
auto Answer::reading(const std::string& call, const Read& read) const {
  try {
    return read();
  } catch (const RulesFailed&) {
    throw;
  } catch (const BadData& bad) {
    throw failure(*rules_, call, 0, made_,
                  rules_->name.empty() ? bad.message : what_is_due_from(call));
  }
}

Answer::Answer(std::string_view text, const Description& rules, std::size_t made)
    : rules_(&rules), made_(made) {
  reading("", [&] {
    const auto json = document_.emplace(text).root().fields_among_others({"failed"}).find("failed");
    if (!json) return;
    const Fields failed = json->fields({"kind", "call", "played", "line", "text"});
    const auto number = [&](const char* key) {
      return failed.find(key) ? count_up_to(failed[key], INT32_MAX) : 0;
    };
    const std::string call = failed.find("call") ? printable(failed["call"].text()) : "";
    Message what = what_went_wrong(failed, call);
    if (rules.name.empty() && failed["kind"].text() == "error") {
      what =
          msg("{problem}. Rules are one file of plain JavaScript, with `export default` and no "
              "imports; bundle TypeScript or several files first",
              what);
    }
    throw failure(rules, call, number("line"), made + number("played"), what);
  });
}

Description Answer::description() const {
  return reading("",
                 [&] { return read_description(document_->root().fields({"rules"})["rules"]); });
}

Advance Answer::advance(std::size_t moves, std::size_t words, bool has_more) const {
  return reading("score", [&] {
    const Fields fields = document_->root().fields({"played", "drawn", "positions", "result"});
    Advance made{count_up_to(fields["played"], moves), count_up_to(fields["drawn"], words),
                 read_positions(fields["positions"], *rules_)};
    if (has_more && made.played == moves) {
      made.scores.resize(rules_->seats);
      made.won.resize(rules_->seats);
    } else {
      const Fields result = fields["result"].fields({"scores", "won"});
      for (const Json& score : result["scores"].items()) made.scores.push_back(score.score());
      for (const Json& won : result["won"].items()) made.won.push_back(won.boolean());
    }
    const auto is_too_large = [](Score score) {
      return score > kLargestScore || score < -kLargestScore;
    };
    const auto is_over = [](const Position& position) { return position.legal.empty(); };
    if (made.positions.size() != 1 + (rules_->seats > 1 ? made.played : 0) ||
        std::any_of(made.positions.begin(), made.positions.end() - 1, is_over) ||
        made.scores.size() != rules_->seats || made.won.size() != rules_->seats ||
        std::ranges::any_of(made.scores, is_too_large))
      throw BadData(reason::kMalformed, {});
    return made;
  });
}

Table Answer::view() const {
  return reading("view", [&] {
    const Fields fields = document_->root().fields({"view"})["view"].fields({"grid", "facts"});
    Table table{.grid = read_grid(fields["grid"])};
    const auto facts = fields["facts"].members();
    if (facts.size() > kMostFacts) throw BadData(reason::kMalformed, {});
    for (const auto& [name, value] : facts)
      table.facts[without_unprintable(name.substr(0, 100))] = shown_text(value, 200);
    return table;
  });
}

}  // namespace playproof::script
