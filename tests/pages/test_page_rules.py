"""Anyone's game in the page: dropped on it, built in, and compiled from C++."""
import json
import subprocess
import unittest
from pathlib import Path

from browser import CORPUS, PROGRAM, SAMPLES, InPage, Keys

CODES = (CORPUS / "rules/codes.txt").read_text().split()
NOSY = """export default { name: "nosy-1", codeWord: "NOSY", title: "<img src=x>",
  moves: ["look", "hang"], manual: "<img src=x> [a](javascript:alert(1))", start: () => ({}),
  play(state, move) { while (move === "hang"); }, over: () => false, score: () => 0,
  view: () => ({ grid: [[{ text: "<img src=x>", colour: "url(x)" }]], facts: { found:
    ["indexedDB", "localStorage", "fetch", "self", "Date"].filter((name) => name in globalThis)
      .length } }) };"""


class Rules(InPage):
    def drop_rules(self, file):
        self.drop("main", file.name, file.read_text())

    def begin(self, game):
        self.visit(f"new={game}")
        self.click("Start")
        self.wait(lambda: self.texts(".squares"))

    def open_as_file(self):
        (self.folder / "other.html").write_text('<link rel="icon" href="data:,">')
        self.address = (self.folder / "playproof.html").as_uri()
        self.swap_storage()

    def build_in(self, rules):
        self.run_program("web", "--rules", rules)
        self.open_as_file()

    def swipe(self, across, down):
        box = self.find(".squares").rect
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, points in [("touchStart", [(x, y)]), ("touchMove", [(x + across, y + down)]),
                             ("touchEnd", [])]:
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
                "type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})

    def test_a_code_waits_for_its_rules_and_its_long_replay_seeks(self):
        snake = max((code for code in CODES if code.startswith("PP2-SNAKE")), key=len)
        self.visit(snake + "&move=30000")
        self.wait(lambda: self.verdicts() == ["unsupported unknown-rules"])
        self.drop_rules(CORPUS / "rules/snake.js")
        self.wait(lambda: self.verdicts() == ["valid ok"])
        self.shows("main", "30000")
        self.assertEqual(self.texts(".squares span").count("@"), 1)
        self.visit(snake)
        self.wait(lambda: self.verdicts() == ["valid ok"])

    def test_the_corpus_keeps_its_scores(self):
        self.build_in(CORPUS / "rules")
        self.visit("check")
        self.fill("Paste a code", "\n".join(CODES))
        self.shows(".summary", f"{len(CODES)} valid")

    def test_tiles_slide_by_swipes_and_keys_and_the_program_accepts_the_code(self):
        self.use_screen(360, 640)
        self.visit("play")
        self.drop_rules(SAMPLES / "games/merge.js")
        self.shows("h2", "Merge")
        self.begin("merge")
        self.assert_fits()
        self.assert_accessible()
        self.assert_in_view(".squares, .pad button")
        for way in [(-80, 0), (0, -80), (80, 0)]:
            self.swipe(*way)
        self.wait(lambda: "moves: 0" not in self.texts(".facts")[0])
        self.wait(lambda: self.press(*[Keys.LEFT, Keys.UP, Keys.RIGHT, Keys.DOWN] * 5)
                  or self.texts(".end"))
        self.open_details()
        code = next(text for text in self.texts(".code") if text.startswith("PP2-MERGE-"))
        checked = self.run_program("verify", "--json", "--rules", SAMPLES / "games", code)
        self.assertEqual(json.loads(checked)["verdict"], "valid")

    def test_snake_waits_for_a_key_and_then_runs_by_itself(self):
        self.build_in(SAMPLES / "games/snake.js")
        self.visit()
        self.click("Play today's Snake")
        self.protect_key()
        self.shows("#status", "Paused")
        self.assert_accessible()
        self.press(Keys.UP)
        self.shows(".end", "Game over")
        self.assertNotIn("another tab", self.texts("main")[0])

    def test_rules_reach_nothing_stay_text_and_cannot_hang_the_page(self):
        self.visit("play")
        self.drop("main", "nosy.js", NOSY)
        self.shows("h2", "<img src=x>")
        self.begin("nosy")
        self.shows(".facts", "found: 0")
        self.click("Rules")
        self.shows("dialog", "<img src=x>")
        self.assertEqual(self.texts("img, a[href^=javascript]"), [])
        self.click("Close")
        self.click("hang")
        self.shows("main", "budget for work")
        self.find('nav [href="#play"]').click()
        self.shows("h2", "Calc")

    def test_a_game_in_cpp_has_a_page_of_its_own(self):
        program = Path(PROGRAM).parent / "tests/last-stone"
        subprocess.run([program, "web"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.open_as_file()
        self.visit()
        self.click("Play today's Last Stone")
        self.protect_key()
        for move in ("two", "two"):
            self.click(move)
        self.shows(".end", "You won!")
        self.open_details()
        self.shows(".code", "PP1-STONE-1-")


if __name__ == "__main__":
    unittest.main()
