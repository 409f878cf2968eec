"""Playing in the page, and its key."""

import json
import re
import subprocess
import tempfile
import unittest

from browser import CORPUS, LONG_NAME, TAUGHT, By, InPage, Keys, write_page

RANDOM_BOT = """python3 -uc 'import json, random, sys
for line in sys.stdin: "legal" in line and print(random.choice(json.loads(line)["legal"]))'"""


class Play(InPage):
    def begin(self, game, name="Sample", phrase="", second_person=False):
        self.visit("new=" + game.lower())
        self.fill("Your name", name)
        self.fill("Shared phrase", phrase)
        if second_person:
            self.field("Certify").click()
            self.field("Seat 2").send_keys("person")
            self.field("Shuffle order").click()
        self.tap("Start")
        if self.address.startswith("file:"):
            self.protect_key()
        self.wait(lambda: self.texts(".felt"))

    def move(self, *keys):
        for key in keys:
            self.press(key)
            self.wait(lambda: self.texts('.play[aria-busy="false"]'))

    def play_blackjack(self, moves):
        for move in moves:
            if "Go on" in self.texts("button"):
                self.press(Keys.ENTER)
            self.assert_in_view(".place, .offers")
            self.move(move[-1] if move.startswith("bet") else move[0])

    def saved_file(self):
        self.click("Save the replay file")
        return self.downloaded(f"calc-{self.browser.current_url.split('=')[1]}.json")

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
        card = self.browser.find_element(By.XPATH, f'//button[div/span[text()="{face}"]]')
        self.browser.execute_script("arguments[0].click()", card)
        self.assert_in_view(".seat, .score, .held, .preview, .offers")
        self.assert_fits()
        target = self.browser.find_elements(By.CSS_SELECTOR, ".seat")[int(seat) - 1]
        self.assertRegex(target.find_element(By.CSS_SELECTOR, ".preview").text, r"here → -?\d")
        self.browser.execute_script("arguments[0].click()", target)

    def won_code(self):
        self.assertIn("wins with", self.texts(".result.won")[0])
        self.tap("The code that proves it")
        (code,) = self.wait(lambda: self.texts(".code"))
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
            table = self.texts(".score, .card")
            self.browser.refresh()
            self.wait(lambda: self.texts(".score, .card") == table)
            self.tap("Draw a card") if move == "draw" else self.lay(move)
            self.wait(lambda: self.texts(".score, .card") != table)
        code, checked = self.won_code()
        self.assertEqual((checked["claimed_name"], checked["seed"]), (LONG_NAME, phrase))
        self.assert_in_view(".end h2, .result, .next")
        self.assert_fits()
        self.click("Copy its link")
        self.assertEqual(self.pasted(), f"{self.address}#{code}")
        self.click("Back it up")
        self.click("Export the secret key")
        self.click("Save the key file")
        self.wait(lambda: not self.texts(".backup"))

    def test_a_first_game_teaches_itself_and_plays_each_bot_out(self):
        self.swap_storage({})
        self.use_scheme("light", motion="no-preference")
        self.visit()
        self.click("Play today's Calc")
        for _ in range(3):
            self.wait(lambda: self.texts(".lesson .card"))
            self.tap("Next")
        self.tap("Next")
        self.shows(".lesson", "swaps your hand")
        self.tap("Let's play")
        self.shows("#status", "Your turn")
        self.browser.execute_script("""window.told = new Set();
            new MutationObserver(() => told.add(document.querySelector("#status").textContent))
              .observe(document.body, {subtree: true, characterData: true, childList: true});""")
        self.tap("Draw a card")
        self.wait(lambda: self.texts(".playing-out"))
        self.shows("#status", "Your turn")
        told = self.browser.execute_script("return [...told]")
        steps = [line for line in told if "Your turn" not in line]
        self.assertEqual(steps, self.texts(".recent p"))
        self.assertEqual(len(self.texts(".gained")), 1)
        self.assertNotEqual(self.texts(".change"), [])
        self.tap("Draw a card")
        self.tap("Skip")
        self.assertIn("Your turn", self.status())
        self.browser.refresh()
        self.wait(lambda: self.texts(".felt"))
        self.press("?")
        self.assertNotIn("x5@2", self.wait(lambda: self.texts("dialog"))[0])

    def test_blackjack_is_won_by_keyboard_from_a_file(self):
        phrase, moves = self.winning_line("blackjack", "bot:basic-1")
        self.address = self.addresses[0]
        self.swap_storage()
        self.use_screen(360, 640)
        self.begin("Blackjack", phrase=phrase)
        self.play_blackjack(moves)
        self.won_code()
        self.open_details()
        self.assertEqual(len(self.texts(".working li")), 21)

    def test_calc_goes_by_keyboard_and_says_why_a_move_is_not_allowed(self):
        self.begin("Calc", phrase="monday")
        self.press("?")
        self.shows("dialog", "The end and the score")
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
        self.move(self.texts(".target .badge")[0])
        self.assertNotEqual(self.texts(".cards"), table)
        self.play()
        self.shows(".end", "Game over")
        self.assertEqual(self.texts(".result.won") != [],
                         "The code that proves it" in self.texts("summary"))

    def test_two_people_get_a_curtain_between_their_turns(self):
        self.begin("Calc", "First", second_person=True)
        for name in ("First", "Player 2", "First"):
            self.assertEqual(self.status(), f"Pass the device to {name}.")
            self.press("d", Keys.RIGHT, Keys.ENTER, Keys.SPACE)
            self.assertEqual(self.texts(".held, .hand"), [])
            self.tap("Show the hand")
            self.assertNotEqual(self.texts(".held"), [])
            self.find(".offers button").send_keys(Keys.ENTER)
            self.shows("#status", "Pass the device")

    def test_a_finished_game_is_reviewed_played_again_and_counted(self):
        phrase, moves = self.winning_line("blackjack", "bot:basic-1")
        expected = json.loads(self.run_program("replay", "line.json", "--review", "--json"))
        worst = max(expected["review"], key=lambda entry: entry["loss"])
        self.use_screen(360, 640)
        self.begin("Blackjack", phrase=phrase)
        self.play_blackjack(moves)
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
        place = self.texts("#status > span")[0].split(":")[0]
        self.browser.refresh()
        self.wait(lambda: self.texts(".advice .costly"))
        self.assertIn(place, self.status())

        self.visit("play")
        self.assertEqual(self.texts(".figures"), [
            "Blackjack (Rounds: 20), certified, on a shared deal: won 1 of 1 (100%), "
            f"best {checked['score']}"])
        self.find(".figures a").click()
        self.click("Play this deal again")
        self.wait(lambda: self.texts(".offers"))
        self.move("l")
        self.shows(".end", "loses with 20")
        self.visit("play")
        self.assertIn("won 1 of 2 (50%)", self.texts(".figures")[0])

    def test_a_game_against_search_1_is_the_programs_and_its_set_up_is_remembered(self):
        self.visit("new=calc")
        self.fill("Your name", "민지")
        self.field("Certify").click()
        self.field("Seat 3").send_keys("bot search-1")
        self.field("Seat 1").send_keys("bot random-1")
        self.field("Seat 4").send_keys("person")
        self.click("Start")
        self.wait(lambda: self.texts(".felt"))
        self.assertEqual(self.texts(".seat .name"), ["Bot 1", "Bot 2", "Bot 3", "민지"])
        self.move(*"ddd")
        self.browser.refresh()
        self.wait(lambda: self.texts(".felt"))
        self.play()
        game = self.saved_file()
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
        self.shows("main", "next challenge comes in 30 min")
        self.click("Play today's")
        self.shows(".caption", "2027-01-04")
        game = self.saved_file()
        checked = json.loads(self.run_program("verify", game, "--json"))
        self.assertEqual((checked["seed"], checked["certified"]), ("2027-01-04", True))
        self.visit("check")
        self.find("form > .buttons input").send_keys(str(game))
        self.click("Watch")
        self.wait(lambda: "shows no hidden card" in "".join(self.texts(".viewer")))
        open_hands = [hand for hand in self.texts(".hand") if re.search(r"[+−×]", hand)]
        self.assertEqual(len(open_hands), 1)
        self.assertNotIn("Review the moves", self.texts("button"))

    def test_a_lost_daily_is_shared_and_a_friends_link_spoils_nothing(self):
        self.before_page("Date.now = () => Date.parse('2027-01-05T08:00:00Z')")
        self.visit("daily=blackjack&date=2027-01-04")
        self.click("Play the deal of 2027-01-04")
        self.wait(lambda: self.texts(".offers"))
        self.move("l")
        self.shows(".end", "Go to today's challenge")
        self.click("Copy your result")
        self.assertEqual(self.pasted(), "Blackjack, daily challenge of 2027-01-04: lost with 20\n"
                         f"{self.address}#daily=blackjack&date=2027-01-04")

        code = None
        while not code:
            ran = self.run_program("play", "calc", "--certify", "--seat", "exec:" + RANDOM_BOT,
                                   "--seed", "2027-01-05", "--no-sandbox", "--json")
            code = json.loads(ran.splitlines()[-1]).get("code")
        self.visit(code)
        self.assertEqual((self.verdicts(), self.texts(".card")), (["valid ok"], []))
        self.click("Play today's Calc")
        self.wait(lambda: self.texts(".felt"))
        self.play()
        self.click("Copy your result")
        self.assertRegex(self.pasted(), r"2027-01-05: score -?\d+, place [1-4] of 4\nhttp")
        self.visit(code)
        self.assertNotEqual(self.texts(".card"), [])

    def test_the_second_tap_of_a_double_tap_does_nothing(self):
        def double_tap(selector, then):
            self.browser.execute_script("""return (async () => {
                const first = new MouseEvent("click", {detail: 1, bubbles: true});
                const second = new MouseEvent("click", {detail: 2, bubbles: true});
                const before = document.querySelector("main").textContent;
                document.querySelector(arguments[0]).dispatchEvent(first);
                while (document.querySelector("main").textContent === before
                       || !document.querySelector(`.play[aria-busy="false"] ${arguments[1]}`))
                  await new Promise((done) => setTimeout(done, 5));
                document.querySelector(arguments[1]).dispatchEvent(second);
                await new Promise((done) => setTimeout(done, 500)); })()""", selector, then)

        self.visit("new=blackjack")
        double_tap("form .primary", ".offers button")
        self.assertEqual(self.texts(".facts"), ["Round 1 of 20"])
        self.move("l")
        double_tap(".next .primary", ".offers button:last-child")
        self.assertEqual(self.texts(".facts, .end"), ["Round 1 of 20"])
        self.begin("Calc", phrase="monday")
        double_tap(".offers button", ".offers button")
        self.assertEqual(self.texts(".remark")[0], "11 in hand")

    def test_a_bad_set_up_is_refused_with_its_reason(self):
        self.visit("new=calc")
        self.fill("Your name", "x" * 65)
        self.click("Start")
        self.shows(".problem", "longer than 64")

    def test_two_tabs_overwrite_nothing(self):
        self.begin("Calc")
        first, game = self.browser.current_window_handle, self.browser.current_url.split("#")[1]
        self.browser.switch_to.new_window("tab")
        # A frozen tab hears of no change, and must still not play on from an old position.
        self.before_page("BroadcastChannel = class { postMessage() {} }")
        self.visit(game)
        second = self.browser.current_window_handle
        self.browser.switch_to.window(first)
        self.move(*"dd")
        table = self.texts(".score, .card")
        self.browser.switch_to.window(second)
        self.press("d")
        self.shows("#status", "another tab")
        self.assertEqual(self.texts(".score, .card"), table)

        self.browser.switch_to.window(first)
        self.visit("play")
        self.tap("Delete")
        self.click("Delete it")
        self.wait(lambda: not self.texts(".saved"))
        self.browser.switch_to.window(second)
        self.press("d")
        self.shows(".problem", "no such game")
        self.begin("Blackjack")
        self.visit("play")
        self.assertEqual([words.split(" ")[0] for words in self.texts(".saved a")],
                         ["Blackjack"])
        self.use_screen(360, 640)
        self.assert_fits()
        self.click("Rules")
        self.assert_fits()
        self.doCleanups()
        self.browser.close()
        self.browser.switch_to.window(first)

    def test_it_plays_where_storage_is_refused(self):
        self.before_page("""for (const name of ["localStorage", "sessionStorage", "indexedDB"])
            Object.defineProperty(window, name, {get() { throw Error() }})""")
        self.begin("Calc")
        self.assertIn("not saving", self.texts(".play .warning")[0])
        self.play()
        self.shows(".end", "Game over")

    def test_keys_move_both_ways(self):
        self.before_page("""if (navigator.storage)
            navigator.storage.persist = async () => (window.wasAskedToKeep = true)""")
        self.begin("Calc")
        self.assertTrue(self.browser.execute_script("return wasAskedToKeep"))
        self.move("d")
        game = self.saved_file()
        self.click("Key")
        (own,) = self.wait(lambda: self.texts("#public-key"))
        for label in ("Back up your key", "Export the secret", "Copy it as text", "Save the key"):
            self.click(label)
        exported = self.downloaded("player.key")
        self.click("Close")
        as_text = self.pasted()
        self.assertEqual(as_text, exported.read_text())
        self.assertEqual(self.run_program("key", "show", exported).strip(), own)
        subprocess.run(["minisign", "-S", "-s", exported, "-m", game], check=True)
        subprocess.run(["minisign", "-V", "-q", "-P", own, "-m", game], check=True)
        self.run_program("play", "--resume", game, "--key", exported, input="draw\n" * 100)
        self.assertEqual(json.loads(self.run_program("verify", game, "--json"))["verdict"], "valid")

        sample = (CORPUS / "keys/sample.key.pub").read_text().split()[-1]
        self.find("input[type=file]").send_keys(str(CORPUS / "keys/sample.key.pub"))
        self.wait(lambda: "public key" in "".join(self.texts(".problem")))
        self.find("input[type=file]").send_keys(str(CORPUS / "keys/sample-locked.key"))
        self.field("Passphrase").send_keys("sample passphrase\n")
        self.wait(lambda: self.texts("#public-key") == [sample])
        exported.unlink()
        self.click("Back up your key")
        self.fill("Passphrase", "다른 암호")
        self.click("Export the secret key")
        self.shows(".problem", "passphrases differ")
        self.fill("The passphrase again", "다른 암호")
        for label in ("Export the secret key", "Save the key file", "Close"):
            self.click(label)
        shown = self.run_program("key", "show", self.downloaded("player.key"), input="다른 암호\n")
        self.assertEqual(shown.strip(), sample)
        self.assertIn("encrypted", exported.read_text())

        # The game that the first key began still goes on.
        self.visit("play")
        self.click("Calc, certified")
        self.wait(lambda: self.texts(".felt"))
        self.play()
        self.shows(".end", "Game over")
        self.click("Key")
        self.click("Paste a key as text")
        self.fill("The secret key", as_text)
        self.click("Import it")
        self.wait(lambda: self.texts("#public-key") == [own])

    def test_no_other_local_file_finds_a_usable_key(self):
        self.address = self.addresses[0]
        self.swap_storage()
        self.begin("Calc")
        self.browser.refresh()
        self.tap("Draw a card")
        self.field("Passphrase").send_keys("wrong\n")
        self.shows("dialog .problem", "passphrase is wrong")
        self.fill("Passphrase", "샘플")
        self.click("Open the key")
        self.shows(".remark", "11 in hand")
        (key,) = [value for name, value in self.swap_storage().items() if name.startswith("key/")]
        self.assertIn("encrypted", key)

    def test_all_that_1_1_0_stored_opens_and_its_key_on_the_disk_is_locked(self):
        old = json.loads((CORPUS / "storage-1.1.0.json").read_text())
        key = "key/" + old["current-key"]
        for self.address in self.addresses:
            is_on_disk = self.address.startswith("file:")
            self.swap_storage({**old, **TAUGHT})
            self.visit("play")
            self.assertEqual(len(self.texts(".saved a")), 2)
            self.click("Calc")
            self.wait(lambda: self.texts(".felt"))
            if is_on_disk:
                self.click("Lock it with a passphrase")
                self.protect_key()
                self.wait(lambda: not self.texts(".exposed"))
            self.play()
            self.visit("new=calc")
            self.assertEqual(self.field("Your name").get_attribute("value"), old["name"])
            self.assertEqual(self.browser.execute_script("return localStorage.length"), 0)
            now = self.swap_storage()
            self.assertLessEqual(set(old), set(now))
            self.assertEqual(now[key] == old[key], not is_on_disk)
            (self.folder / "key").write_text(now[key])
            self.assertEqual(self.run_program("key", "show", "key", input="샘플\n").strip(),
                             old["current-key"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
