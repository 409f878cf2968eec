"""The --html reports, in headless Chromium."""

import json
import shutil
import subprocess
import unittest
from urllib.parse import parse_qs

from browser import CORPUS, HOSTILE, LONG_NAME, PROGRAM, SAMPLES, By, InBrowser, Keys


class Reports(InBrowser):
    def open_page(self, *arguments, fragment=""):
        self.run_program(*arguments, "--html", "page.html")
        self.browser.get("about:blank")
        self.browser.get((self.folder / "page.html").as_uri() + fragment)

    def write_event(self, games, name="Sample"):
        entrants = [{"name": name, "seat": "bot:greedy-1"}, {"name": "B", "seat": "bot:random-1"}]
        event = {"name": name, "rules": "calc-1", "games": games, "entrants": entrants}
        (self.folder / "event.json").write_text(json.dumps(event))
        self.run_program("tournament", "event.json", "--key", CORPUS / "keys/sample.key",
                         "--out", "log")

    def test_both_games_step_by_keyboard_to_their_recorded_scores(self):
        # In Blackjack a new round takes a step of its own.
        for game, move in (("calc-win", 2), ("blackjack-win", 1)):
            path = CORPUS / f"replays/{game}.json"
            record = json.loads(path.read_text())
            self.open_page("replay", path)
            self.assertEqual(self.texts(".verdict strong"), ["VALID"])
            self.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
            self.assertIn(f"Move {move} of {len(record['moves'])}", self.status())
            self.assertTrue(self.browser.current_url.endswith(f"#move={move}"))
            self.press(Keys.END)
            self.assertEqual(self.texts(".score"), record["result"]["scores"])
            self.assertEqual(len(self.texts("polyline")), len(record["seats"]))
            self.assertRegex("".join(self.texts(".card")), "[×♠♦♥♣]")

    def test_a_link_the_slider_the_chart_and_play_all_move(self):
        self.open_page("replay", CORPUS / "replays/calc-win.json", fragment="#move=7")
        self.assertIn("Move 7 of", self.status())
        self.browser.find_elements(By.CSS_SELECTOR, ".moves a")[3].send_keys(Keys.ENTER)
        self.wait(lambda: "Move 3 of" in self.status())
        for control in ("input", ".chart"):
            self.press(Keys.HOME)
            target = self.browser.find_element(By.CSS_SELECTOR, control)
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
            target.click()
            self.assertRegex(self.status(), r"Move [1-9]\d of")
        self.press(Keys.END, Keys.LEFT, Keys.LEFT, Keys.SPACE)
        self.wait(lambda: "Run" in self.texts("button"))
        self.assertRegex(self.status(), r"Move (\d+) of \1:")

    def test_private_cards_can_be_hidden(self):
        self.open_page("replay", CORPUS / "replays/calc-win.json")
        self.assertEqual(len(self.texts(".seat .card:not(.down)")), 40)
        self.press("h")
        self.assertEqual(self.texts(".seat .card:not(.down)"), [])

    def test_an_invalid_record_opens_at_its_fault(self):
        path = CORPUS / "replays/illegal-move.json"
        move = json.loads(self.run_program("replay", path, "--json"))["move"]
        self.open_page("replay", path)
        self.assertEqual(self.texts(".verdict strong"), ["INVALID"])
        self.assertIn(f"Move {move}, S1@1, is at fault", self.status())
        self.open_page("replay", "PP1-CALC-12-ABC")
        self.assertEqual(self.texts(".verdict strong"), ["DAMAGED"])

    def test_the_command_on_a_page_checks_it_again(self):
        shutil.copy(CORPUS / "replays/calc-win.json", self.folder / "it's a 게임.json")
        for arguments in (["replay", "it's a 게임.json"], ["verify", "it's a 게임.json", "--rank"]):
            self.open_page(*arguments)
            self.assertIn("not a proof", self.texts("main")[0])
            command = self.texts(".command")[0].replace("playproof", '"$0"', 1)
            subprocess.run(["sh", "-c", command, PROGRAM], cwd=self.folder, check=True,
                           capture_output=True)

    def test_a_listed_item_shows_whose_key_it_is(self):
        for name in ("illegal-move", "false-opening"):
            path = CORPUS / f"replays/{name}.json"
            key = json.loads(self.run_program("verify", path, "--json"))["at_fault"]
            self.open_page("verify", path)
            self.assertIn("ends in " + key[-12:], self.texts(".verdict")[0])
            self.assertIn("signed a false record", self.texts(".verdict")[0])
        path = CORPUS / "replays/illegal-move.json"
        item = json.loads(self.run_program("verify", path, "--json"))
        self.open_page("verify", path)
        self.assertRegex(self.texts(".verdict")[0], rf"(?s){item['claimed_name']}.*\(unconfirmed\)")
        (self.folder / "roster").write_text("Sample Z " + item["key"])
        self.open_page("verify", path, "--roster", "roster")
        self.assertRegex(self.texts(".verdict")[0], r"(?s)Sample Z.*\(by the roster\)")

    def test_an_audit_page_stays_small_and_lists_standings_and_findings(self):
        self.write_event(4000)
        self.open_page("audit", "log")
        self.assertLess((self.folder / "page.html").stat().st_size, 25000)
        self.assertEqual(len(self.texts(".interval")), 2)
        self.assertRegex(" ".join(self.texts("td")), r"Sample .* 4000 .*% .* - .*%")
        lines = (self.folder / "log").read_text().splitlines(keepends=True)
        (self.folder / "log").write_text("".join(lines[::2]))
        self.open_page("audit", "log")
        self.assertIn("The first 1000 of 2001", self.texts("main")[0])
        self.assertLess((self.folder / "page.html").stat().st_size, 125000)

    def test_names_stay_text_and_pages_fit_a_phone_in_light_and_dark(self):
        self.write_event(2, HOSTILE)
        self.run_program("play", "calc", "--certify", "--seat", "bot:greedy-1", "--name", HOSTILE,
                         "--out", "game.json")
        self.use_screen(360, 640)
        for arguments in (["replay", "game.json"], ["audit", "log"], ["verify", "game.json"],
                          ["verify", "game.json", "--rank"]):
            self.open_page(*arguments)
            self.assertIn(HOSTILE, self.texts("main")[0])
            self.assertEqual(self.texts("img"), [])
            self.assert_fits()
            backgrounds = set()
            for scheme in ("dark", "light"):
                self.use_scheme(scheme)
                body = self.browser.find_element(By.TAG_NAME, "body")
                backgrounds.add(body.value_of_css_property("background-color"))
            self.assertEqual(len(backgrounds), 2)

    def test_the_end_says_who_won_and_how_and_a_loss_says_so(self):
        for game, words, tone in (("calc-win", "wins with 280", "won"), ("lost", "loses", "lost")):
            self.open_page("replay", CORPUS / f"replays/{game}.json", "--at", 3)
            self.assertIn("Move 3 of", self.status())
            self.assertNotIn("Game over", self.status())
            self.assertEqual(len(self.texts(".laid .card.fresh")), 1)
            self.press(Keys.END)
            self.assertRegex(self.texts(f".result.{tone}")[0], "^Game over.*" + words)
            self.assertEqual(len(self.texts(".working li")), 4)
            self.assertIn("for the fewest cards", self.texts(".felt")[0])
            self.assertNotRegex(self.texts("main")[0], "bonus:|order:|calc-1")

    def test_a_round_of_blackjack_ends_on_its_own_cards(self):
        self.open_page("replay", CORPUS / "replays/blackjack-win.json")
        while "against the dealer's" not in self.status():
            self.press(Keys.RIGHT)
        dealer, hand = (" ".join(text.split()) for text in self.texts(".cards"))
        self.assertIn(f"{hand} against the dealer's {dealer}.", self.status())
        self.assertIn("Round 1 of", self.texts(".facts")[0])
        self.assertRegex(self.texts(".working li")[1], "^Round 1, bet")
        # The next bet is made on cards that must be seen first.
        self.press(Keys.RIGHT)
        self.assertEqual(self.texts(".facts"), ["Round 2 of 20"])
        self.assertEqual(len(self.texts(".card:not(.down)")), 3)
        self.press(Keys.LEFT)
        self.assertIn("against the dealer's", self.status())

    def test_on_a_phone_the_controls_seats_and_scores_are_in_view_with_long_names(self):
        seats = [f"--seat=human:{number}{LONG_NAME[1:]}" for number in range(3)]
        self.run_program("play", "calc", *seats, "--seat", "bot:greedy-1", "--out", "game.json",
                         input="draw\n" * 100)
        self.use_screen(360, 640)
        for game in ("game.json", CORPUS / "replays/calc-win.json"):
            self.open_page("replay", game)
            place = self.find(".controls").rect
            self.find('[aria-label="Next"]').click()
            self.assertEqual(self.find(".controls").rect, place)
            self.assert_in_view(".controls")
            self.browser.find_elements(By.CSS_SELECTOR, ".moves a")[5].send_keys(Keys.ENTER)
            self.assert_in_view(".controls, #status, .seat, .score")
            self.assertLess(self.find(".controls").rect["height"], 60)
            self.press(Keys.END)
            self.assert_in_view(".score")
            self.assert_fits()
        self.run_program("play", "calc", "--certify", "--seat", "bot:greedy-1", "--name", LONG_NAME,
                         "--out", "game.json")
        self.open_page("verify", "game.json", "--rank")
        self.assert_fits()
        self.assertLess(self.find("td.main.number ~ td.main.number").rect["height"], 30)

    def test_a_leaderboard_leads_to_its_games_and_leaves_none_out(self):
        code = self.run_program("code", CORPUS / "replays/calc-win.json").strip()
        while True:
            self.run_program("play", "calc", "--certify", "--seat", "bot:random-1", "--key",
                             CORPUS / "keys/sample.key", "--out", "low.json")
            if int(json.loads((self.folder / "low.json").read_text())["result"]["scores"][0]) < 280:
                break
        (self.folder / "t.txt").write_text(f"{code}\n{code.replace('-280-', '-999-')}\n{code}\n")
        self.open_page("verify", self.folder / "t.txt", self.folder / "low.json", "--rank",
                       "--link", "http://127.0.0.1/p.html")
        self.assertIn("t.txt:1, t.txt:3", self.texts("tbody tr")[0])
        self.assertEqual(self.find("tbody a").get_attribute("href"),
                         "http://127.0.0.1/p.html#" + code)
        self.find("tbody summary").click()
        self.wait(lambda: self.texts("tbody .code") == [code])
        fake, lower = self.texts(".verdict")
        self.assertIn("claims 999", fake)
        self.assertIn("Only this key's best game is ranked", lower)
        self.assertEqual(self.texts("h2")[0], "Calc, each on their own deal")
        self.assertNotIn(self.folder.name, (self.folder / "page.html").read_text())
        (self.folder / "page.html").unlink()
        self.run_program("verify", "t.txt", "--html", "page.html", "--link", "javascript:alert(1)")
        self.assertFalse((self.folder / "page.html").exists())

    def test_an_audit_page_tells_of_unread_logs_and_forfeits(self):
        entrants = [{"name": "A", "seat": "exec:head -n 1 >/dev/null"},
                    {"name": "B", "seat": "bot:random-1"}]
        event = {"name": "Sample", "rules": "calc-1", "games": 2, "entrants": entrants}
        (self.folder / "event.json").write_text(json.dumps(event))
        self.run_program("tournament", "event.json", "--key", CORPUS / "keys/sample.key",
                         "--out", "log", "--no-trial")
        self.open_page("audit", self.folder / "log", SAMPLES / "organiser.pub")
        self.assertRegex(self.texts("tbody tr")[0], r"organiser.pub\s+not-read")
        self.assertIn("1 file could not be read", self.texts(".summary")[0])
        self.assertIn("There were 2 forfeits", self.texts("main")[0])
        self.assertNotIn("/", self.texts(".command")[0])

    def test_a_batch_leads_from_its_index_to_a_log_and_from_there_to_a_game(self):
        self.use_screen(360, 640)
        self.open_page("audit", CORPUS / "logs", "--link", "http://127.0.0.1/p.html")
        self.assert_fits()
        entry = self.browser.find_element(By.LINK_TEXT, "logs/calc-tournament.jsonl")
        entry.send_keys(Keys.ENTER)
        self.wait(lambda: self.texts(":target") == ["logs/calc-tournament.jsonl"])
        address, game = self.find(":target ~ section a.button").get_attribute("href").split("#")
        self.assertEqual(address, "http://127.0.0.1/p.html")
        self.assertIn(parse_qs(game)["replay"][0],
                      (CORPUS / "logs/calc-tournament.jsonl").read_text().splitlines())


if __name__ == "__main__":
    unittest.main()
