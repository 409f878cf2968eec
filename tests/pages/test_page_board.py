"""A board in the stock page, and in an author's own."""

import shutil
import subprocess
import unittest

from browser import ROOT, SAMPLES, Keys
from member import InSeason
from season import Board

SNAKE = SAMPLES / "games/snake.js"
# Nine seconds, each tick worth a point.
TICKING = """export default { name: "count-1", codeWord: "COUNT", moves: ["none", "up"],
  ticksPerSecond: 20, start: () => ({ count: 0 }), play(state) { state.count++; },
  over: (state) => state.count >= 180, score: (state) => state.count,
  view: (state) => ({ grid: ["x"], facts: state }) };"""
# Each message leaves 300 ms late, and for two seconds of the run none leaves at all.
BAD_NETWORK = """const send = WebSocket.prototype.send;
    let [last, ticks] = [Promise.resolve(), 0];
    WebSocket.prototype.send = function (text) {
      const stalls = text.includes('"ticks"') && ++ticks === 2;
      const due = new Promise((done) => setTimeout(done, stalls ? 2300 : 300));
      last = last.then(() => due).then(() => send.call(this, text));
    };"""


class Boards(InSeason):
    def begin_board(self, game):
        self.season = Board(self.folder, game)
        self.addCleanup(self.season.kill)
        self.address = self.season.address
        self.swap_storage()

    def begin_ticking(self):
        (self.folder / "game.js").write_text(TICKING)
        self.begin_board("game.js")

    def pick_name(self, name):
        self.visit()
        self.fill("Pick a name", name)
        self.click("Play now")

    def results(self):
        return [line["result"] for line in self.season.lines(1) if "result" in line]

    def test_a_stranger_picks_a_name_plays_and_is_watched_by_another(self):
        self.begin_board(SNAKE)
        self.use_screen(360, 640)
        self.use_device("first")
        self.pick_name("샘플")
        self.shows("#status", "Get ready")
        self.assert_fits()
        self.assert_in_view(".squares, .pad button")
        self.press(Keys.UP)
        self.shows(".end", "Game over")
        self.click("See the board")
        self.settle()
        self.shows("#all-time", "샘플")
        self.assert_fits()
        self.assert_accessible()
        self.click("Play on another device")
        self.click("Copy")
        self.click("Close")
        link = self.pasted()

        self.use_device("second")
        self.pick_name("샘플")
        self.shows(".problem", "is taken")
        self.settle()
        self.open_row("샘플")
        self.click("Watch their best game")
        self.wait(lambda: self.verdicts() == ["valid ok"])
        self.sign_in(link, "샘플")

    def test_a_slow_network_neither_cuts_a_run_nor_holds_it_up(self):
        self.begin_ticking()
        self.before_page(BAD_NETWORK)
        self.pick_name("Sample")
        self.shows(".end", "Game over")
        self.assertEqual([(result["scores"], result.get("cause")) for result in self.results()],
                         [(["180"], None)])

    def test_a_run_that_is_stopped_or_loses_its_server_keeps_its_score(self):
        self.begin_ticking()
        self.pick_name("Sample")
        self.wait(lambda: self.texts(".facts") and "count: 0" not in self.texts(".facts")[0])
        self.click("Stop here")
        self.shows(".end", "the player stopped")
        self.click("Play again")
        self.wait(lambda: self.texts(".facts") and not self.texts(".end")
                  and int(self.texts(".facts")[0].split()[-1]) > 50)
        self.season.kill()
        self.season.start()
        self.shows(".end", "the server stalled or stopped")
        self.assertEqual([result["cause"] for result in self.results()], ["stopped", "server"])
        self.assertNotIn(["0"], [result["scores"] for result in self.results()])

    def test_calc_has_a_board_too(self):
        self.begin_board("calc")
        self.pick_name("Sample")
        self.play()
        self.click("See the board")
        self.shows("#member", "Sample")

    def test_the_sample_of_an_own_page_plays_a_timed_run(self):
        self.begin_board(SNAKE)
        own = shutil.copytree(SAMPLES / "own-page", self.folder / "own")
        (own / "package.json").write_text("{}")
        package = next(ROOT.glob("build/npm/playproof-*.tgz"))
        for command in (["npm", "install", "--offline", "--no-audit", package],
                        [ROOT / "node_modules/.bin/esbuild", "snake.js", "--bundle", "--format=esm",
                         "--outfile=bundle.js"]):
            subprocess.run(command, cwd=own, check=True)
        self.browser.get(f"{self.serve(own)}index.html?board={self.address}")
        self.wait(lambda: self.browser.execute_script("return localStorage.length"))
        self.find("input").send_keys("Sample", Keys.ENTER)
        self.shows("ol", "Sample: ")
        self.assertIn("(finished)", self.texts("p")[0])


if __name__ == "__main__":
    unittest.main()
