// The terminal port's encryption: what the path sees, and who is taken for the referee.
#include <sys/socket.h>

#include <nlohmann/json.hpp>

#include "tests/support/referee.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/web_client.hpp"

namespace playproof::test {
namespace {

class RefereeTls : public RefereeProcess {
 protected:
  RefereeTls() { write_event(R"("roster": "players.txt", "attempts": 1)"); }

  // Plays through a relay with those settings, which must learn nothing and cost nothing.
  void expect_refused(const std::shared_ptr<SSL_CTX>& impostor, const std::string& words) {
    start_referee();
    std::string heard;
    {
      const Relay relay(address, [](const std::string& line) { return line; }, impostor, &heard);
      const Ran ran = run(connect(relay.address()) + bot);
      EXPECT_EQ(ran.status, 3);
      EXPECT_THAT(ran.err, ::testing::ContainsRegex(words));
      EXPECT_THAT(ran.err, Not(HasSubstr("cannot be trusted")));
    }
    EXPECT_EQ(heard, "");
    EXPECT_EQ(lines_of(read("log")).size(), 1U);
    ok(connect() + bot);
  }

  // Python's client: `before` can change its `settings`, and `then` has the connection as `tls`.
  Ran with_python(const std::string& before, const std::string& then = "") const {
    write("client.py",
          cat("import socket, ssl\n"
              "settings = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)\n"
              "settings.check_hostname = False\n"
              "settings.verify_mode = ssl.CERT_NONE\n",
              before, "\nplain = socket.create_connection(('127.0.0.1', ", address.port,
              "))\ntls = settings.wrap_socket(plain, suppress_ragged_eofs=False)\n", then, '\n'));
    return run("/usr/bin/python3 client.py");
  }

