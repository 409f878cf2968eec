"""The page and the reports in other languages."""

import tempfile
import unittest

from browser import CORPUS, SAMPLES, InPage, Keys, write_page
from selenium.webdriver.support.select import Select


class Language(InPage):
    def setUp(self):
        super().setUp()
        self.visit()
        self.browser.execute_script("localStorage.clear()")

    def lang(self):
        return self.find("html").get_attribute("lang")

    def test_it_follows_the_browser_the_switch_and_the_address_in_rising_order(self):
        self.assertEqual(self.lang(), "en")
        self.before_page("Object.defineProperty(navigator, 'languages', {value: ['fr', 'ko-KR']})")
        self.visit()
        self.assertEqual((self.lang(), self.texts("h1")), ("ko", ["점수 확인"]))
        self.find("form > .buttons input").send_keys(str(SAMPLES / "thread.txt"))
        self.wait(lambda: "유효 3개" in "".join(self.texts(".summary")))
        Select(self.find("nav select")).select_by_visible_text("English")
        self.wait(lambda: "3 valid" in "".join(self.texts(".summary")))
        self.visit()
        self.assertEqual(self.lang(), "en")
        code = self.run_program("code", SAMPLES / "calc-win.json").strip()
        self.visit(code + "&lang=ko")
        self.press(Keys.END)
        self.assertEqual((self.lang(), self.verdicts()), ("ko", ["valid ok"]))
        self.assertIn("24점으로 이겼습니다", self.status())

    def each_screen(self, language, look):
        codes = [self.run_program("code", SAMPLES / f"{game}-win.json").strip()
                 for game in ("calc", "blackjack")]
        for code in (*codes, codes[0].replace("-24-", "-99-"), codes[0][:90]):
            self.visit(f"{code}&lang={language}")
            self.press(Keys.END)
            look()
        for code in codes:
            self.visit(f"{code}&lang={language}")
            self.find(".review button").click()
            self.wait(lambda: self.texts(".review details"))
            look()
        for game, moves in (("calc", [Keys.RIGHT, "d" * 100]), ("blackjack", ["1", "s"])):
            self.visit(f"new={game}&lang={language}")
            if self.find(".tick input").is_selected():
                self.find(".tick input").click()
            look()
            self.find("form .primary").click()
            self.wait(lambda: self.texts(".felt"))
            for keys in (*moves, "?"):
                self.press(keys)
                look()
        for fragment in ("play", "key", "about", "game=none", "check"):
            self.visit(f"{fragment}&lang={language}")
            look()
        files = [SAMPLES / "thread.txt", SAMPLES / "event.jsonl", SAMPLES / "roster.txt",
                 CORPUS / "logs/refereed.jsonl", CORPUS / "logs/game-removed.jsonl"]
        self.find("form > .buttons input").send_keys("\n".join(map(str, files)))
        self.wait(lambda: self.texts(".summary"))
        look()
        for arguments in (["replay", SAMPLES / "calc-win.json"], ["audit", SAMPLES / "event.jsonl"],
                          ["verify", SAMPLES / "thread.txt", "--rank", "--link", self.address]):
            self.run_program(*arguments, "--html", "report.html", "--lang", language)
            self.browser.get((self.folder / "report.html").as_uri())
            look()

    def test_no_text_bypasses_the_catalogue(self):
        self.each_screen("pseudo", self.assert_no_english)

    def test_every_korean_screen_fits_a_phone(self):
        def look():
            self.assertEqual(self.lang(), "ko")
            self.assertEqual(self.find("main").value_of_css_property("word-break"), "keep-all")
            self.assert_fits()

        self.use_screen(360, 640)
        self.each_screen("ko", look)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
