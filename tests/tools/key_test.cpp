#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Keys : public Sandbox {
 protected:
  // Plays a game with the key, and returns the key that `verify` shows.
  std::string key_in_a_game(const std::string& file, const std::string& input = "") {
    ok(cat("playproof play calc --certify --seat bot:greedy-1 --out game.json --key ", file),
       input);
    return ok("playproof verify game.json --json").column("key") + '\n';
  }

  const std::string own = "home/.config/playproof/player.key";
};

TEST_F(Keys, AreMadePrivateAndNeverOverwritten) {
  ok("umask 0; playproof key new --out a.key --no-passphrase");
  EXPECT_EQ(ok("stat -c %a a.key").out, "600\n");
  const std::string before = read("a.key");
  const Ran again = run("playproof key new --out a.key --no-passphrase");
  EXPECT_EQ(again.status, 2);
  EXPECT_THAT(again.err, HasSubstr("a.key exists"));
  EXPECT_THROW(key_of(1).save(path("a.key")), KeyError);
  EXPECT_EQ(run("playproof play calc --out a.key").status, 2);
  EXPECT_EQ(read("a.key"), before);
  EXPECT_EQ(ok("playproof key show a.key").out, ok("tail -n 1 a.key.pub").out);
  EXPECT_EQ(ok("playproof key show a.key.pub --json").column("key") + '\n',
            ok("tail -n 1 a.key.pub").out);
}

TEST_F(Keys, MinisignSignsWithOurs) {
  ok("playproof key new --out open.key --no-passphrase");
  ok("playproof key new --out locked.key", "비밀 words\n");
  write("message", "hello");
  ok("minisign -S -s open.key -m message && minisign -V -p open.key.pub -m message");
  ok("minisign -S -s locked.key -m message && minisign -V -p locked.key.pub -m message",
     "비밀 words\n");
}

TEST_F(Keys, WePlayWithMinisigns) {
  ok("minisign -G -W -s open.key -p open.pub");
  EXPECT_EQ(key_in_a_game("open.key"), ok("tail -n 1 open.pub").out);
  ok("minisign -G -s locked.key -p locked.pub", "words\nwords\n");
  EXPECT_EQ(key_in_a_game("locked.key", "words\n"), ok("tail -n 1 locked.pub").out);
  const Ran wrong = run("PLAYPROOF_PASSPHRASE=other playproof key show locked.key");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr("passphrase is wrong"));
}

TEST_F(Keys, OneCopiedFromAWebPageIsTheSameKey) {
  const PublicKey key = key_of(1).public_key();
  EXPECT_EQ(PublicKey::parse(replaced(replaced(key.file_text(), "\n", " \r"), " ", "\u00A0")), key);
}

TEST_F(Keys, TheUsersOwnIsMadeOnFirstUseAndKept) {
  const std::string first = ok("playproof key show").out;
  ok("playproof play calc --certify --seat bot:greedy-1 --out game.json");
  EXPECT_EQ(ok("playproof verify game.json --json").column("key") + '\n', first);
  EXPECT_THAT(read("home/.config/playproof/player.key.pub"), HasSubstr(first));
}

TEST_F(Keys, APublicFileLeftFromAnotherKeyIsKeptAndBlocksNothing) {
  ok("playproof key show");
  for (const char* command :
       {"play calc --certify --seat bot:greedy-1", "key show", "key new --no-passphrase"}) {
    const std::string earlier = read(own + ".pub");
    const Ran ran = ok(cat("rm ", own, "; playproof ", command));
    const std::size_t kept = ran.err.find(own + ".pub.old-");
    ASSERT_NE(kept, std::string::npos) << ran.err;
    EXPECT_EQ(read(ran.err.substr(kept, ran.err.find(".\n", kept) - kept)), earlier);
    EXPECT_EQ(read(own + ".pub"), SecretKey::parse(read(own)).public_key().file_text());
  }
  EXPECT_EQ(ok(cat("ls ", own, ".pub.old-* | wc -l")).out, "3\n");
}

