#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using Web = Sandbox;

TEST_F(Web, ReplacesOnlyAnEarlierPage) {
  const Ran first = run("playproof web --json");
  if (first.status != 0) {
    ASSERT_THAT(first.err, HasSubstr("built without the page; run `./run web`"));
    GTEST_SKIP() << "PLAYPROOF_PAGE is not set";
  }
  EXPECT_EQ(first.column("file"), "playproof.html");
  ok("playproof web && playproof web --out other.html && cmp playproof.html other.html");

  write("notes.html", "mine");
  EXPECT_EQ(run("playproof web --out notes.html").status, 2);
  EXPECT_EQ(read("notes.html"), "mine");
}

}  // namespace
}  // namespace playproof::test
