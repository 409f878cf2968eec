// What players, referees and bots send.
#include "common/text.hpp"
#include "engine/calc/search.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/games.hpp"
#include "tools/kit/host/bot_protocol.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof::fuzz {
namespace {

using Seeds = std::vector<std::string>;

std::unique_ptr<Look> make_look(const Header& header) {
  static const Voice english;
  return catalogue().make_look(header, english);
}

void fuzz_from_player(std::string_view input) {
  const auto message = accepted([&] { return wire::read_from_player(input, test::rules()); });
  if (!message) return;
  const std::string line = wire::write(*message, test::rules());
  require(wire::write(wire::read_from_player(line, test::rules()), test::rules()) == line);
}

Seeds player_seeds() {
  Seeds seeds;
  for (const wire::FromPlayer& message : std::vector<wire::FromPlayer>{
           wire::Join{test::key_of(1).public_key(), "민지", {}, 3}, wire::Accept{}, wire::Ready{},
           wire::Play{5}, wire::Ticks{{0, 0, 5}, {}, true}}) {
    seeds.push_back(wire::write(message, test::rules()));
  }
  return seeds;
}

// A referee's table goes on to the screen and to a bot, which must cope with any.
void use_table(const Table& table, const Header& header) {
  const auto look = make_look(header);
  accepted<std::out_of_range>([&] {
    const auto view = look->rules().view_of(table, 0);
    Random random(Seed{}, Random::Purpose::kBot, 0);
    require(std::ranges::binary_search(legal_moves(*view),
                                       look->rules().bots[0].choose(*view, random)));
    test::usual_bot(look->rules()).choose(*view, random);
    if (const auto* seat = dynamic_cast<const calc::SeatView*>(view.get()))
      require(std::ranges::binary_search(legal_moves(*view), calc::best_of(*seat, random, 100)));
    return cat(look->hint(*view), look->news(table), join(look->table_lines(table), ""));
  });
}

void fuzz_from_referee(std::string_view input) {
  for (const Record& record : std::span(honest_records()).first(2)) {
    const Rules& rules = catalogue().rules_of(record.header);
    const auto message =
        accepted([&] { return wire::read_from_referee(input, rules, builtin_games()); });
    if (!message) continue;
    const std::string line = wire::write(*message, rules);
    require(wire::write(wire::read_from_referee(line, rules, builtin_games()), rules) == line);
    if (const auto* turn = std::get_if<wire::Turn>(&*message)) use_table(turn->view, record.header);
  }
}

Seeds referee_seeds() {
  Seeds seeds;
  for (const Record& record : honest_records()) {
    Match match(catalogue().rules_of(record.header), record.header, record.ending->secret);
    for (const Move move : std::span(record.moves).first(6)) {
      match.play(move);
      seeds.push_back(
          wire::write(wire::Turn{{{0, move}}, match.game().table(0), {}, {move}}, match.rules()));
    }
    for (const wire::FromReferee& message : std::vector<wire::FromReferee>{
             wire::Hello{}, wire::Offer{1, {}, "A"}, wire::End{record},
             wire::Refused{"busy", "later"}, wire::Run{}, wire::Taken{60}}) {
      seeds.push_back(wire::write(message, match.rules()));
    }
  }
  return seeds;
}

// A program's answer, and the same as a person might type it.
void fuzz_answer(std::string_view input) {
  for (const Record& record : std::span(honest_records()).first(2)) {
    Match match(catalogue().rules_of(record.header), record.header);
    accepted<std::invalid_argument>(
        [&] { return match.rules().moves[make_look(record.header)->parse_move(input)]; });
    const auto move =
        accepted<Forfeit>([&] { return parse_answer(input, match.rules(), match.view()); });
    if (move) require(match.rules().moves[*move] == trim(without_bom(input)) && match.play(*move));
  }
}

const bool messages_added =
    add_target({"from-player", fuzz_from_player, player_seeds}) &&
    add_target({"from-referee", fuzz_from_referee, referee_seeds}) &&
    add_target({"bot-answer", fuzz_answer, [] { return Seeds{"draw\r", "x5@2", "bet10", "hit"}; }});

}  // namespace
}  // namespace playproof::fuzz
