#include "common/message.hpp"

#include <gtest/gtest.h>

#include <map>

namespace playproof::test {
namespace {

// Of a language with one form for every count.
Voice voice_with(std::map<std::string_view, std::string_view> patterns) {
  return Voice("sample",
               [patterns = std::move(patterns)](std::string_view english, auto /*count*/) {
                 const auto found = patterns.find(english);
                 return found == patterns.end() ? std::nullopt : std::optional(found->second);
               });
}

Message cards_of(std::uint64_t cards) {
  return plural("{name} has one card", "{name} has {count} cards", cards, "Ada");
}

TEST(Messages, ATranslationMayReorderAndRepeatTheArguments) {
  const Message message = msg("{name} lays {card} on pile {pile}", "Ada", "x5", 2);
  const Voice voice =
      voice_with({{"{name} lays {card} on pile {pile}", "{pile}번에 {card}: {name}, {name}"}});
  EXPECT_EQ(voice.say(message), "2번에 x5: Ada, Ada");
  EXPECT_EQ(message.english(), "Ada lays x5 on pile 2");
}

TEST(Messages, AnInnerMessageIsTranslatedAndTheRestStaysEnglish) {
  const Message message = msg("{program} stopped: {why}", msg("the disk is full"));
  EXPECT_EQ(voice_with({{"the disk is full", "디스크가 찼습니다"}}).say(message),
            "sample stopped: 디스크가 찼습니다");
}

TEST(Messages, AnArgumentIsNeverTakenForAPattern) {
  EXPECT_EQ(voice_with({{"Ada", "wrong"}}).say("{one} and {other}", "{other}", "Ada"),
            "{other} and Ada");
}

TEST(Messages, TheCountPicksTheEnglishForm) {
  EXPECT_EQ(cards_of(0).english(), "Ada has 0 cards");
  EXPECT_EQ(cards_of(1).english(), "Ada has one card");
  EXPECT_EQ(cards_of(2).english(), "Ada has 2 cards");
}

TEST(Messages, ATranslationPicksItsOwnFormByTheCount) {
  const Voice voice("sample", [](std::string_view english, std::optional<std::uint64_t> count) {
    EXPECT_EQ(english, "{name} has one card");
    return std::optional<std::string_view>(count.value() % 10 == 1 ? "{count} карта: {name}"
                                                                   : "{count} карт: {name}");
  });
  EXPECT_EQ(voice.say(cards_of(21)), "21 карта: Ada");
  EXPECT_EQ(voice.say(cards_of(5)), "5 карт: Ada");
}

TEST(Messages, AnErrorIsEnglishAndKeepsItsMessage) {
  const Mistake mistake(msg("no file {name}", "a.json"));
  EXPECT_STREQ(mistake.what(), "no file a.json");
  EXPECT_EQ(voice_with({{"no file {name}", "{name} 없음"}}).say(message_of(mistake)),
            "a.json 없음");
}

}  // namespace
}  // namespace playproof::test
