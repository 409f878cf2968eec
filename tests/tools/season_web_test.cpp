// What a season's web port serves, and what it refuses.
#include <list>

#include "common/text.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

class SeasonWeb : public SeasonProcess {
 protected:
  ~SeasonWeb() override { run("[ ! -f caddy.pid ] || kill $(cat caddy.pid)"); }

  // "" if it is not installed, and was not unpacked by run-tests.
  std::string caddy_program() const {
    return std::string(trim(
        run(cat("PATH=", shell_word(source_path("build/caddy/usr/bin")), ":$PATH command -v caddy"))
            .out));
  }

  Address start_caddy() {
    const Address proxy{"127.0.0.1", std::string(trim(ok("python3 -c 'import socket; s = "
                                                         "socket.create_server((\"127.0.0.1\", 0));"
                                                         "print(s.getsockname()[1])'")
                                                          .out))};
    write("Caddyfile", cat("{\nadmin off\n}\nhttp://", proxy.text(),
                           " {\nbind 127.0.0.1\nreverse_proxy ", web.text(), "\n}\n"));
    ok(cat("[ ! -f caddy.pid ] || kill $(cat caddy.pid); ", shell_word(caddy_program()),
           " run --config Caddyfile >caddy.out 2>&1 & echo $! >caddy.pid"));
    wait_until([&] { return read("caddy.out").find("serving initial") != std::string::npos; },
               "Caddy start");
    return proxy;
  }
};

TEST_F(SeasonWeb, NothingPrivateIsServedWhateverThePath) {
  write_season({{-10, 3600}, {4000, 5000}});
  start_server();
  Member member(1);
  ASSERT_EQ(member.join(web), "");
  member.move();
  write("winter/logs/notes.txt", "private");
  for (const std::string& target : std::vector<std::string>{
           "/private/store.sqlite", "/private/store.sqlite-wal", "/private/", "/../ref.key",
           "/logs/../private/store.sqlite", "/logs/%2e%2e/private/store.sqlite", "/ref.key",
           "/logs/..%2fprivate%2fstore.sqlite", "/logs/..\\private\\store.sqlite", "/members.txt",
           "/logs/event-001.jsonl/../../private/lock", "/logs/event-001.jsonl.journal",
           "/logs/event-001.jsonl%00", "/logs/notes.txt", "/logs/event-002.jsonl", "*",
           "//" + path("ref.key"), path("winter/private/store.sqlite")}) {
    EXPECT_EQ(ask(web, "GET", target).status, 404) << target;
  }
  EXPECT_EQ(ask(web, "PUT", "/" + log_name(1), "x").status, 501);

  const std::string invitation = to_hex(invite(""));
  const std::string secret_key = lines_of(read("ref.key")).at(1);
  for (const std::string& target : Lines{"/", "/season.json", "/logs/", "/" + log_name(1)}) {
    const HttpAnswer answer = ask(web, "GET", target);
    EXPECT_THAT(answer.head, HasSubstr("Access-Control-Allow-Origin: *"));
    EXPECT_THAT(answer.head, Not(HasSubstr("Cookie")));
    EXPECT_THAT(answer.body, Not(::testing::AnyOf(HasSubstr(invitation), HasSubstr(secret_key))));
  }
  // The deck's secret is published only with the game's end.
  const std::string open_log = ask(web, "GET", "/" + log_name(1)).body;
  member.finish();
  const std::string deck = to_hex(member.seat.final_record().ending->secret.value());
  EXPECT_THAT(open_log, Not(HasSubstr(deck)));
  EXPECT_THAT(ask(web, "GET", "/" + log_name(1)).body, HasSubstr(deck));
}

TEST_F(SeasonWeb, ATerminalAtTheWebPortIsToldSoAndBlamesNobody) {
  start_server("--idle-seconds 1");
  const Ran ran = run(cat("playproof play --connect ", web.text(), " --referee ref.key.pub"));
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("serves a web page"));
}

