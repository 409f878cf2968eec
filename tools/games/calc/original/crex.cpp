// The XML of Java's XMLEncoder, which leaves out every field that has its default value.
#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "common/text.hpp"
#include "tools/games/calc/original/saved_game.hpp"

namespace playproof::original {
namespace {

using pugi::xml_node;

constexpr std::ptrdiff_t kMostTags = 200'000;

class Crex final : pugi::xml_tree_walker {
 public:
  explicit Crex(std::string_view file) {
    if (std::ranges::count(file, '<') + std::ranges::count(file, '=') > kMostTags) {
      throw BadData(reason::kPastLimit,
                    msg("it has more than {limit} tags and attributes", kMostTags));
    }
    const pugi::xml_parse_result parsed =
        document_.load_buffer(file.data(), file.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      const auto line =
          std::ranges::count(file.substr(0, static_cast<std::size_t>(parsed.offset)), '\n') + 1;
      refuse(msg("its XML is broken or cut short at line {line}", line));
    }
    document_.traverse(*this);
  }

  SavedGame game() const {
    const xml_node replay =
        document_.child("java").find_child_by_attribute("object", "class", "replay.Replay");
    if (!replay) refuse(msg("it holds no replay"));
    SavedGame game;
    for (const xml_node seat : items(replay, "first_blocks")) {
      game.seats.push_back({value(seat, "name").child_value(), value(seat, "ai").text().as_bool(),
                            cards(seat, "owns")});
      if (game.seats.size() > 4) refuse(msg("it has more than four seats"));
    }
    game.deck = cards(replay, "first_deck");
    for (const xml_node move : items(replay, "controls")) {
      if (game.moves.size() > 1000) refuse(msg("it has more moves than a game can have"));
      game.moves.push_back({number(move, "turn", 0), number(move, "control_type", 0) != 0,
                            number(move, "target", 0), number(move, "card_index", 0),
                            card(value(move, "card"))});
    }
    return game;
  }

 private:
  bool for_each(xml_node& node) override {
    if (const auto id = node.attribute("id")) by_id_.emplace(id.value(), node);
    return true;
  }

  xml_node resolved(xml_node node) const {
    if (!node.attribute("idref")) return node;
    const auto found = by_id_.find(node.attribute("idref").value());
    if (found == by_id_.end())
      refuse(
          msg("it refers to {id}, which is not there", in_quotes(node.attribute("idref").value())));
    return found->second;
  }

  xml_node value(xml_node object, const char* field) const {
    return resolved(object.find_child_by_attribute("void", "property", field).first_child());
  }

  std::int64_t number(xml_node object, const char* field, std::int64_t if_absent) const {
    const xml_node node = value(object, field);
    const auto parsed = node.empty() ? if_absent : parse_score(trim(node.child_value()));
    if (!parsed || *parsed < INT32_MIN || *parsed > INT32_MAX)
      refuse(msg("a \"{field}\" in it is not a number", field));
    return static_cast<std::int64_t>(*parsed);
  }

  // An array's items, or what was added to a list.
  std::vector<xml_node> items(xml_node object, const char* field) const {
    const xml_node property = object.find_child_by_attribute("void", "property", field);
    const xml_node first = resolved(property.first_child());
    std::vector<xml_node> found;
    for (const xml_node item :
         (std::string_view(first.name()) == "void" ? property : first).children("void")) {
      if (item.attribute("index").as_ullong(found.size()) != found.size())
        refuse(msg("\"{field}\" has a gap", field));
      found.push_back(resolved(item.first_child()));
    }
    return found;
  }

  Card card(xml_node object) const {
    std::string_view sign = value(object, "op").child_value();
    return card_of(sign.empty() ? 0 : take_code_point(sign), number(object, "num", 1));
  }

  std::vector<Card> cards(xml_node object, const char* field) const {
    std::vector<Card> found;
    for (const xml_node item : items(object, field)) {
      if (found.size() > 133) refuse(msg("it has more cards than the pack"));
      found.push_back(card(item));
    }
    return found;
  }

  pugi::xml_document document_;
  std::map<std::string_view, xml_node> by_id_;
};

}  // namespace

SavedGame read_crex(std::string_view file) {
  return Crex(file).game();
}

}  // namespace playproof::original
