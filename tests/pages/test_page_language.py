"""The page and the reports in other languages."""

import itertools
import tempfile
import unittest

from browser import CORPUS, SAMPLES, InPage, Keys, write_page
from selenium.webdriver.support.select import Select


class Language(InPage):
    def lang(self):
        return self.find("html").get_attribute("lang")

    def test_it_follows_the_browser_the_switch_and_the_address_in_rising_order(self):
        self.visit()
        self.assertEqual(self.lang(), "en")
        self.before_page("Object.defineProperty(navigator, 'languages', {value: ['fr', 'ko-KR']})")
        self.visit("check")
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
        self.assertIn("이겼습니다(점수 24)", self.status())
        self.browser.refresh()
        self.wait(self.verdicts)
        self.assertEqual(self.lang(), "ko")

    def each_screen(self, language, look):
        codes = [self.run_program("code", SAMPLES / f"{game}-win.json").strip()
                 for game in ("calc", "blackjack")]
        for code in (*codes, codes[0].replace("-24-", "-99-"), codes[0][:90]):
            self.visit(f"{code}&lang={language}")
            self.press(Keys.END)
            look()
        for code in codes:
            self.visit(f"{code}&lang={language}")
            self.find(".review button").send_keys(Keys.ENTER)
            self.wait(lambda: self.texts(".review details"))
            look()
        self.swap_storage({})
        for game in ("calc", "blackjack"):
            self.visit(f"new={game}&lang={language}")
            self.find(".tick input").click()
            look()
            self.find(".tick input").click()
            self.find("form .primary").click()
            self.wait(lambda: self.texts(".lesson"))
            look()
            self.press(Keys.ESCAPE)
            self.wait(lambda: not self.texts("dialog"))
            self.press(Keys.RIGHT)
            look()
            self.play(moves=2)
            look()
            self.play()
            look()
            self.press("?")
            look()
        for fragment in ("", "play", "daily=calc", "key", "about", "game=none", "check"):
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

    def test_every_korean_screen_fits_a_phone_and_passes_axe(self):
        def look():
            self.assertEqual(self.lang(), "ko")
            self.assertEqual(self.find("main").value_of_css_property("word-break"), "keep-all")
            self.assert_fits()
            self.use_scheme(next(schemes))
            self.assert_accessible()

        schemes = itertools.cycle(("light", "dark", "dark"))
        self.use_screen(360, 640)
        self.each_screen("ko", look)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