  const std::string bot = "--key b.key --seat bot:greedy-1 --out game.json";
  // The header of a handshake record whose rest never comes.
  const std::string stalled_hello{"\x16\x03\x01\x02\x00", 5};
};

TEST_F(RefereeTls, ThePathSeesNoCardNameOrJson) {
  start_referee();
  std::string on_the_path;
  {
    const Wiretap tap(address, on_the_path);
    ok(connect(tap.address()) + bot);
  }
  const std::string record = read("game.json");
  EXPECT_GT(on_the_path.size(), record.size());
  // Each is long enough not to turn up by chance.
  for (const std::string& secret :
       Lines{"Sample B", "Weekly", "\"type\"", "\"cards\"", key_of(2).public_key().text()})
    EXPECT_EQ(on_the_path.find(secret), std::string::npos) << secret;
  for (std::size_t number = 0; number < rules().cards.size(); ++number) {
    const std::string card(rules().cards[number]);
    for (const char* before : {"[\"", ",\""})
      EXPECT_EQ(on_the_path.find(cat(before, card, "\",")), std::string::npos) << card;
  }
}

TEST_F(RefereeTls, ARelayWithAnotherKeyHearsNothingAndCostsNoAttempt) {
  expect_refused(referee_tls(key_of(66)), "not the one given with --referee");
}

TEST_F(RefereeTls, ACertificateOfTheRefereesKeyIsNoUseWithoutItsSecret) {
  const std::shared_ptr<SSL_CTX> impostor = referee_tls(key_of(66));
  const TlsSettings real = referee_tls(key_of(100));
  X509* shown = SSL_CTX_get0_certificate(impostor.get());
  ASSERT_EQ(X509_set_pubkey(shown, SSL_CTX_get0_privatekey(real.get())), 1);
  ASSERT_GT(X509_sign(shown, SSL_CTX_get0_privatekey(real.get()), nullptr), 0);
  // OpenSSL's own words for it vary by release.
  expect_refused(impostor, "the TLS handshake failed \\([a-z ]*signature");
}

TEST_F(RefereeTls, AnImpostorAtARejoinLeavesTheGameOpenAndBlamesNobody) {
  start_referee();
  run(connect() + "--key a.key --out open.json", "draw\nquit\n");
  const std::string receipt = read("open.json");
  const Relay relay(address, [](const std::string& line) { return line; }, referee_tls(key_of(66)));
  const Ran ran = run(connect(relay.address()) + "--key a.key --resume open.json");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, Not(HasSubstr("cannot be trusted")));
  EXPECT_EQ(read("open.json"), receipt);
  ok(connect() + "--key a.key --resume open.json", repeated("draw\n", 100));
}

TEST_F(RefereeTls, TheKeysIdIsNotCompared) {
  start_referee();
  PublicKey relabelled = key_of(100).public_key();
  relabelled.id = {};
  ok(replaced(connect(), "ref.key.pub", relabelled.text()) + bot);
}

TEST_F(RefereeTls, AnotherClientFindsTheKeyInTheCertificateAndGetsTheLastLine) {
  start_referee();
  const Ran ran = with_python("",
                              "print(tls.version(), tls.getpeercert(True).hex())\n"
                              "tls.sendall(b'x' * 100000)\n"
                              "print(tls.makefile().readlines()[-1])");
  EXPECT_EQ(ran.err, "");
  EXPECT_THAT(ran.out, HasSubstr("TLSv1.3 "));
  EXPECT_THAT(ran.out,
              HasSubstr("302a300506032b6570032100" + to_hex(key_of(100).public_key().bytes)));
  EXPECT_THAT(ran.out, HasSubstr("line-too-long"));
}

TEST_F(RefereeTls, Tls12AndACostlyGroupAreRefused) {
  start_referee();
  EXPECT_THAT(with_python("settings.maximum_version = ssl.TLSVersion.TLSv1_2").err,
              HasSubstr("ALERT_PROTOCOL_VERSION"));
  EXPECT_THAT(with_python("settings.set_ecdh_curve('secp521r1')").err,
              HasSubstr("ALERT_HANDSHAKE_FAILURE"));
}

TEST_F(RefereeTls, AClientOfPlainTextIsToldWhatToDoAndNothingElse) {
  start_referee("--idle-seconds 600");
  RawConnection waiting(address);
  RawConnection talking(address);
  talking.send("{\"type\":\"ready\"}\n");
  for (RawConnection* client : {&talking, &waiting}) {
    const auto answer = nlohmann::json::parse(client->take_rest());
    EXPECT_EQ(answer["reason"], "tls-required");
    EXPECT_THAT(answer["message"].get<std::string>(), HasSubstr("later than 1.1.0"));
  }
}

TEST_F(RefereeTls, ARefereeOfPlainTextGetsNoJoin) {
  start_referee();
  const std::string greeting = read("log");
  std::string heard;
  {
    const LoopbackPort old([&](const Descriptor& player) {
      ::send(player.get(), greeting.data(), greeting.size(), 0);
      for (char byte = 0; ::recv(player.get(), &byte, 1, 0) == 1;) heard += byte;
    });
    const Ran ran = run(connect(old.address()) + bot);
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr("ask the moderator to upgrade it"));
  }
  EXPECT_THAT(heard, Not(HasSubstr("join")));
}

TEST_F(RefereeTls, AStalledHandshakeIsCut) {
  start_referee("--idle-seconds 1");
  RawConnection stalled(address);
  stalled.send(stalled_hello);
  EXPECT_EQ(stalled.take_rest(), "");
}

TEST_F(RefereeTls, AClientThatLeavesBeforeItsHandshakeIsLetGo) {
  start_referee("--idle-seconds 600");
  const auto open_files = [&] { return ok("ls /proc/$(cat referee.pid)/fd").out; };
  const std::string before = open_files();
  for (const std::string& bytes : Lines{"", "GET", stalled_hello})
    RawConnection(address).send(bytes);
  ok(connect() + bot);
  wait_until([&] { return open_files() == before; }, "the referee close them");
}

TEST_F(RefereeTls, StalledHandshakesMakeWayAtEitherLimit) {
  for (const char* limit : {"--max-connections 2", "--max-per-address 2"}) {
    start_referee(cat("--idle-seconds 600 ", limit));
    std::deque<RawConnection> stalled;
    for (int count = 0; count < 2; ++count) stalled.emplace_back(address).send(stalled_hello);
    ok(connect() + bot);
    EXPECT_EQ(stalled.front().take_rest(), "") << limit;
    stop_referee();
    ok("rm -r log*");
  }
}

TEST_F(RefereeTls, ARefusalThatWasDueBeforeTheHandshakeStillArrives) {
  start_referee("--max-connections 1");
  Client playing(address, 1);
  playing.begin();
  EXPECT_THAT(run(connect() + bot).err, HasSubstr("refused (busy)"));
}

}  // namespace
}  // namespace playproof::test
