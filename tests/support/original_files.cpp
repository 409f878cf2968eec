#include "tests/support/original_files.hpp"

#include "engine/calc/cards.hpp"
#include "tests/support/games.hpp"

namespace playproof::test {
namespace {

using original::SavedGame;
using original::SavedMove;
using original::SavedSeat;

std::string property(std::string_view name, const std::string& content) {
  return cat("<void property=\"", name, "\">", content, "</void>\n");
}

std::string xml_number(std::string_view name, std::int64_t value, std::int64_t left_out) {
  return value == left_out ? "" : property(name, cat("<int>", value, "</int>"));
}

std::string xml_card(Card card) {
  constexpr std::array kSigns{"+", "-", "×", "§"};
  return cat("<object>", xml_number("num", calc::number_of(card), 1),
             property("op", cat("<char>", kSigns.at(card / 11), "</char>")), "</object>");
}

template <typename Items, typename Spell>
std::string xml_array(std::string_view name, const Items& items, const Spell& spell) {
  int index = 0;
  const auto item = [&](const auto& each) {
    return cat("<void index=\"", index++, "\">", spell(each), "</void>");
  };
  return property(name, cat("<array>", join(items, "", item), "</array>"));
}

std::string big_endian(std::uint64_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
  return bytes;
}

std::string java_text(std::string_view text) {
  return cat(big_endian(text.size(), 2), text);
}

// Each field is its type's letter and its name. No class is referred to twice.
std::string java_class(std::string_view name, const std::vector<std::string>& fields) {
  const auto field = [](const std::string& each) {
    return cat(each[0], java_text(each.substr(1)), each[0] == 'L' ? "p" : "");
  };
  return cat('r', java_text(name), big_endian(0, 8), '\2', big_endian(fields.size(), 2),
             join(fields, "", field), "xp");
}

std::string java_card(Card card) {
  constexpr std::array kSigns{u'+', u'-', u'*', u'§'};
  return cat('s', java_class("C", {"Inum", "Cop"}), big_endian(calc::number_of(card), 4),
             big_endian(kSigns.at(card / 11), 2));
}

template <typename Items, typename Spell>
std::string java_array(const Items& items, const Spell& spell) {
  return cat('u', java_class("[L", {}), big_endian(items.size(), 4), join(items, "", spell));
}

}  // namespace

SavedGame original_game(bool with_person) {
  const Options options{
      {"ai_seats", with_person ? std::vector<std::int64_t>{1} : std::vector<std::int64_t>{1, 2}}};
  Match match(rules("calc-original-1"), listed("calc-original-1", 2, {""}, options));
  const std::vector<Card> deck = std::get<ListedDeal>(match.header().deal).decks[0];
  SavedGame game{{{"샘플 A", true, {deck.begin(), deck.begin() + 10}},
                  {"", !with_person, {deck.begin() + 10, deck.begin() + 20}}},
                 {deck.begin() + 20, deck.end()}};
  // In pack order every card dealt is a +, so each seat can lay its whole hand on its own pile.
  for (std::size_t turn = 0; !match.game().over(); ++turn) {
    const auto seat = static_cast<std::int64_t>(turn % 2);
    const Card card = game.seats[seat].hand[turn / 2];
    match.play(calc::lay(card, seat));
    if (!with_person || turn != 1) game.moves.push_back({seat, true, seat, 0, card});
  }
  game.scores = match.scores();
  return game;
}

std::string crex_of(const SavedGame& game) {
  const auto seat = [](const SavedSeat& each) {
    const auto added = [](Card card) {
      return cat("<void method=\"add\">", xml_card(card), "</void>");
    };
    return cat("<object>", each.ai ? property("ai", "<boolean>true</boolean>") : "",
               property("name", cat("<string>", each.name, "</string>")),
               property("owns", join(each.hand, "", added)), "</object>");
  };
  const auto move = [](const SavedMove& each) {
    return cat("<object>", property("card", xml_card(each.card)),
               xml_number("control_type", each.is_lay ? 1 : 0, 0),
               xml_number("card_index", each.place_in_hand, 0),
               xml_number("target", each.target, 0), xml_number("turn", each.seat, 0), "</object>");
  };
  return cat(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<java class=\"java.beans.XMLDecoder\"><object "
      "class=\"replay.Replay\">",
      xml_array("controls", game.moves, move), xml_array("first_blocks", game.seats, seat),
      xml_array("first_deck", game.deck, xml_card), "</object></java>\n");
}

std::string crep_of(const SavedGame& game) {
  const auto seat = [](const SavedSeat& each) {
    return cat('s', java_class("B", {"Zai", "Lname", "Lowns"}), big_endian(each.ai ? 1 : 0, 1), 't',
               java_text(each.name), 's', java_class("V", {"IelementCount", "LelementData"}),
               big_endian(each.hand.size(), 4), java_array(each.hand, java_card));
  };
  const auto move = [](const SavedMove& each) {
    return cat('s', java_class("M", {"Icard_index", "Bcontrol_type", "Itarget", "Iturn", "Lcard"}),
               big_endian(each.place_in_hand, 4), big_endian(each.is_lay ? 1 : 0, 1),
               big_endian(each.target, 4), big_endian(each.seat, 4), java_card(each.card));
  };
  const auto score = [](Score value) {
    return cat('s', java_class("N", {"Isignum", "Lmagnitude"}), big_endian(value < 0 ? -1 : 1, 4),
               'u', java_class("[B", {}), big_endian(8, 4),
               big_endian(static_cast<std::uint64_t>(value < 0 ? -value : value), 8));
  };
  return cat(big_endian(0xACED0005, 4), 's',
             java_class("replay.Replay", {"Lcontrols", "Lfirst_blocks", "Lfirst_deck", "Lpoints"}),
             java_array(game.moves, move), java_array(game.seats, seat),
             java_array(game.deck, java_card), java_array(game.scores, score));
}

}  // namespace playproof::test