TEST_F(SeasonWeb, OnlyWholeSyncedLinesOfALogAreServed) {
  start_server();
  Member member(1);
  ASSERT_EQ(member.join(web), "");
  const std::string file = "winter/" + log_name(1);
  const std::string synced = read(file);
  ASSERT_EQ(lines_of(synced).size(), 2U);
  // As a write that has reached the file, and has not been synced.
  ok("printf '{\"a whole\": \"line\"}\\n{\"and half' >>" + file);
  const HttpAnswer answer = ask(web, "GET", "/" + log_name(1));
  EXPECT_EQ(answer.body, synced);

  const std::size_t tag = answer.head.find("ETag: ") + 6;
  const std::string known =
      cat("If-None-Match: ", answer.head.substr(tag, answer.head.find('\n', tag) + 1 - tag));
  EXPECT_EQ(ask(web, "GET", "/" + log_name(1), "", known).status, 304);
  ok(cat("truncate -s ", synced.size(), ' ', file));
  member.finish();
  EXPECT_EQ(ask(web, "GET", "/" + log_name(1), "", known).body, read(file));
}

TEST_F(SeasonWeb, ALogIsCompressedOrSentInPartAsAsked) {
  write_season({{-10, 3600}}, 100);
  start_server();
  for (int game = 0; game < 12; ++game) {
    Member member(1);
    member.join(web);
    member.finish();
  }
  const std::string log = read("winter/" + log_name(1));
  for (const char* version : {"--http1.1", "--http1.0"}) {
    const std::string curl =
        cat("curl -sf --noproxy '*' ", version, " -H 'Accept-Encoding: br, gzip' http://",
            web.text(), '/', log_name(1));
    EXPECT_EQ(ok(curl + " | tee packed | gunzip").out, log);
    EXPECT_LT(read("packed").size(), log.size() / 2);
  }
  const auto asked = [&](const std::string& header) {
    const HttpAnswer answer = ask(web, "GET", "/" + log_name(1), "", header + "\r\n");
    return cat(answer.status, ' ', answer.body);
  };
  EXPECT_EQ(asked("Range: bytes=2-10"), "206 playproof");
  EXPECT_EQ(asked("Range: bytes=100-"), "206 " + log.substr(100));
  EXPECT_EQ(asked("Range: bytes=-3\r\nAccept-Encoding: gzip"), "206 " + log.substr(log.size() - 3));
  EXPECT_EQ(asked(cat("Range: bytes=", log.size(), '-')), "416 ");
  for (const char* ignored : {"Range: bytes=9-2", "Range: bytes=0-1,5-6",
                              "Range: bytes=0-1\r\nIf-Range: \"old\"", "Accept-Encoding: gzip;q=0"})
    EXPECT_EQ(asked(ignored), "200 " + log) << ignored;
}

TEST_F(SeasonWeb, AProxyThatDropsTheUpgradeAndALinkThatLostItsHashAreExplained) {
  start_server();
  for (int tries = 0; tries < 2; ++tries) EXPECT_EQ(ask(web, "GET", "/play").status, 426);
  EXPECT_EQ(ok("grep -c 'without a WebSocket upgrade' server.err").out, "1\n");
  const InvitationSecret leaked = invite("");
  EXPECT_THAT(
      ask(web, "GET", "/%23referee%3Dx%26invite%3D" + to_hex(leaked)).body,
      ::testing::AllOf(HasSubstr("Ask your moderator for a new link"), HasSubstr("운영자")));
  EXPECT_EQ(claim(leaked, 2), "no-such-invitation");
  EXPECT_EQ(claim(invite(""), 2), "claimed");
}

