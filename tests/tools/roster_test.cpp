// Rosters and lists of members, as people type them and as spreadsheets and forms save them.
#include "tools/kit/scan/roster.hpp"

#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

class Rosters : public ::testing::Test {
 protected:
  // The names in order, each with a star if it has a key; or the error. Sets `warnings`.
  std::string names_in(std::string text,
                       RosterUse use = {.to_be_signed = true, .keys_optional = true}) {
    for (const int number : {1, 2})
      text = replaced(text, cat("KEY", number), key_of(number).public_key().text());
    try {
      RosterFile file = parse_roster(text, "list", use);
      warnings = join(file.warnings, "\n", [](const Message& each) { return each.english(); });
      for (const auto& [key, name] : file.roster) file.without_key.push_back(name + '*');
      std::ranges::sort(file.without_key);
      return join(file.without_key, "|");
    } catch (const Mistake& mistake) {
      return mistake.what();
    }
  }

  std::string warnings;
};

TEST_F(Rosters, TitlesHeadersAndUnusedRowsAreNoMembers) {
  for (const char* text :
       {"Sample A\rSample B\r\nSample A # again\n", "Nickname\nSample A\nSample B",
        "Username\nSample A\nSample B", "겨울 리그 명단\n\n이름\nSample A\nSample B",
        "카페 닉네임\nSample A\nSample B", "\"What is your name?\"\n\"Sample A\"\n\"Sample B\"",
        "Members:\nSample A\nSample B", "Name,\nSample A,\nSample B,",
        "Player names,,\n,,\nNo,Name,Email\n1,Sample A,a@example.org\n2,Sample B,\n3,,\n4",
        "Player,,Payment\nNo,Name,Fee\n,,$\n1,Sample A,2\n2,Sample B,3\nTotal,,5",
        "Name,Fee\nSample A,2\nName,Fee\nSample B,3\nTotal,5",
        "# ,Name ,Paid \n1,Sample A,TRUE\n2,Sample B,FALSE\n3,,FALSE",
        "Forum name,Town\nSample A,Seoul\nSample B,Busan", "1,Sample A\n2,Sample B\n3,",
        "a@example.org\tSample A\nb@example.org\tSample B"}) {
    EXPECT_EQ(names_in(text), "Sample A|Sample B") << text;
  }
  EXPECT_EQ(names_in("Nick\nPlayer One\n1004\n@sample"), "1004|@sample|Nick|Player One");
  EXPECT_EQ(names_in("NAME PUBLIC-KEY\nSample A KEY1\nSample B"), "Sample A*|Sample B");
  EXPECT_EQ(names_in("No,Name,Key\n1,Sample A,KEY1\n2,,", {}), "Sample A*");
  EXPECT_EQ(names_in("Spieler,Key\nSample A,KEY1", {}), "Sample A*");
  EXPECT_THAT(names_in("Joined,Key\n2026-12-20,KEY1", {}), HasSubstr("no column is titled"));
}

TEST_F(Rosters, OneSeparatorServesTheWholeFile) {
  EXPECT_EQ(names_in("Name;Fee\nSample A;2,50\nSample, B;5"), "Sample A|Sample, B");
  EXPECT_EQ(names_in("Sample A;2,50\nSample B;3,50"), "Sample A|Sample B");
  EXPECT_EQ(names_in("Name,Days\nSample A,Mon;Tue\nSample B,Tue;Wed"), "Sample A|Sample B");
  EXPECT_EQ(names_in("Name,\tKey\nSample A,\tKEY1"), "Sample A*");
  EXPECT_EQ(names_in("\"Sample, A\"\nSample B"), "Sample B|Sample, A");
}

TEST_F(Rosters, AKeyMayBeTypedAfterAnyName) {
  for (const char* text :
       {"Name,Email\nSample A KEY1,a@example.org\nSample B,b@example.org",
        "No,Name,Key\n1,Sample B,\nSample A KEY1", "Sample A,KEY1 # one, two\nSample B"}) {
    EXPECT_EQ(names_in(text), "Sample A*|Sample B") << text;
  }
  EXPECT_EQ(names_in("Sample A KEY1\nSample B\tKEY2", {}), "Sample A*|Sample B*");
}