TEST_F(Keys, ThePublicFileFollowsAKeyThatWasMovedIn) {
  key_of(1).save(path("a.key"));
  key_of(2).save(path("b.key"));
  ok(cat("playproof key show; cp a.key ", own, "; ln -sf $PWD/b.key.pub ", own, ".pub"));
  EXPECT_EQ(ok("playproof key show").out, key_of(1).public_key().text() + '\n');
  EXPECT_EQ(read(own + ".pub"), read("a.key.pub"));
  EXPECT_EQ(read("b.key.pub"), key_of(2).public_key().file_text());
  EXPECT_EQ(ok("playproof key show").err, "");
}

TEST_F(Keys, APublicFileThatCannotBeWrittenCostsNoKey) {
  const Ran ran = ok(cat("mkdir -p ", own, ".pub; playproof key show"));
  EXPECT_THAT(ran.err, HasSubstr("take your public key from"));
  EXPECT_EQ(ran.out, SecretKey::parse(read(own)).public_key().text() + '\n');
}

TEST_F(Keys, NewLeavesAPublicFileOutsideTheUsersFolderAlone) {
  write("referee.key.pub", key_of(100).public_key().file_text());
  EXPECT_THAT(run("playproof key new --no-passphrase --out referee.key").err,
              HasSubstr("referee.key.pub exists"));
  EXPECT_EQ(ok("ls referee.*").out, "referee.key.pub\n");
  EXPECT_EQ(read("referee.key.pub"), key_of(100).public_key().file_text());
}

TEST_F(Keys, FirstCommandsThatStartTogetherShareOneKey) {
  for (int round = 0; round < 10; ++round) {
    ok("rm -rf home");
    if (round % 2 == 1) write(own + ".pub", key_of(1).public_key().file_text());
    const Ran ran = ok("for i in {1..8}; do playproof key show --json & done | cat");
    const PublicKey key = SecretKey::parse(read(own)).public_key();
    EXPECT_EQ(ran.column("key") + ' ', repeated(key.text() + ' ', 8)) << ran.err;
    EXPECT_EQ(std::ranges::count(ran.column("made"), 't'), 1);
    EXPECT_EQ(read(own + ".pub"), key.file_text());
    EXPECT_EQ(run(cat("cat ", own, ".pub.old-*")).out,
              round % 2 == 1 ? key_of(1).public_key().file_text() : "");
  }
}

TEST_F(Keys, ShowSaysWhenItHadToMakeOne) {
  const Ran first = ok("playproof key show --json");
  EXPECT_EQ(first.column("made"), "true");
  EXPECT_THAT(first.err, HasSubstr("You had no key here, so this one is new"));
  const Ran second = ok("playproof key show --json");
  EXPECT_EQ(second.column("made") + second.err, "false");
}

TEST_F(Keys, APassphraseIsAddedChangedAndRemovedAndTheKeyStays) {
  EXPECT_THAT(run("playproof key passphrase").err, HasSubstr("no key yet"));
  key_of(1).save(path("a.key"));
  const std::string open = read("a.key");
  EXPECT_EQ(run("playproof key passphrase a.key", "\n").status, 2);
  EXPECT_EQ(read("a.key"), open);
  ok("playproof key passphrase a.key", "처음\n");
  const std::string locked = read("a.key");
  EXPECT_TRUE(SecretKey::needs_passphrase(locked));
  EXPECT_EQ(run("playproof key passphrase a.key --no-passphrase", "wrong\n").status, 2);
  EXPECT_EQ(read("a.key"), locked);
  ok("PLAYPROOF_PASSPHRASE=처음 playproof key passphrase a.key", "second\n");
  ok("playproof key passphrase a.key --no-passphrase", "second\n");
  EXPECT_EQ(read("a.key"), open);
  EXPECT_EQ(ok("stat -c %a a.key").out, "600\n");
}

TEST_F(Keys, ADamagedOrPublicOneIsRefusedAndALooseOneOnlyWarnedAbout) {
  key_of(1).save(path("a.key"));
  EXPECT_THAT(run("playproof play calc --key a.key.pub").err, HasSubstr("it is a public key"));
  EXPECT_THAT(ok("chmod 644 a.key; playproof key show a.key").err, HasSubstr("chmod 600"));
  std::string text = read("a.key");
  char& letter = text[text.find('\n') + 100];
  letter = letter == 'A' ? 'B' : 'A';
  write("a.key", text);
  EXPECT_THAT(run("playproof key show a.key").err, HasSubstr("damaged"));
}

}  // namespace
}  // namespace playproof::test
