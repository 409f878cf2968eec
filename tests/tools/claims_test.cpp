// That a report says no more than it proves, and marks nobody wrongly.
#include <nlohmann/json.hpp>

#include "libverify/record/canonical.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/report/game_list.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof::test {
namespace {

using ::testing::ContainsRegex;

class Claims : public Sandbox {
 protected:
  Claims() {
    write("ref.pub", organiser.key.public_key().text());
    write("logged.json", file_of(game(1)));
    write("later.json", file_of(game(2)));
    write("open", text_of(open_log));
    write("log", text_of(organiser.closed(open_log)));
  }

  Record game(std::uint64_t slot) const {
    return organiser.game(organiser.header(slot, player), organiser.secret(slot), &player);
  }
  std::string start_line(std::uint64_t slot) const {
    return line_of(organiser.start(organiser.header(slot, player), player));
  }
  Record stopped(std::uint64_t slot, Ending::Kind kind, const std::string& cause) const {
    const Record start = organiser.start(organiser.header(slot, player), player);
    Match match(rules(), start.header, organiser.secret(slot));
    match.play_bots();
    Record record = match.stop(kind, cause, kNoon);
    record.move_signature = start.move_signature;
    return sealed(record, organiser.key);
  }
  Ran verify_in(const std::string& event, const std::string& more) const {
    return run(cat("playproof verify --referee ref.pub --event ", event, ' ', more));
  }
  static Record on_shared_deal(std::uint64_t key_number, const std::string& phrase,
                               const char* bot = "greedy-1") {
    Header header = certified(0, key_of(key_number), "calc-1", cat("Sample ", key_number));
    header.deal = SharedDeal{phrase};
    Match match(rules(), header);
    for (match.play_bots(); !match.game().over(); match.play_bots())
      match.play(match.ask(*rules().find_bot(bot)));
    return sealed(match.finish(kNoon), key_of(key_number));
  }