TEST_F(SeasonWeb, SlowSilentAndOversizedRequestsAreRefusedWhileOthersPlay) {
  start_server("--idle-seconds 2");
  RawConnection silent(web);
  RawConnection slow(web);
  RawConnection slow_body(web);
  slow.send("GET / HTTP/1.1\r\nHost: ");
  slow_body.send("POST /claim HTTP/1.1\r\nContent-Length: 300\r\n\r\n{");
  Member member(1);
  ASSERT_EQ(member.join(web), "");
  member.move();

  EXPECT_EQ(ask(web, "GET", "/" + repeated("a", 20'000)).status, 431);
  EXPECT_EQ(ask(web, "GET", "/", "", repeated("X-Filler: abcdefgh\r\n", 1000)).status, 431);
  EXPECT_EQ(ask(web, "POST", "/claim", repeated(" ", 50'000)).status, 413);
  EXPECT_EQ(ask(web, "\x16\x03", "\x01").status, 400);
  WebSocket talker(web);
  talker.receive();
  talker.receive();
  talker.send(repeated("x", 60'000));
  EXPECT_THAT(talker.receive(), HasSubstr("line-too-long"));

  for (RawConnection* connection : {&silent, &slow, &slow_body})
    EXPECT_EQ(read_answer(*connection).status, 408);
  // A player who thinks is not idle.
  member.finish();
  EXPECT_EQ(member.seat.final_record().ending->kind, Ending::Kind::kFinished);
}

TEST_F(SeasonWeb, SilentConnectionsGiveWayToAMember) {
  start_server("--max-connections 8 --idle-seconds 600");
  std::list<RawConnection> silent;
  for (int count = 0; count < 40; ++count) silent.emplace_back(web, cat("127.0.1.", count + 1));
  EXPECT_EQ(ask(web, "GET", "/season.json").status, 200);
  EXPECT_EQ(Member(1).join(web), "");
  EXPECT_EQ(read_answer(silent.front()).status, 503);
}

TEST_F(SeasonWeb, WithoutTheFlagAForwardedAddressIsIgnored) {
  start_server("--games-per-minute 1");
  ok(cat("playproof season add winter 'Sample B' ", key_of(2).public_key().text()));
  EXPECT_EQ(Member(1).join(web, "127.0.0.2", "X-Forwarded-For: 127.0.0.8\r\n"), "");
  EXPECT_EQ(Member(2).join(web, "127.0.0.2", "X-Forwarded-For: 127.0.0.9\r\n"), "too-fast");
  EXPECT_EQ(Member(2).join(web, "127.0.0.3"), "");
}

TEST_F(SeasonWeb, BehindCaddyLimitsApplyToEachRealAddress) {
  if (caddy_program().empty()) GTEST_SKIP() << "there is no caddy; ./run-tests unpacks Debian's";
  for (const bool trusts : {true, false}) {
    ok("rm -rf winter caddy.out");
    start_server(cat("--games-per-minute 1 --max-per-address 3", trusts ? " --trust-proxy" : ""));
    ok(cat("playproof season add winter 'Sample B' ", key_of(2).public_key().text()));
    const Address proxy = start_caddy();
    Member first(1);
    ASSERT_EQ(first.join(proxy, "127.0.0.2"), "");
    EXPECT_EQ(Member(2).join(proxy, "127.0.0.2", "X-Forwarded-For: 127.0.0.9\r\n"), "too-fast");
    EXPECT_EQ(Member(2).join(proxy, "127.0.0.3"), trusts ? "" : "too-fast");
    first.finish();
    EXPECT_EQ(
        ok(cat("curl -sf --noproxy '*' --compressed http://", proxy.text(), '/', log_name(1))).out,
        read("winter/" + log_name(1)));
    stop_server();
  }
}

TEST_F(SeasonWeb, AMembersOwnCopyMayReachThatAddressAlone) {
  const std::string command = "playproof web --referee ref.key.pub --season ";
  const Ran ran = run(command + "'https://Games.example.org/winter/#invite=0123'");
  if (ran.err.find("built without the page") != std::string::npos) GTEST_SKIP() << ran.err;
  EXPECT_THAT(read("playproof.html"),
              HasSubstr("default-src 'none'; connect-src https://games.example.org/winter/ "
                        "wss://games.example.org/winter/;"));
  EXPECT_THAT(read("playproof.html"), Not(HasSubstr("invite=0123")));
  for (const char* address : {"games.example.org", "'https://a.example; script-src *'",
                              "'https://a.example/\"><b>'", "'https://*.example.org'"}) {
    EXPECT_THAT(run(command + address).err,
                HasSubstr("is not an address such as https://games.example.org/;"))
        << address;
  }
  EXPECT_EQ(run("playproof web --season https://games.example.org").status, 2);
}

}  // namespace
}  // namespace playproof::test