TEST_F(Rosters, ANicknameBeatsAnAccountAndAnAddressMustBeAskedFor) {
  for (const char* text :
       {"타임스탬프,사용자 이름,카페 닉네임\n2026/12/20 오후 9:01,a@example.org,Sample A",
        "Username,Nickname\nsample_a,Sample A",
        "Your real name (kept private),Forum handle\nOne Two,Sample A",
        "Timestamp,Username,What is your name?\n2026-12-20,a@example.org,Sample A",
        "Name,Nickname,Public name\nOne,Two,Sample A"}) {
    EXPECT_EQ(names_in(text), "Sample A") << text;
  }
  for (const char* titles : {"Real name,Forum name", "Real name,Handle", "Full name,Username",
                             "이름,닉넴", "성명,아이디"})
    EXPECT_THAT(names_in(cat(titles, "\nOne Two,Sample A")), HasSubstr("could both be the name"))
        << titles;
  for (const RosterUse use : {RosterUse{}, RosterUse{.keys_optional = true}}) {
    for (const char* text : {"a@example.org KEY1", "Name,Key\nSample A <a@example.org>,KEY1",
                             "1,a@example.org,KEY1", "Username,Team,Key\na@example.org,Red,KEY1"})
      EXPECT_THAT(names_in(text, use), HasSubstr("is a mail address")) << text;
    EXPECT_EQ(names_in("Public name\na@example.org KEY1", use), "a@example.org*");
  }
}

TEST_F(Rosters, TwoReadingsAreRefusedAndBothAreNamed) {
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"이름,닉네임\n샘플,Sample A", R"(list:1: the columns "이름" and "닉네임")"},
           {"Team name,Player\nRed,Sample A", R"(list:1: the columns "Team name" and "Player")"},
           {"Sample A,Seoul\nSample B,Busan", R"(such as those of "Sample A" and "Seoul")"},
           {"Sample A\nSample, B", R"(list:2: the name could be "Sample" or "Sample, B")"},
           {"Name,Key\nSample, B,KEY1", R"(list:2: the name could be "Sample" or "Sample, B")"},
           {"Winter league\nSample A", R"(list:1: "Winter league" could be a title or a member)"},
           {"Sample A\nPlayer\nSample B", R"(list:2: "Player" could be a title or a member)"},
           {"Sample A,Red\nNo Name,Blue\nSample B,Red", "several columns could be the name"},
           {"December\n\nSample A\nSample B", R"("December" could be a title)"},
           {"December,\nSample A,1\nSample B,2", R"("December" could be a title)"},
           {"Email,Team\na@example.org,Red", "list:1: no column is titled as the names"},
           {"Name,Email\n,a@example.org", "list:2: it has no name"},
           {"Name,Fee\n\"Sample A,1\nSample B,2", "list:2: a cell does not end"}}) {
    EXPECT_THAT(names_in(text), HasSubstr(expected)) << text;
  }
  EXPECT_EQ(names_in("Public name\nPlayer\nWinter league"), "Player|Winter league");
  EXPECT_EQ(names_in("Name,Nickname,Key\nSample A,Ace,KEY1", {}), "Sample A*");
  EXPECT_THAT(warnings, HasSubstr("could both be the name"));
}

TEST_F(Rosters, OnlyNamesAndTheirTitlesMustBeUtf8) {
  EXPECT_EQ(names_in("# caf\xE9\nName,Note\nSample A,caf\xE9"), "Sample A");
  EXPECT_THAT(names_in("Sample A\nRen\xE9"), HasSubstr("list:2: this line is not in UTF-8"));
  // The second title is the Korean for "nickname", in CP949.
  EXPECT_THAT(names_in("Username,\xB4\xD0\xB3\xD7\xC0\xD3\nsample_a,Sample A"),
              HasSubstr("list:1: this line is not in UTF-8"));
}

using SeasonRoster = SeasonProcess;

TEST_F(SeasonRoster, OneThatCannotBeReadStopsOnlyASeasonThatHasNotBegun) {
  ok("iconv -t CP949 <members.txt >other && mv other members.txt");
  const Ran refused = run(cat("timeout 20 ", kSeasonRun));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, ::testing::AllOf(HasSubstr("members.txt:1"), HasSubstr("--encoding")));
  start_server("--encoding cp949");
  wait_for_news("Week 1 is open");
  stop_server();
  start_server();
  wait_for_news("goes on with the members that it has");
  EXPECT_EQ(Member(1).join(web), "");
  EXPECT_EQ(ok("playproof season invite winter --json").column("name"), "Sample B");
  EXPECT_THAT(read("winter/" + log_name(1)), HasSubstr("샘플 A"));
}

}  // namespace
}  // namespace playproof::test