  const Organiser organiser{sample_manifest(true)};
  const SecretKey player = key_of(1);
  const Lines open_log{write_manifest(organiser.event.manifest()), start_line(1), line_of(game(1))};
};

TEST_F(Claims, AGameThatTheClosedLogLacksOrVoidsIsNotInIt) {
  const Ran ran = verify_in("log", "--json logged.json later.json");
  EXPECT_EQ(ran.column("verdict"), "valid untrusted");
  EXPECT_EQ(ran.column("reason"), "ok not-in-log");
  EXPECT_EQ(cat(ran.column("at_fault"), ' ', ran.column("note")), "- - - -");
  EXPECT_THAT(ran.column("message"), HasSubstr("referee's key signed both"));
  EXPECT_THAT(ran.object()["proves"].get<std::string>(),
              HasSubstr("Does not prove that it counts"));
  EXPECT_EQ(verify_in("log", "--json --rank logged.json later.json").column("source"),
            "logged.json");

  const Record voided = stopped(1, Ending::Kind::kVoided, "crash");
  write("voids", text_of(organiser.closed({open_log[0], open_log[1], line_of(voided)})));
  EXPECT_THAT(verify_in("voids", "logged.json").out, ContainsRegex("not-in-log.*game 1 as voided"));
  const Record abandoned = stopped(1, Ending::Kind::kAbandoned, "timeout");
  write("other", text_of(organiser.closed({open_log[0], open_log[1], line_of(abandoned)})));
  EXPECT_EQ(verify_in("other", "--json logged.json").column("reason"), "not-in-log");
}

TEST_F(Claims, ALogThatCannotSettleItLeavesTheVerdictAndAddsANote) {
  Lines cut = organiser.closed(open_log);
  cut.erase(cut.begin() + 1, cut.end() - 1);
  write("cut", text_of(cut));
  for (const auto& [event, words] :
       std::map<std::string, std::string>{{"open", "lacks this game so far"},
                                          {"cut", "log is invalid"},
                                          {to_hex(organiser.event.id()), "Only the event's ID"}}) {
    const Ran ran = verify_in(event, "--json later.json");
    EXPECT_EQ(ran.column("verdict"), "valid");
    EXPECT_THAT(ran.column("note"), HasSubstr(words));
    for (const char* flags : {"", "--rank", "--rank --json", "--csv /dev/stdout"})
      EXPECT_THAT(verify_in(event, cat("later.json ", flags)).out, HasSubstr(words)) << flags;
  }
  verify_in("log", "logged.json --html page.html");
  EXPECT_THAT(read("page.html"), HasSubstr("--event log"));
}

TEST_F(Claims, OnlyAClosingLineThatSignsTheseLinesProvesAnOmission) {
  Lines whole = open_log;
  whole.insert(whole.end(), {start_line(2), line_of(game(2))});
  Lines cut = organiser.closed(whole);
  cut.erase(cut.end() - 3, cut.end() - 1);
  const std::vector<Receipt> receipts{{"later", check(game(2))}};
  const Audit of_cut = audit_of(cut, receipts);
  EXPECT_EQ(findings_of(of_cut), "invalid: wrong-count@4 wrong-hash@4");
  EXPECT_FALSE(of_cut.at_fault);
  EXPECT_THAT(of_cut.receipts[0].message.english(), HasSubstr("blames nobody"));

  const Audit of_omission = audit_of(organiser.closed(open_log), receipts);
  EXPECT_EQ(findings_of(of_omission), "invalid: receipt-missing@4");
  EXPECT_EQ(of_omission.at_fault, organiser.key.public_key());
  EXPECT_THAT(
      run("playproof audit log --receipt later.json").out,
      HasSubstr("At fault the key that ends in " + key_ending(of_omission.at_fault->bytes)));
}

TEST_F(Claims, AGameStandsOnceWithAllItsPlaces) {
  const std::string code = code_of(certified_game(true, player));
  write("t.txt", cat(code, '\n', code_of(certified_game(true, key_of(2))), '\n', code, '\n'));
  const std::string text = ok("playproof verify t.txt --html page.html").out;
  EXPECT_THAT(text, ::testing::StartsWith("t.txt:1: valid\nt.txt:3: valid\n  Who"));
  EXPECT_THAT(text, HasSubstr("one game in 2 places"));
  EXPECT_EQ(ok("playproof verify t.txt | grep -c Who").out, "2\n");
  EXPECT_THAT(text + read("page.html"), Not(ContainsRegex("[Rr]epost")));
  EXPECT_THAT(read("page.html"), HasSubstr("\"t.txt:1, t.txt:3\""));
  EXPECT_THAT(ok("playproof verify t.txt --rank").out, HasSubstr("t.txt:1, t.txt:3"));
  EXPECT_EQ(ok("playproof verify t.txt --json").column("duplicate_of"), "- - t.txt:1");
}

TEST_F(Claims, ACopyThatComesAfterVeryManyItemsStillGetsItsPlace) {
  const std::string code = code_of(certified_game(true, player)) + '\n';
  write("t.txt", cat(code, repeated(code.substr(0, 60) + " cut\n", GameList::kMostHeld), code));
  const std::string text = run("playproof verify t.txt | grep -e ': valid' -e Places").out;
  EXPECT_THAT(text, ContainsRegex(cat("^t.txt:1: valid\nt.txt:", GameList::kMostHeld + 2,
                                      ": valid\n  Places   one game in 2 places")));
}

TEST_F(Claims, EveryKeyThatSignedTheSameMovesIsMarked) {
  const Record rivals = on_shared_deal(1, "monday", "random-1");
  const Record better = on_shared_deal(2, "monday");
  ASSERT_GT(better.ending->scores[0], rivals.ending->scores[0]);
  write("games/1.json", file_of(on_shared_deal(2, "monday", "random-1")));
  write("games/2.json", file_of(rivals));
  write("games/3.json", file_of(better));
  EXPECT_EQ(ok("playproof verify games --rank --json").column("same_moves"), "true true");
  const std::string text = ok("playproof verify games").out;
  for (const char* other : {"games/1.json", "games/2.json"})
    EXPECT_THAT(text,
                HasSubstr(cat("more than one key signed this deal and these moves; see ", other)));
}

TEST_F(Claims, AnUnsignedCopyDoesNotMarkTheRealGame) {
  Record copy = on_shared_deal(2, "monday");
  copy.seal.reset();
  write("games/1.json", file_of(copy));
  write("games/2.json", file_of(on_shared_deal(1, "monday")));
  const std::string text = run("playproof verify games").out;
  EXPECT_THAT(text.substr(text.find("games/2.json: valid")), Not(HasSubstr("Moves")));
}

TEST_F(Claims, AKeyThatBeginsLikeAMembersIsToldApartFromIt) {
  const PublicKey member = key_of(2).public_key();
  write("roster.txt", "Sample Anna " + member.text());
  for (const char* name : {"Sample Anna", "Sample \u0410nna"}) {
    Header header = certified(0, player, "calc-1", name);
    header.player_key->id = member.id;
    deal_keyed(header);
    Record record = play_and_seal(header, player);
    record.ending->scores[0] += 100;
    write("false.json", file_of(sealed(record, player)));
    const std::string ending = key_ending(player.public_key().bytes);
    const std::string command = "playproof verify false.json --roster roster.txt ";
    const std::string note =
        cat("that one ends in ", key_ending(member.bytes), ", and this one in ", ending);
    EXPECT_THAT(run(command).out, HasSubstr("At fault the key that ends in " + ending));
    for (const char* flags : {"", "--json", "--rank", "--html page.html >/dev/null; cat page.html"})
      EXPECT_THAT(run(cat('(', command, flags, ") 2>&1")).out, HasSubstr(note)) << flags;
    const auto object = run(command + "--json").object();
    EXPECT_EQ(object["key_bytes"], to_hex(player.public_key().bytes));
    EXPECT_EQ(object["at_fault_bytes"], object["key_bytes"]);
  }
}

TEST_F(Claims, StandingsShowKeyEndsAndTheAttemptLimit) {
  const std::string text = ok("playproof audit log --html page.html").out;
  for (const std::string& report : {text, read("page.html")}) {
    EXPECT_THAT(report, HasSubstr(key_ending(player.public_key().bytes)));
    EXPECT_THAT(report, HasSubstr("Each key may make 2 attempts."));
  }
}

TEST_F(Claims, NamesAndPhrasesThatOnlyLookTheSameAreWarnedOf) {
  for (const char* twin : {"Anna\u200D", "An\uFE0Fna", "\u0410nna", "Ａnna"})
    EXPECT_EQ(looks_of(twin), looks_of("Anna")) << twin;
  EXPECT_NE(looks_of("Änna"), looks_of("Anna"));
  EXPECT_NE(looks_of("민지"), looks_of("민재"));

  write("roster.txt", cat("Sample A ", player.public_key().text(), "\nSample \u0410 ",
                          key_of(2).public_key().text()));
  EXPECT_THAT(ok("playproof verify logged.json --roster roster.txt").err,
              ContainsRegex("roster.txt: .*U\\+0410.*look the same"));
  write("games/1.json", file_of(on_shared_deal(1, "monday")));
  write("games/2.json", file_of(on_shared_deal(2, "mon\u200Dday")));
  EXPECT_THAT(ok("playproof verify games --rank").out,
              HasSubstr("(with U+200D) only looks like another board's"));
  EXPECT_THAT(run("playproof verify games --seed monday --json").column("note"),
              ContainsRegex("^- Its phrase .*U\\+200D"));
}

TEST_F(Claims, AReplayOfARefereedGameIsNotCalledSelfSigned) {
  const std::string unnamed = ok("playproof replay logged.json").out;
  EXPECT_THAT(unnamed, Not(HasSubstr("self-signed")));
  EXPECT_THAT(unnamed, HasSubstr("a referee that you did not name with --referee"));
  const std::string named = "playproof replay logged.json --referee ref.pub ";
  EXPECT_THAT(ok(named + "--html page.html").out, HasSubstr(", refereed\n"));
  EXPECT_THAT(read("page.html"), HasSubstr("--referee " + organiser.key.public_key().text()));
  EXPECT_EQ(ok(named + "--json").column("assurance"), "refereed");
  EXPECT_EQ(run("playproof replay logged.json --referee " + player.public_key().text()).status, 3);
}

TEST_F(Claims, UnderAFailedSignatureNoMoveIsAtFault) {
  Record edited = certified_game(true, player);
  edited.moves.push_back(move_named("draw"));
  write("edited.json", file_of(edited));
  write("signed.json", file_of(sealed(edited, player)));
  const std::string stops = cat("cannot be followed past move ", edited.moves.size() - 1, '.');
  EXPECT_THAT(run("playproof replay edited.json").out, HasSubstr(stops));
  run("for game in edited signed; do playproof replay $game.json --html $game.html; done");
  EXPECT_THAT(read("edited.html"), HasSubstr(stops));
  EXPECT_THAT(read("edited.html"), Not(HasSubstr("at fault")));
  EXPECT_THAT(read("signed.html"),
              HasSubstr(cat("Move ", edited.moves.size(), ", draw, is at fault")));
}

TEST_F(Claims, ASheetTellsAnAbandonedGameFromAFinishedOne) {
  write("left.json", file_of(stopped(2, Ending::Kind::kAbandoned, "timeout")));
  ok("playproof verify logged.json left.json --referee ref.pub --csv sheet.csv");
  EXPECT_EQ(ok("python3 -c \"import csv; print(*[r['finished'] + ':' + r['ending'] for r in "
               "csv.DictReader(open('sheet.csv', encoding='utf-8-sig'))])\"")
                .out,
            "true:finished false:abandoned\n");
}

}  // namespace
}  // namespace playproof::test
