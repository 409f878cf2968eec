// Any one change to any spelling of a record must show.
#include <nlohmann/json.hpp>

#include "libverify/record/canonical.hpp"
#include "libverify/verifier/examine.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

std::vector<Record> honest_records() {
  const SecretKey key = key_of(1);
  Header shared = certified(0, key);
  shared.deal = SharedDeal{"오늘의 도전"};
  Header chosen =
      listed("calc-original-1", 2, {"x9"}, {{"ai_seats", std::vector<std::int64_t>{2}}});
  chosen.player_key = key.public_key();
  return {certified_game(true, key), play_and_seal(shared, key), play_and_seal(chosen, key)};
}

Report check_text(const std::string& text) {
  return verify(text, builtin_games());
}

TEST(Tampering, NoChangedByteOfARecordIsValidOrBlamesItsSigner) {
  for (const Record& record : honest_records()) {
    const Bytes bytes = encode(record);
    ASSERT_EQ(decode(bytes), record);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      for (const int flip : {1, 2, 4, 8, 16, 32, 64, 128, 255}) {
        Bytes changed = bytes;
        changed[at] = static_cast<std::uint8_t>(changed[at] ^ flip);
        const Report report =
            catching_bad_data([&] { return verify(decode(changed), builtin_games()); });
        ASSERT_TRUE(report.verdict != Verdict::kValid && !report.attributed && !report.at_fault)
            << "byte " << at << " ^ " << flip;
      }
    }
  }
}

TEST(Tampering, ASecondBinarySpellingIsRefused) {
  const Bytes bytes = encode(honest_records()[0]);
  Bytes padded_number = bytes;
  padded_number[0] |= 0x80;
  padded_number.insert(padded_number.begin() + 1, 0);
  Bytes trailing = bytes;
  trailing.push_back(0);
  EXPECT_THROW(decode(padded_number), BadData);
  EXPECT_THROW(decode(trailing), BadData);
}

std::vector<json> other_values(const json& value) {
  std::vector<json> others{nullptr, json::array(), "draw", "+1@1", "x9", "0", 2, false, true};
  if (value.is_number()) others.emplace_back(value.get<int>() - 1);
  if (value.is_string()) {
    const std::string text = value;
    others.emplace_back(text + " ");
    others.emplace_back("0" + text);
    others.emplace_back(text + "\u11A7");
    for (std::size_t at = 0; at < text.size() && text.size() > 5; ++at) {
      if ((text[at] & 0x80) != 0) continue;
      for (const int flip : {1, 32}) {
        std::string changed = text;
        changed[at] = static_cast<char>(changed[at] ^ flip);
        others.emplace_back(changed);
      }
    }
  }
  std::erase(others, value);
  return others;
}

TEST(Tampering, NoChangedOrRemovedValueOfAReplayFileIsValid) {
  for (const Record& record : honest_records()) {
    json file = json::parse(file_of(record));
    const json leaves = file.flatten();
    ASSERT_GT(leaves.size(), 50U);
    for (const auto& [path, value] : leaves.items()) {
      const json::json_pointer pointer(path);
      for (const json& other : other_values(value)) {
        file[pointer] = other;
        const Report report = check_text(file.dump());
        ASSERT_TRUE(report.verdict != Verdict::kValid && !report.at_fault)
            << path << " = " << other;
      }
      file[pointer] = value;
      const json without = file.patch({{{"op", "remove"}, {"path", path}}});
      ASSERT_NE(check_text(without.dump()).verdict, Verdict::kValid) << path << " removed";
    }
  }
}

TEST(Tampering, LayoutChangesNothingButUnknownAndRepeatedKeysAreRefused) {
  const std::string text = file_of(honest_records()[0]);
  const json sorted = json::parse(text);
  for (const std::string& same :
       {sorted.dump(), sorted.dump(8, ' ', true), "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"),
        replaced(text, "민지", "\u1106\u1175\u11AB\u110C\u1175")}) {
    EXPECT_EQ(verdict_of(check_text(same)), "valid ok");
  }
  for (const char* key :
       {"\"rules\"", "\"name\"", "\"nonce\"", "\"scores\"", "\"by\"", "\"player\":"}) {
    const Report unknown = check_text(replaced(text, key, cat("\"note\":1,", key)));
    EXPECT_EQ(verdict_of(unknown), "damaged malformed") << key;
    EXPECT_THAT(unknown.message, HasSubstr("unknown key \"note\""));
  }
  EXPECT_THAT(check_text(replaced(text, "\"rules\"", "\"rules\":\"calc-1\",\"rules\"")).message,
              HasSubstr("twice"));
  EXPECT_THAT(check_text(replaced(text, "\"name\"", "\"name\":\"X\",\"name\"")).message,
              HasSubstr("twice"));
}

TEST(Tampering, EveryChangedCharacterOfAPayloadIsDamage) {
  const std::string code = code_of(honest_records()[0]);
  for (std::size_t at = code.rfind('-') + 1; at < code.size(); ++at) {
    for (const char other : std::string_view("0123456789ABCDEFGHJKMNPQRSTVWXYZ")) {
      if (other == code[at]) continue;
      std::string changed = code;
      changed[at] = other;
      ASSERT_EQ(verdict_of(check_text(changed)), "damaged garbled") << at << other;
    }
  }
}

TEST(Tampering, ACodeCutAnywhereIsDamage) {
  const std::string code = code_of(honest_records()[0]);
  for (std::size_t length = 3; length < code.size(); ++length) {
    ASSERT_EQ(verdict_of(check_text(code.substr(0, length))), "damaged cut-off") << length;
  }
}

}  // namespace
}  // namespace playproof::test
