"""A member's side of a season, against the real server."""

import base64
import json
import re
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor

from browser import LONG_NAME, By, InPage, open_browser, write_page
from season import Season, day_of
from selenium.webdriver.support.select import Select

WARNING = ".warning:not([hidden])"

# Presses a button whenever the table waits for one: in Calc it draws; in Blackjack it bets 1 and
# stands, and leaves once it is ahead or has made `patience` moves. It stops early after `moves`.
PLAYER = """
    const [moves, patience, done] = arguments;
    let made = 0;
    const timer = setInterval(() => {
      const over = document.querySelector(".play .result, .problem");
      if (!over && !document.querySelector('.play[aria-busy="false"] .felt')) return;
      const offers = [...document.querySelectorAll(".offers button")];
      if (!over && offers.length === 0) return document.querySelector(".play .primary").click();
      if (over || made === moves) return clearInterval(timer), done();
      const chips = Number(document.querySelector(".score").textContent);
      const isBet = offers.length > 2;
      const leaves = isBet && (chips > 20 || made >= patience);
      (isBet && !leaves ? offers[0] : offers.at(-1)).click();
      made++;
    }, 5);"""


def places(merits):
    """{name: merit} as {name: place}. Equals share a place."""
    return {name: 1 + sum(other > merit for other in merits.values())
            for name, merit in merits.items()}


def best_of(games):
    """Games are (won, scores). A win comes before any loss."""
    return max((won, scores[0]) for won, scores in games)


def wins_of(games):
    """The wins, and then the rivals beaten or, alone at the table, the scores."""
    return (sum(won for won, _ in games),
            sum(sum(rival < own for rival in rivals) if rivals else own
                for _, (own, *rivals) in games))


