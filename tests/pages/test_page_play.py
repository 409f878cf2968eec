"""Playing in the page, and its key."""

import json
import re
import subprocess
import tempfile
import unittest

from browser import CORPUS, LONG_NAME, By, InPage, Keys, write_page


class Play(InPage):
    def setUp(self):
        super().setUp()
        self.visit()
        self.browser.execute_script("localStorage.clear()")

    def begin(self, game, name="Sample", phrase="", second_person=False):
        self.visit("play")
        self.click("Play " + game)
        self.fill("Your name", name)
        self.fill("Shared phrase", phrase)
        if second_person:
            self.field("Certify").click()
            self.field("Seat 2").send_keys("person")
            self.field("Shuffle order").click()
        self.click("Start")
        self.wait(lambda: self.texts(".felt"))

    def winning_line(self, game, bot):
        """A phrase on which the bot wins for the player, and its moves."""
        for number in range(100):
            ran = self.run_program("play", game, "--certify", "--seat", bot, "--name", "Me",
                                   "--seed", number, "--out", "line.json", "--json")
            if "code" in json.loads(ran.splitlines()[-1]):
                moves = re.findall(r"\d\. (\S+) +Me ", self.run_program("replay", "line.json"))
                return str(number), moves
        self.fail("no win")

    def lay(self, move):
        card, seat = move.split("@")
        face = card.translate(str.maketrans("x-S", "×−§"))
        self.browser.find_element(By.XPATH, f'//button[span[text()="{face}"]]').click()
        self.assert_in_view(".seat, .score, .held, .preview, .offers")
        self.assert_fits()
        target = self.browser.find_elements(By.CSS_SELECTOR, ".seat")[int(seat) - 1]
        self.assertRegex(target.find_element(By.CSS_SELECTOR, ".preview").text, r"here → -?\d")
        target.click()

    def won_code(self):
        self.assertIn("wins with", self.texts(".result.won")[0])
        (code,) = self.texts(".code")
        checked = json.loads(self.run_program("verify", code, "--certified", "--json"))
        self.assertEqual((checked["verdict"], checked["score"]), ("valid", self.texts(".score")[0]))
        return code, checked

    def test_calc_is_won_by_touch_on_a_phone_through_reloads(self):
        phrase, moves = self.winning_line("calc", "bot:greedy-1")
        self.use_screen(360, 640)
        # As over plain HTTP.
        self.before_page("delete Navigator.prototype.clipboard")
        self.begin("Calc", LONG_NAME, phrase)
        for move in moves:
            table = self.texts(".felt, .own")
            self.browser.refresh()
            self.wait(lambda: self.texts(".felt, .own") == table)
            self.click("Draw a card") if move == "draw" else self.lay(move)
        code, checked = self.won_code()
        self.assertEqual((checked["claimed_name"], checked["seed"]), (LONG_NAME, phrase))
        self.assert_in_view(".score")
        self.assert_fits()
        self.browser.refresh()
        self.click("Copy its link")
        self.click("Check")
        self.paste_into(self.field("Paste a code"))
        pasted = self.field("Paste a code").get_attribute("value")
        self.assertEqual(pasted, f"{self.address}#{code}")
        self.wait(lambda: self.verdicts() == ["valid ok"])

    def test_blackjack_is_won_by_keyboard_from_a_file(self):
        phrase, moves = self.winning_line("blackjack", "bot:basic-1")
        self.address = self.addresses[0]
        self.use_screen(360, 640)
        self.begin("Blackjack", phrase=phrase)
        for move in moves:
            if "Go on" in self.texts("button"):
                self.press(Keys.ENTER)
            self.assert_in_view(".place, .offers")
            self.press(move[-1] if move.startswith("bet") else move[0])
        self.won_code()
        self.assertEqual(len(self.texts(".working li")), 21)

    def test_calc_goes_by_keyboard_and_says_why_a_move_is_not_allowed(self):
        self.begin("Calc", phrase="monday")
        self.press("?")
        self.assertIn("The end and the score", self.texts("dialog")[0])
        self.press(Keys.ESCAPE)
        self.wait(lambda: not self.texts("dialog"))
        while len(self.texts(".target")) in (0, 4):
            self.press(Keys.RIGHT)
        self.assertNotEqual(self.browser.switch_to.active_element.value_of_css_property(
            "outline-style"), "none")
        table = self.texts(".cards")
        self.press(self.texts(".seat:not(.target) .badge")[0])
        self.assertIn("Not there", self.status())
        self.assertEqual(self.texts(".cards"), table)
        self.press(self.texts(".target .badge")[0])
        self.assertNotEqual(self.texts(".cards"), table)
        self.press("d" * 100)
        self.assertIn("Game over", self.status())
        self.assertEqual(self.texts(".result.won") != [], self.texts(".code") != [])

    def test_two_people_get_a_curtain_between_their_turns(self):
        self.begin("Calc", "First", second_person=True)
        for name in ("First", "Player 2", "First"):
            self.assertEqual(self.status(), f"Pass the device to {name}.")
            self.press("d")
            self.assertEqual(self.texts(".held, .hand"), [])
            self.click("Show the hand")
            self.assertNotEqual(self.texts(".held"), [])
            self.press("d")

    def test_a_finished_game_is_reviewed_played_again_and_counted(self):
        phrase, moves = self.winning_line("blackjack", "bot:basic-1")
        expected = json.loads(self.run_program("replay", "line.json", "--review", "--json"))
        worst = max(expected["review"], key=lambda entry: entry["loss"])
        self.use_screen(360, 640)
        self.begin("Blackjack", phrase=phrase)
        for move in moves:
            if "Go on" in self.texts("button"):
                self.press(Keys.ENTER)
            self.press(move[-1] if move.startswith("bet") else move[0])
        _, checked = self.won_code()
        self.assertIn(f"about once in {checked['blind_one_in']} games", self.texts(".play")[0])
        self.click("Review")
        self.wait(lambda: self.texts("#status .costly"))
        self.assertRegex(self.texts("#status .costly")[0],
                         rf"^Move {worst['move']}: .* by {int(worst['loss'])}\.\d+ expected")
        self.assertEqual(len(self.texts(".advice .costly")), 3)
        self.press("w")
        self.assertEqual(self.texts("#status .costly"), self.texts(".advice .costly")[1:2])
        self.assert_fits()

        self.visit("play")
        self.assertEqual(self.texts(".figures"), [
            "Blackjack (Rounds: 20), certified, on a shared deal: won 1 of 1 (100%), "
            f"best {checked['score']}"])
        self.find(".figures a").click()
        self.click("Play again")
        self.wait(lambda: self.texts(".offers"))
        self.press("l")
        self.visit("play")
        self.assertIn("won 1 of 2 (50%)", self.texts(".figures")[0])

    def test_a_game_against_search_1_is_the_programs_and_its_set_up_is_remembered(self):
        self.visit("new=calc")
        self.fill("Your name", "민지")
        self.field("Certify").click()
        self.field("Seat 3").send_keys("bot search-1")
        self.click("Start")
        self.wait(lambda: self.texts(".felt"))
        self.press("ddd")
        self.browser.refresh()
        self.wait(lambda: self.texts(".felt"))
        self.press("d" * 100)
        self.click("Save the replay file")
        game = self.downloaded(f"calc-{self.browser.current_url.split('=')[1]}.json")
        self.assertIn("search-1", game.read_text())
        self.assertEqual(json.loads(self.run_program("verify", game, "--json"))["verdict"], "valid")
        self.visit("new=calc")
        self.assertEqual([self.field(label).get_attribute("value")
                          for label in ("Your name", "Seat 2", "Seat 3")],
                         ["민지", "bot:greedy-1", "bot:search-1"])

    def test_the_daily_challenge_keeps_its_cards_until_it_is_finished(self):
        self.before_page("Date.now = () => Date.parse('2027-01-04T23:30:00Z')")
        self.visit("play")
        self.click("Daily challenge")
        self.click("Start")
        self.click("Save the replay file")
        game = self.downloaded(f"calc-{self.browser.current_url.split('=')[1]}.json")
        checked = json.loads(self.run_program("verify", game, "--json"))
        self.assertEqual((checked["seed"], checked["certified"]), ("2027-01-04", True))
        self.click("Check")
        self.find("form > .buttons input").send_keys(str(game))
        self.click("Watch")
        self.wait(lambda: "shows no hidden card" in "".join(self.texts(".viewer")))
        open_hands = [hand for hand in self.texts(".hand") if re.search(r"[+−×]", hand)]
        self.assertEqual(len(open_hands), 1)
        self.assertNotIn("Review the moves", self.texts("button"))

    def test_a_double_tap_makes_one_move(self):
        self.begin("Calc", phrase="monday")
        self.browser.execute_script("""for (const detail of [1, 2]) {
            document.querySelector(".offers button")
              .dispatchEvent(new MouseEvent("click", {detail, bubbles: true})); }""")
        self.assertEqual(self.texts(".remark")[0], "11 in hand")

    def test_a_bad_set_up_is_refused_with_its_reason(self):
        self.visit("new=calc")
        self.fill("Your name", "x" * 65)
        self.click("Start")
        self.assertIn("longer than 64", self.texts(".problem")[0])

    def test_two_tabs_overwrite_nothing(self):
        self.begin("Calc")
        first, game = self.browser.current_window_handle, self.browser.current_url.split("#")[1]
        self.browser.switch_to.new_window("tab")
        # A frozen tab hears of no change, and must still not play on from an old position.
        self.before_page("addEventListener('storage', (e) => e.stopImmediatePropagation())")
        self.visit(game)
        second = self.browser.current_window_handle
        self.browser.switch_to.window(first)
        self.press("dd")
        table = self.texts(".felt")
        self.browser.switch_to.window(second)
        self.press("d")
        self.assertIn("another tab", self.status())
        self.assertEqual(self.texts(".felt"), table)
        self.begin("Blackjack")
        self.visit("play")
        self.assertEqual([words.split(" ")[0] for words in self.texts(".saved a")],
                         ["Blackjack", "Calc,"])
        self.use_screen(360, 640)
        self.assert_fits()
        self.click("Rules")
        self.assert_fits()
        self.doCleanups()
        self.browser.close()
        self.browser.switch_to.window(first)

    def test_it_plays_where_storage_is_refused(self):
        self.before_page("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
        self.begin("Calc")
        self.assertIn("not saving", self.texts(".play .warning")[0])
        self.press("d" * 100)
        self.assertIn("Game over", self.status())

    def test_keys_move_both_ways(self):
        self.begin("Calc")
        self.press("d")
        self.click("Save the replay file")
        game = self.downloaded(f"calc-{self.browser.current_url.split('=')[1]}.json")
        self.click("Key")
        self.click("Export the secret key")
        exported = self.downloaded("player.key")
        (own,) = self.texts("#public-key")
        self.assertEqual(self.run_program("key", "show", exported).strip(), own)
        subprocess.run(["minisign", "-S", "-s", exported, "-m", game], check=True)
        subprocess.run(["minisign", "-V", "-q", "-P", own, "-m", game], check=True)
        self.run_program("play", "--resume", game, "--key", exported, input="draw\n" * 100)
        self.assertEqual(json.loads(self.run_program("verify", game, "--json"))["verdict"], "valid")

        sample = (CORPUS / "keys/sample.key.pub").read_text().split()[-1]
        self.find("input[type=file]").send_keys(str(CORPUS / "keys/sample.key.pub"))
        self.wait(lambda: "public key" in "".join(self.texts(".problem")))
        self.find("input[type=file]").send_keys(str(CORPUS / "keys/sample-locked.key"))
        self.field("Passphrase of").send_keys("sample passphrase\n")
        self.wait(lambda: self.texts("#public-key") == [sample])
        exported.unlink()
        self.fill("Passphrase for the file", "다른 암호")
        self.click("Export the secret key")
        shown = self.run_program("key", "show", self.downloaded("player.key"), input="다른 암호\n")
        self.assertEqual(shown.strip(), sample)
        self.assertIn("encrypted", exported.read_text())

        # The game that the first key began still goes on.
        self.click("Play")
        self.click("Calc, certified")
        self.wait(lambda: self.texts(".felt"))
        self.press("d" * 100)
        self.assertIn("Game over", self.status())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
