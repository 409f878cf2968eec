"""The HTML pages, in headless Chromium. PLAYPROOF names the program."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

if not shutil.which("chromedriver"):
    print("chromedriver is not installed")
    sys.exit(77)

from selenium import webdriver  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402
from selenium.webdriver.common.by import By  # noqa: E402
from selenium.webdriver.common.keys import Keys  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
PROGRAM = os.path.abspath(os.environ["PLAYPROOF"])
HOSTILE = "</script><img src=x onerror=alert(1)><!--{{style}}&lt;민지"


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tearDown(self):
        # A script error shows here, and so does any fetch, which the page's own policy refuses.
        self.assertEqual(self.browser.get_log("browser"), [])

    def run_program(self, *arguments):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        return subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=environment,
                              capture_output=True, text=True, check=False).stdout

    def open_page(self, *arguments, fragment=""):
        self.run_program(*arguments, "--html", "page.html")
        self.browser.get("about:blank")
        self.browser.get((self.folder / "page.html").as_uri() + fragment)

    def texts(self, selector):
        return [found.text for found in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def status(self):
        return self.texts("#status")[0]

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def write_event(self, games, name="Sample"):
        entrants = [{"name": name, "seat": "bot:greedy-1"}, {"name": "B", "seat": "bot:random-1"}]
        event = {"name": name, "rules": "calc-1", "games": games, "entrants": entrants}
        (self.folder / "event.json").write_text(json.dumps(event))
        self.run_program("tournament", "event.json", "--key", CORPUS / "keys/sample.key",
                         "--out", "log")

    def test_both_games_step_by_keyboard_to_their_recorded_scores(self):
        for game in ("calc-win", "blackjack-win"):
            path = CORPUS / f"replays/{game}.json"
            record = json.loads(path.read_text())
            self.open_page("replay", path)
            self.assertEqual(self.texts(".verdict strong"), ["VALID"])
            self.press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
            self.assertIn(f"Move 2 of {len(record['moves'])}", self.status())
            self.assertTrue(self.browser.current_url.endswith("#move=2"))
            self.press(Keys.END)
            self.assertEqual(self.texts(".score"), record["result"]["scores"])
            self.assertEqual(len(self.texts("polyline")), len(record["seats"]))
            self.assertRegex("".join(self.texts(".card")), "[×♠♦♥♣]")

    def test_a_link_the_slider_the_chart_and_play_all_move(self):
        self.open_page("replay", CORPUS / "replays/calc-win.json", fragment="#move=7")
        self.assertIn("Move 7 of", self.status())
        self.browser.find_elements(By.CSS_SELECTOR, ".moves a")[3].send_keys(Keys.ENTER)
        WebDriverWait(self.browser, 20).until(lambda _: "Move 3 of" in self.status())
        for control in ("input", "svg"):
            self.press(Keys.HOME)
            target = self.browser.find_element(By.CSS_SELECTOR, control)
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
            target.click()
            self.assertRegex(self.status(), r"Move [1-9]\d of")
        self.press(Keys.END, Keys.LEFT, Keys.LEFT, Keys.SPACE)
        WebDriverWait(self.browser, 20).until(lambda _: "Play" in self.texts("button"))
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
            command = self.texts("pre")[0].replace("playproof", '"$0"', 1)
            subprocess.run(["sh", "-c", command, PROGRAM], cwd=self.folder, check=True,
                           capture_output=True)

    def test_a_listed_item_shows_whose_key_it_is(self):
        for name in ("illegal-move", "false-opening"):
            path = CORPUS / f"replays/{name}.json"
            key = json.loads(self.run_program("verify", path, "--json"))["at_fault"]
            self.open_page("verify", path)
            self.assertEqual(self.texts("td")[3], key[-12:])
            self.assertIn("signed a false record", self.texts(".why div")[0])
        path = CORPUS / "replays/illegal-move.json"
        item = json.loads(self.run_program("verify", path, "--json"))
        self.open_page("verify", path)
        self.assertEqual(self.texts("td")[1], item["claimed_name"] + " (unconfirmed)")
        (self.folder / "roster").write_text("Sample Z " + item["key"])
        self.open_page("verify", path, "--roster", "roster")
        self.assertEqual(self.texts("td")[1], "Sample Z (by the roster)")

    def test_an_audit_page_stays_small_and_lists_standings_and_findings(self):
        self.write_event(4000)
        self.open_page("audit", "log")
        self.assertLess((self.folder / "page.html").stat().st_size, 16000)
        self.assertEqual(len(self.texts(".interval")), 2)
        self.assertRegex(self.texts("tbody tr")[0], r"Sample .* 4000 .*% .* - .*%")
        lines = (self.folder / "log").read_text().splitlines(keepends=True)
        (self.folder / "log").write_text("".join(lines[::2]))
        self.open_page("audit", "log")
        self.assertIn("The first 1000 of 2001", self.texts("main")[0])
        self.assertLess((self.folder / "page.html").stat().st_size, 120000)

    def test_names_stay_text_and_pages_fit_a_phone_in_light_and_dark(self):
        self.write_event(2, HOSTILE)
        self.run_program("play", "calc", "--certify", "--seat", "bot:greedy-1", "--name", HOSTILE,
                         "--out", "game.json")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for arguments in (["replay", "game.json"], ["audit", "log"], ["verify", "game.json"],
                          ["verify", "game.json", "--rank"]):
            self.open_page(*arguments)
            self.assertIn(HOSTILE, self.texts("main")[0])
            self.assertEqual(self.texts("img"), [])
            self.assertLessEqual(
                self.browser.execute_script("return document.documentElement.scrollWidth"), 360)
            for why in self.browser.find_elements(By.CSS_SELECTOR, ".why div"):
                self.assertLessEqual(why.rect["x"] + why.rect["width"], 360)
            backgrounds = set()
            for scheme in ("dark", "light"):
                self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                    "features": [{"name": "prefers-color-scheme", "value": scheme}]})
                body = self.browser.find_element(By.TAG_NAME, "body")
                backgrounds.add(body.value_of_css_property("background-color"))
            self.assertEqual(len(backgrounds), 2)


if __name__ == "__main__":
    unittest.main()