class Member(InPage):
    def setUp(self):
        super().setUp()
        self.browser.set_script_timeout(120)
        self.devices, self.device = {}, None

    def tearDown(self):
        self.browser.get("about:blank")
        super().tearDown()

    def begin_season(self, rules, attempts=2, **plan):
        self.season = Season(self.folder, rules, attempts, **plan)
        self.addCleanup(self.season.kill)
        self.address = self.season.address
        self.visit("about")
        self.browser.execute_script("localStorage.clear()")
        return self.season

    def forgive_lost_connections(self):
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log
                          if entry["source"] not in ("recommendation", "network")], [])

    def use_device(self, name):
        """Swaps the browser's storage for that of another member's."""
        if name == self.device:
            return
        self.browser.get(self.season.address + "logs/")
        self.devices[self.device] = self.browser.execute_script("""
            const kept = {...localStorage};
            localStorage.clear();
            Object.assign(localStorage, arguments[0]);
            return kept;""", self.devices.get(name, {}))
        self.device = name
        self.forgive_lost_connections()  # That list has no icon.

    def shows(self, selector, words):
        try:
            self.wait(lambda: words in "\n".join(self.texts(selector)))
        except Exception:
            self.fail(f"no {words!r} in {selector}: {self.texts('main')}")

    def open_link(self, link):
        self.visit(link.split("#")[1])

    def join(self, name, *flags):
        link = self.season.invite(name, *flags)
        self.sign_in(link, name)
        return link

    def sign_in(self, link, name):
        self.open_link(link)
        self.click("Join in this browser")
        self.shows("#member", name)
        self.settle()

    def use_own_copy(self):
        self.season.run("web", "--season", self.season.address, "--referee", self.season.referee)
        self.address = (self.folder / "playproof.html").as_uri()
        self.visit("about")
        self.browser.execute_script("localStorage.clear()")

    def leave_a_game(self):
        self.click("Begin an attempt")
        self.play(moves=1)
        self.browser.get("about:blank")

    def assert_no_game_is_offered(self):
        self.assertEqual(self.texts("#attempts, .week .primary"), [])

    def settle(self):
        """Until the logs have been checked, after which the screen stands still."""
        self.wait(lambda: self.texts("#standings .chooser"))

    def home(self):
        self.visit()
        self.settle()

    def play(self, moves=-1, patience=4):
        self.browser.execute_async_script(PLAYER, moves, patience)
        self.assertEqual(self.texts(".problem"), [])

    def attempt(self, **how):
        """One whole game. Gives whether it won, and the scores."""
        self.click("Begin an attempt")
        self.play(**how)
        return bool(self.texts(".result.won")), [int(score) for score in self.texts(".score")]

    def win(self):
        for _ in range(20):
            self.attempt(patience=40)
            if self.texts(".result.won"):
                return self.texts(".code")[0]
            self.click("Back to the season")
            self.settle()
        self.fail("no win")

    def table(self, title):
        Select(self.find(".chooser select")).select_by_visible_text(title)
        return self.browser.execute_script("""
            return [...document.querySelector("#standings tbody").rows].map(
              (row) => [...row.cells].map((cell) => cell.textContent));""")

    def row_of(self, name):
        return self.browser.find_element(By.XPATH, f'//tbody/tr[td[2]="{name}"]')

    def test_four_events_of_twenty_members_end_in_the_table_that_their_scores_give(self):
        season = self.begin_season(["calc-1", "blackjack-1"] * 2, by_best=(3, 4))
        steady, forgetful, late, *in_terminal = (f"Sample {n:02}" for n in range(1, 21))
        for name in in_terminal:
            season.add(name)
        for name in (steady, forgetful):
            self.use_device(name)
            self.join(name)
        scores = {week: {} for week in range(1, 5)}

        def in_browser(name, device, week, left=2):
            self.use_device(device)
            self.home()
            self.assertEqual(self.texts("#attempts"), [f"Attempts left: {left} of 2"])
            scores[week].setdefault(name, []).append(self.attempt())

        def from_terminal(week):
            for number, name in enumerate(in_terminal):
                # Some sit a week out, and some use both attempts.
                tries = (1, 0, 1, 2, 1)[(number + week) % 5]
                if tries:
                    scores[week][name] = [season.play(name, week) for _ in range(tries)]

        for week in scores:
            season.go_to(week)
            with ThreadPoolExecutor(1) as pool:
                others = pool.submit(from_terminal, week)
                in_browser(steady, steady, week)
                if week == 2:
                    in_browser(forgetful, forgetful, week)
                    self.use_device("new phone")
                    self.join(forgetful, "--replace")
                    in_browser(forgetful, "new phone", week, left=1)
                    self.click("Back to the season")
                    self.shows("#attempts", "left: 0 of 2")
                    self.assertNotIn("Begin an attempt", self.texts("button"))
                elif week == 3:
                    in_browser(late, late, week)
                others.result()
            season.go_to(week, 7)
            if week == 2:
                self.use_device(late)
                self.join(late)
                self.assertRegex(self.texts("#clock")[0], r"Opens in 1[12] h")
                self.assertEqual(self.verdicts(), ["unproven season-open"])

        points = dict.fromkeys([steady, forgetful, late, *in_terminal], 0)
        best = {week: {name: best_of(own)[1] for name, own in scores[week].items()}
                for week in scores}
        for week in scores:
            merit_of = wins_of if week < 3 else best_of
            merits = {name: merit_of(own) for name, own in scores[week].items()}
            for name, place in places(merits).items():
                points[name] += (100, 80, 65, 55)[place - 1] if place < 5 else 55 - place
        expected = [(place, name, points[name], name == forgetful)
                    for name, place in places(points).items()]

        self.use_device(forgetful)
        self.home()
        self.shows(WARNING, "key has been replaced")
        self.use_device(steady)
        self.home()
        self.assertEqual((self.verdicts(), self.texts(WARNING)), (["valid ok"], []))
        self.shows(".week", "The season is over")
        shown = [(int(row[0]), row[1], int(row[2]), "key replaced" in row)
                 for row in self.table("The whole season")]
        self.assertCountEqual(shown, expected)
        self.assertEqual([row[0] for row in shown], sorted(row[0] for row in shown))
        self.assertEqual(self.texts(".mine .name"), [steady])

        self.click("Save my receipts")
        audit = season.audit("--receipt", self.downloaded("receipts.jsonl"))
        self.assertEqual(audit["verdict"], "valid")
        self.assertEqual([(row["rank"], row["name"], row["points"], row["key_replaced"])
                          for row in audit["standings"]], shown)
        # Four games and four manifests.
        self.assertEqual([receipt["status"] for receipt in audit["receipts"]], ["in-log"] * 8)

        def watched(name, week):
            self.wait(lambda: self.texts(".watched"))
            self.assertEqual(self.verdicts(), ["valid ok"])
            (verdict,) = self.texts(".verdict")
            self.assertRegex(verdict, rf"{name}.*(?<![\d-]){best[week][name]}\b")
            self.assertIn("played blind", verdict)
            self.browser.back()
            self.settle()

        self.row_of(late).find_element(By.TAG_NAME, "summary").click()
        self.click("Sample Cup 3")
        watched(late, 3)
        rows = self.table("Sample Cup 2")
        self.assertEqual({row[1]: tuple(map(int, row[2:5])) for row in rows if row[0] != "-"},
                         {name: (*wins_of(own), best[2][name]) for name, own in scores[2].items()})
        self.row_of(forgetful).find_element(By.TAG_NAME, "button").click()
        watched(forgetful, 2)

    def test_only_the_button_claims_an_invitation(self):
        season = self.begin_season(["calc-1"])
        replaced = season.invite("Sample")
        link = season.invite("Sample", "--replace")
        self.use_device("preview")
        self.open_link(link)
        self.shows(WARNING, "Whoever has this link can play as you")
        self.assertEqual(self.browser.execute_script(
            "return Object.keys(localStorage).filter((name) => name.includes('key/'))"), [])
        self.browser.execute_script("Storage.prototype.setItem = () => {}")
        self.click("Join in this browser")
        self.shows(".problem", "will not keep a key")
        self.assertEqual((season.invite("Sample"), len(season.lines(1))), (link, 1))

        self.use_device("phone")
        self.open_link(link[:-1])
        self.shows(".problem", "cut off")
        self.open_link(re.sub("referee=RW....", "referee=RWAAAA", link))
        self.shows(".problem", "names the referee")
        self.open_link(replaced)
        self.click("Join in this browser")
        self.shows(".problem", "a newer one has replaced it")
        self.browser.get(link)
        self.wait(lambda: not self.texts(".problem") and self.texts(".primary"))
        self.browser.execute_script("""const real = fetch;
            window.fetch = async (...request) => { await real(...request); throw Error("lost") }""")
        self.click("Join in this browser")
        self.shows(".problem", "did not answer")
        self.browser.refresh()
        self.click("Join in this browser")
        self.shows("#member", "Sample")
        self.open_link(link)
        self.shows("#member", "Sample")
        self.assertEqual(self.browser.current_url, season.address + "#season")
        self.click("Key")
        self.shows(WARNING, "Do not import a key that you use elsewhere")

        self.use_device("preview")
        self.sign_in(link, "Sample")
        self.assertEqual([line["type"] for line in season.lines(1)], ["manifest", "member"])

    def test_a_link_signs_in_on_a_second_browser_and_in_the_next_season(self):
        season = self.begin_season(["calc-1"])
        link = self.join("Sample")
        self.leave_a_game()
        with open_browser() as self.browser:
            self.sign_in(link, "Sample")
            self.click("Go on with your game")
            self.play()
        del self.browser
        self.home()
        self.assertEqual(self.texts(f"#attempts, {WARNING}"), ["Attempts left: 1 of 2"])
        self.assertEqual(sum(line.get("type") == "member" for line in season.lines(1)), 1)

        self.leave_a_game()
        self.home()
        unfinished = self.find(".week .primary").get_attribute("hash")
        season.begin_next()
        self.visit(unfinished[1:])
        self.shows(WARNING, "another season")
        self.click("Back to the season")
        self.click("Accept the change")
        self.shows("#attempts", "left: 2 of 2")
        self.use_device("new phone")
        self.sign_in(link, "Sample")
        self.attempt()

    def test_an_own_copy_ends_a_link_and_its_key_goes_on_as_one_of_release_1_1_0(self):
        season = self.begin_season(["blackjack-1"])
        link = self.join("Sample")
        self.attempt()
        self.use_own_copy()
        self.open_link(link)
        self.shows(WARNING, "Joining ends the link")
        self.sign_in(link, "Sample")
        self.shows("#attempts", "left: 1 of 2")
        # That release's served page stored just this: a random key, and the link that it claimed.
        self.devices["old"] = self.browser.execute_script("return {...localStorage}")

        self.address = season.address
        self.home()
        self.shows(WARNING, "key has been replaced")
        self.use_device("new phone")
        self.open_link(link)
        self.click("Join in this browser")
        self.shows(".problem", "has been used")
        self.forgive_lost_connections()

        self.use_device("old")
        self.open_link(link)
        self.shows("#attempts", "left: 1 of 2")
        season.begin_next()
        self.visit()
        self.click("Accept the change")
        self.settle()
        self.open_link(link)
        self.shows("#attempts", "left: 2 of 2")

    def test_a_held_event_offers_no_game_until_it_is_extended(self):
        season = self.begin_season(["calc-1", "calc-1"])
        self.join("Sample")
        self.click("Begin an attempt")
        self.play(moves=1)
        season.set_clock(1, 7)
        season.wait_for(1, "held")
        self.shows(WARNING, "on hold")
        self.click("Back to the season")
        self.settle()
        self.shows(".week " + WARNING, "on hold")
        self.assert_no_game_is_offered()

        season.plan["events"][0].update(name="Sample Cup 9", closes=str(day_of(1, 7).date()))
        season.save_plan()
        season.wait_for(1, "open")
        self.click("Refresh")
        self.shows("#standings", "the closing time was changed")
        self.shows(".week h2", "Sample Cup 9")
        self.assertEqual(len(self.table("Sample Cup 9")), 1)
        self.assertRegex(self.texts("#clock")[0], r"Time left: 1[12] h")
        self.click("Go on with your game")
        self.shows("#deadline", "Sample Cup 9 is open until 2026-01-1")

        # Last week's game can be seen while this week is held.
        self.browser.get("about:blank")
        season.go_to(2)
        season.set_clock(2, 7)
        season.wait_for(2, "held")
        self.home()
        self.click("See it")
        self.shows(".play", "the event closed")

    def test_a_member_is_followed_through_a_new_name_and_told_of_a_removal(self):
        season = self.begin_season(["blackjack-1", "calc-1"])
        season.add("Sample 2")
        season.play("Sample 2", 1)
        link = self.join("Sample")
        self.attempt()
        season.go_to(2)
        season.moderate("rename", "Sample", "Sample 1")
        season.moderate("remove", "Sample 2", "--disqualify", "--reason", "Sample bot")
        self.wait(lambda: len(season.lines(2)) == 3)
        self.open_link(link)
        self.settle()
        self.assertEqual(self.texts("#member"), ["You play as Sample 1."])
        self.table("Sample Cup 1")
        self.assertEqual(self.texts(".mine .name, .mine button"), ["Sample", "Watch"])

        self.click("Begin an attempt")
        self.play(moves=1)
        season.moderate("remove", "Sample 1")
        self.shows(".play", "removed")
        self.click("Back to the season")
        self.shows(WARNING, "The moderator has removed Sample 1")
        self.assert_no_game_is_offered()
        rows = self.table("The whole season")
        self.assertEqual([(row[0], row[1], row[5], row[6]) for row in rows],
                         [("1", "Sample 1", "removed", "Games"),
                          ("-", "Sample 2", "disqualified", "Games")])
        self.shows("#standings", "was disqualified, for the reason")
        self.assertEqual(self.verdicts(), ["unproven season-open"])

        self.use_device("new phone")
        self.open_link(link)
        self.click("Join in this browser")
        self.shows(".problem", "has removed you")
        self.forgive_lost_connections()

    def test_a_game_that_a_void_line_ended_blames_nobody(self):
        season = self.begin_season(["calc-1"])
        link = self.join("Sample")
        self.leave_a_game()
        season.kill()
        for part in self.folder.glob("season/private/store.sqlite*"):
            part.unlink()
        season.start()
        self.wait(lambda: season.lines(1)[-1].get("type") == "void")
        self.home()
        self.assertEqual(self.texts(f"#attempts, {WARNING}"), ["Attempts left: 2 of 2"])
        self.click("See it")
        self.shows(".summary", "its attempt was given back")
        self.use_device("new phone")
        self.sign_in(link, "Sample")
        self.click("Your games and codes")
        self.click("Event 1, game 1")
        self.shows(".summary", "its attempt was given back")
        season.go_to(1, 7)
        self.home()
        self.assertEqual((self.verdicts(), self.texts(WARNING)), (["valid ok"], []))

    def test_a_game_outlasts_a_reload_and_a_crash_and_ends_at_the_close(self):
        season = self.begin_season(["calc-1", "calc-1"], attempts=3)
        self.join("Sample")
        self.assertRegex(self.texts("#clock")[0], r"Time left: 5 d 1[12] h")
        self.click("Begin an attempt")
        self.play(moves=2)
        table = self.texts(".felt, .own")
        self.browser.refresh()
        self.wait(lambda: self.texts(".felt, .own") == table)

        season.kill()
        self.shows("#status", "rejoining")
        season.start()
        self.shows("#status", "Your turn")
        self.assertEqual(self.texts(".felt, .own"), table)

        # A locked phone's connection dies without a word, and here it takes a move with it.
        self.browser.execute_script("""const [send, wait] = [WebSocket.prototype.send, setTimeout];
            window.setTimeout = (work, ms) => wait(work, Math.min(ms, 100));
            WebSocket.prototype.send = () => {
              WebSocket.prototype.send = send;
              queueMicrotask(() => (window.setTimeout = wait));
            };""")
        self.play(moves=1)
        self.assertNotEqual(self.texts(".felt, .own"), table)
        table = self.texts(".felt, .own")
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.home()
        self.click("Go on with your game")
        self.wait(lambda: self.texts(".felt, .own") == table)
        self.browser.close()
        self.browser.switch_to.window(first)
        self.click("Play here")
        self.play()
        self.forgive_lost_connections()

        self.click("Back to the season")
        self.shows("#attempts", "left: 2 of 3")
        self.click("Begin an attempt")
        self.play(moves=3)
        scores = self.texts(".score")
        self.browser.get("about:blank")
        season.go_to(2)
        self.home()
        self.assertEqual(self.texts(f"#attempts, {WARNING}"), ["Attempts left: 3 of 3"])
        self.click("See it")
        self.shows(".play", "the event closed")
        self.assertEqual(self.texts(".score"), scores)
        endings = [line["result"].get("cause") for line in season.lines(1) if "result" in line]
        self.assertEqual((endings, len(season.lines(2))), ([None, "closed"], 1))

    def test_a_member_is_warned_of_a_game_that_a_closed_log_lacks(self):
        season = self.begin_season(["blackjack-1"])
        self.join("Sample")
        season.copy_folder("season", "backup")
        self.attempt()
        season.copy_folder("backup", "season")
        season.go_to(1, 7)
        self.assertEqual(season.audit()["verdict"], "valid")
        self.home()
        self.shows(WARNING, "the log is closed without game 1")
        self.assertEqual(self.verdicts(), ["invalid receipt-missing"])
        self.click("Save my receipts")
        audit = season.audit("--receipt", self.downloaded("receipts.jsonl"))
        self.assertEqual((audit["verdict"], audit["reason"]), ("invalid", "receipt-missing"))

        # Nor does the evidence go away with the season.
        season.kill()
        shutil.rmtree(self.folder / "season")
        season.set_clock(1, 1)
        season.start()
        self.visit()
        self.shows(WARNING, "another season")
        self.click("Accept the change")
        self.settle()
        kept = (self.folder / "receipts.jsonl").read_text().splitlines()
        (self.folder / "receipts.jsonl").unlink()
        self.click("Save my receipts")
        self.assertLess(set(kept), set(self.downloaded("receipts.jsonl").read_text().splitlines()))

    def test_a_member_is_warned_of_a_game_that_was_cut_from_an_earlier_log(self):
        season = self.begin_season(["blackjack-1", "calc-1"])
        self.join("Sample")
        self.attempt()
        season.go_to(2)
        self.before_page("""const realFetch = fetch;
            window.fetch = async (address, ...rest) => {
              const answer = await realFetch(address, ...rest);
              if (!String(address).includes("event-001")) return answer;
              return new Response((await answer.text()).split("\\n")[0] + "\\n");
            };""")
        self.home()
        self.shows(WARNING, "game 1 is not in the log")
        self.assertEqual(self.verdicts(), ["unproven missing-close"])

    def test_manifests_leave_room_for_games(self):
        self.begin_season(["blackjack-1"])
        self.browser.execute_script("""localStorage["playproof/1/season/earlier/manifest/large"] =
            JSON.stringify({line: "x".repeat(3000000)})""")
        self.join("Sample")
        self.shows(WARNING, "no room for more manifests")
        self.attempt()

    def test_a_referee_that_shows_a_false_table_or_another_key_is_caught(self):
        season = self.begin_season(["blackjack-1"])
        self.join("Sample")
        self.browser.execute_script("""
            const real = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
            window.alter = (text) => text;
            Object.defineProperty(MessageEvent.prototype, "data", {get() {
              return this.target instanceof WebSocket ? alter(real.call(this)) : real.call(this);
            }});""")
        self.browser.execute_script("""const [key, other] = arguments;
            alter = (text) => text.replace(key, other)""", season.referee, season.new_key("other"))
        self.click("Begin an attempt")
        self.shows(".problem", "cannot be trusted: its key is")
        self.assertEqual(len(season.lines(1)), 2)
        self.browser.execute_script(
            """alter = (text) => text.replace(/("chips":"?)20/, (_, start) => `${start}21`)""")
        self.click("Back to the season")
        self.settle()
        self.click("Begin an attempt")
        self.browser.execute_async_script(PLAYER, -1, 0)
        self.shows(".problem", "is not what its own deal gives")

    def test_an_own_copy_wins_a_code_and_talks_to_its_season_alone(self):
        season = self.begin_season(["blackjack-1"], attempts=None)
        self.use_own_copy()
        self.home()
        self.field("Invitation link").send_keys(season.invite("Sample"), "\n")
        self.click("Join in this browser")
        self.shows("#attempts", "no limit")
        self.settle()
        code = self.win()
        checked = season.run("verify", code, "--referee", season.referee)
        self.assertEqual((checked["verdict"], checked["assurance"]), ("valid", "refereed"))
        self.click("Copy its link")
        self.click("Key")
        self.shows("h1", "Your key")
        self.assertEqual(self.texts(WARNING), [])
        self.click("Check")
        self.paste_into(self.field("Paste a code"))
        pasted = self.field("Paste a code").get_attribute("value")
        self.assertEqual(pasted, f"{season.address}#{code}")

        # The other address is this test's own server, and tearDown sees what it was asked.
        self.assertEqual(self.browser.execute_async_script("""const [other, done] = arguments;
            addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
            fetch(other + "?probe", {mode: "no-cors"}).then(() => done("sent"), () => {});""",
                                                           self.addresses[1]), "connect-src")
        self.assertIn("Content Security Policy", json.dumps(self.browser.get_log("browser")))

        # A link's verdict needs nothing of the season.
        self.before_page("window.fetch = window.WebSocket = window.Worker = () => (used = true)")
        self.address = season.address
        self.visit(code)
        self.assertEqual(self.verdicts(), ["valid ok"])
        self.assertIsNone(self.browser.execute_script("return window.used"))

    def test_every_screen_is_translated_and_fits_a_phone(self):
        season = self.begin_season(["blackjack-1", "calc-1"], attempts=None)
        self.use_screen(360, 640)

        def look(selector):
            ends = [base64.b64encode(bytes.fromhex(line["key"])[-9:]).decode()
                    for line in season.lines(1) if line.get("type") == "member"]
            for language in ("pseudo", "ko", "en"):
                fragment = self.browser.current_url.partition("#")[2].split("&lang")[0]
                self.browser.execute_script("""document.querySelector("nav").replaceChildren();
                    location.hash = arguments[0]""", f"{fragment}&lang={language}")
                self.wait(lambda: self.texts("nav a") and self.texts(selector))
                self.open_details()
                self.assert_no_english(ends) if language == "pseudo" else self.assert_fits()

        self.visit()
        look("#standings .chooser")
        self.open_link(season.invite("샘플 " + LONG_NAME[-24:]))
        look(".primary")
        self.click("Join in this browser")
        self.settle()
        self.win()
        look(".code")
        self.click("Back to the season")
        look("#standings .chooser")
        season.set_clock(1, 7)
        season.wait_for(1, "held")
        look(".week .warning")
        season.go_to(1, 7)
        look("#standings .chooser")
        season.go_to(2)
        self.home()
        self.click("Begin an attempt")
        self.play(moves=1)
        look(".own")
        for tab in ("Key", "About"):
            self.click(tab)
            look("h1")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
