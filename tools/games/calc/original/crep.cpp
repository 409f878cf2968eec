#include <span>

#include "tools/games/calc/original/java_stream.hpp"
#include "tools/games/calc/original/saved_game.hpp"

namespace playproof::original {
namespace {

const JavaThing& present(JavaValue value) {
  if (value.thing == nullptr) refuse(msg("a part of the game is missing"));
  return *value.thing;
}

// Of an array or a java.util.Vector.
std::span<const JavaValue> items(JavaValue list) {
  const JavaThing& thing = present(list);
  std::span<const JavaValue> values = thing.values;
  if (thing.type != nullptr) {
    values = present(thing.field("elementData")).values;
    const auto count = static_cast<std::uint64_t>(thing.field("elementCount").number);
    if (count < values.size()) values = values.first(static_cast<std::size_t>(count));
  }
  if (values.size() > 1000) refuse(msg("a list in it is longer than a game can make"));
  return values;
}

Card card(JavaValue value) {
  return card_of(static_cast<char32_t>(present(value).field("op").number),
                 present(value).field("num").number);
}

std::vector<Card> cards(JavaValue list) {
  std::vector<Card> found;
  for (const JavaValue item : items(list)) found.push_back(card(item));
  return found;
}

Score big_integer(const JavaThing& number) {
  const std::string_view magnitude = present(number.field("magnitude")).text;
  if (magnitude.size() > 15) refuse(msg("a score in it is larger than a game can make"));
  Score value = 0;
  for (const char byte : magnitude) value = value << 8 | static_cast<unsigned char>(byte);
  return number.field("signum").number < 0 ? -value : value;
}

}  // namespace

SavedGame read_crep(std::string_view file) {
  const JavaStream stream(file);
  const JavaThing* replay = stream.root();
  if (replay == nullptr || replay->type == nullptr || replay->type->text != "replay.Replay")
    refuse(msg("it holds no replay"));
  SavedGame game;
  for (const JavaValue item : items(replay->field("first_blocks"))) {
    if (game.seats.size() == 4) refuse(msg("it has more than four seats"));
    const JavaThing& seat = present(item);
    const JavaThing* name = seat.field("name").thing;
    game.seats.push_back({name != nullptr ? from_java_text(name->text) : "",
                          seat.field("ai").number != 0, cards(seat.field("owns"))});
  }
  game.deck = cards(replay->field("first_deck"));
  for (const JavaValue item : items(replay->field("controls"))) {
    const JavaThing& move = present(item);
    game.moves.push_back({move.field("turn").number, move.field("control_type").number != 0,
                          move.field("target").number, move.field("card_index").number,
                          card(move.field("card"))});
  }
  for (const JavaValue score : items(replay->field("points")))
    game.scores.push_back(big_integer(present(score)));
  return game;
}

}  // namespace playproof::original
