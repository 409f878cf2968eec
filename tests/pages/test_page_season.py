"""A member's side of a season, against the real server."""

import json
import re
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor

from browser import LONG_NAME, PLAYER, open_browser, write_page
from member import WARNING, InSeason
from season import day_of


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


class Member(InSeason):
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
            self.assert_attempts(f"{left} / 2")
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
                    self.tap("Back to the season")
                    self.shows("#attempts", "0 / 2")
                    self.assertNotIn("Begin an attempt", self.texts("button"))
                elif week == 3:
                    in_browser(late, late, week)
                others.result()
            season.go_to(week, 7)
            if week == 2:
                self.use_device(late)
                self.join(late)
                self.assertRegex(self.texts("#clock")[0], r"Opens in\s+1[12] h")
                self.assertEqual(self.verdict(), "unproven season-open")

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
        self.assertEqual((self.verdict(), self.texts(WARNING)), ("valid ok", []))
        shown = [(int(rank), name, int(points.split()[0]), marks == "key replaced")
                 for rank, name, marks, _, points in self.table("The whole season")]
        self.assertEqual(self.texts(".champion .winner"),
                         [", ".join(name for rank, name, *_ in shown if rank == 1)])
        self.assertCountEqual(shown, expected)
        self.assertEqual([row[0] for row in shown], sorted(row[0] for row in shown))
        self.assertEqual(self.texts(".mine bdi"), [steady])

        self.click("Save my receipts")
        audit = season.audit("--receipt", self.downloaded("receipts.jsonl"))
        self.assertEqual(audit["verdict"], "valid")
        self.assertEqual([(row["rank"], row["name"], row["points"], row["key_replaced"])
                          for row in audit["standings"]], shown)
        # Four games and four manifests.
        self.assertEqual([receipt["status"] for receipt in audit["receipts"]], ["in-log"] * 8)

        rows = self.table("Sample Cup 2")
        self.assertEqual({row[1]: (int(row[4].split()[0]), row[3]) for row in rows},
                         {name: (wins_of(own)[0], f"tie-break {wins_of(own)[1]}")
                          for name, own in scores[2].items()})
        for name, week in ((late, 3), (forgetful, 2)):
            self.table(f"Sample Cup {week}")
            self.open_row(name)
            self.click("Watch their best game")
            self.browser.refresh()
            self.assertEqual(self.wait(self.verdicts), ["valid ok"])
            self.assertEqual(self.texts(".who, .points"), [name, str(best[week][name])])
            self.assertIn("played blind", self.texts(".verdict")[0])
            self.browser.back()
            self.settle()
            self.assertEqual(self.find("#standings select").get_attribute("value"), str(week))

        # A new key does not lose the games of the old one.
        self.use_device("new phone")
        self.home()
        self.click("Your games and codes")
        self.wait(lambda: len(self.texts(".own-games a")) == 2)

    def test_only_the_button_claims_an_invitation(self):
        season = self.begin_season(["calc-1"])
        replaced = season.invite("Sample")
        link = season.invite("Sample", "--replace")
        self.use_device("preview")
        self.open_link(link)
        self.shows(WARNING, "Whoever has this link can play as you")
        self.assertEqual(self.texts("#invited"), ["Sample"])
        self.shows("main", "stays there for good")
        self.assertEqual([name for name in self.swap_storage() if "key" in name], [])
        self.open_link(link)
        self.shows("#invited", "Sample")
        self.browser.execute_script("IDBObjectStore.prototype.put = () => { throw Error() }")
        self.click("Join in this browser")
        self.shows(".problem", "will not keep a key")
        self.assertEqual((season.invite("Sample"), len(season.lines(1))), (link, 1))

        self.use_device("phone")
        self.open_link(link[:-1])
        self.shows(".problem", "cut off")
        self.open_link(re.sub("referee=RW....", "referee=RWAAAA", link))
        self.shows(".problem", "names the referee")
        for stuck in (".", ")", "입니다"):
            self.open_link(link + stuck)
            self.shows("#invited", "Sample")
        self.open_link(replaced)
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
            self.use_scheme("light")
            self.sign_in(link, "Sample")
            self.click("Play on another device")
            self.assertEqual(self.wait(lambda: self.texts("#own-link")), [link])
            self.assertNotEqual(self.texts("canvas.qr"), [])
            self.click("Close")
            self.click("Go on with your game")
            self.wait(lambda: self.texts(".lesson"))
            self.click("Close")
            self.play()
        del self.browser
        self.home()
        self.assert_attempts("1 / 2")
        self.assertEqual(sum(line.get("type") == "member" for line in season.lines(1)), 1)

        self.leave_a_game()
        self.home()
        unfinished = self.find(".week .primary").get_attribute("hash")
        season.begin_next()
        self.visit(unfinished[1:])
        self.shows(WARNING, "another season")
        self.tap("Back to the season")
        self.click("Accept the change")
        self.shows("#attempts", "2 / 2")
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
        self.shows("#attempts", "1 / 2")
        # That release's served page stored just this: a random key, and the link that it claimed.
        old = self.swap_storage()
        (claim,) = [name for name in old if "/claim/" in name]
        (self.folder / "own.key").write_text(old["key/" + old[claim]])
        season.unlock("own.key", "샘플")
        old["key/" + old[claim]] = (self.folder / "own.key").read_text()
        old[claim[:-64] + link[-32:]] = old.pop(claim)
        self.devices["old"] = old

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
        self.shows("#attempts", "1 / 2")
        season.begin_next()
        self.visit()
        self.click("Accept the change")
        self.settle()
        self.open_link(link)
        self.shows("#attempts", "2 / 2")

    def test_a_held_event_offers_no_game_until_it_is_extended(self):
        season = self.begin_season(["calc-1", "calc-1"])
        self.join("Sample")
        self.tap("Begin an attempt")
        self.play(moves=1)
        season.set_clock(1, 7)
        season.wait_for(1, "held")
        self.shows(WARNING, "on hold")
        self.tap("Back to the season")
        self.settle()
        self.shows(".week " + WARNING, "on hold")
        self.assert_no_game_is_offered()

        season.plan["events"][0].update(name="Sample Cup 9", closes=str(day_of(1, 7).date()))
        season.save_plan()
        season.wait_for(1, "open")
        self.shows(".week h2", "Sample Cup 9")
        self.click("Notes on this table")
        self.shows("#standings", "the closing time was changed")
        self.assertEqual(len(self.table("Sample Cup 9")), 1)
        self.assertRegex(self.texts("#clock")[0], r"Time left\s+1[12] h")
        self.click("Go on with your game")
        self.shows("#deadline", "Sample Cup 9 closes in 1")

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
        self.assertEqual(self.texts(".mine bdi"), ["Sample 1"])

        self.tap("Begin an attempt")
        self.play(moves=1)
        season.moderate("remove", "Sample 1")
        self.shows(".play", "removed")
        self.tap("Back to the season")
        self.shows(WARNING, "The moderator has removed Sample 1")
        self.assert_no_game_is_offered()
        self.assertEqual([row[:3] for row in self.table("The whole season")],
                         [["1", "Sample 1", "removed"], ["-", "Sample 2", "disqualified"]])
        self.click("Notes on this table")
        self.shows("#standings", "was disqualified, for the reason")
        self.assertEqual(self.verdict(), "unproven season-open")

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
        self.assert_attempts("2 / 2")
        self.shows(".away", "its attempt was given back")
        self.use_device("new phone")
        self.sign_in(link, "Sample")
        self.click("Your games and codes")
        self.shows(".own-games", "the attempt given back")
        season.go_to(1, 7)
        self.home()
        self.assertEqual((self.verdict(), self.texts(WARNING)), ("valid ok", []))

    def test_a_game_outlasts_a_reload_and_a_crash_and_ends_at_the_close(self):
        season = self.begin_season(["calc-1", "calc-1"], attempts=3)
        self.join("Sample")
        self.assertRegex(self.texts("#clock")[0], r"Time left\s+5 d 1[12] h")
        self.tap("Begin an attempt")
        self.play(moves=2)
        table = self.texts(".score, .card")
        self.browser.refresh()
        self.wait(lambda: self.texts(".score, .card") == table)

        season.kill()
        self.shows("#status", "no move can be sent")
        self.tap("Draw a card")
        season.start()
        self.shows("#status", "Your turn")
        self.assertEqual(self.texts(".score, .card"), table)

        # A locked phone's connection dies without a word, and here it takes a move with it.
        self.browser.execute_script("""const [send, wait] = [WebSocket.prototype.send, setTimeout];
            window.setTimeout = (work, ms) => wait(work, Math.min(ms, 100));
            WebSocket.prototype.send = () => {
              WebSocket.prototype.send = send;
              queueMicrotask(() => (window.setTimeout = wait));
            };""")
        self.play(moves=1)
        self.assertNotEqual(self.texts(".score, .card"), table)
        table = self.texts(".score, .card")
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.home()
        self.click("Go on with your game")
        self.wait(lambda: self.texts(".score, .card") == table)
        self.browser.close()
        self.browser.switch_to.window(first)
        self.click("Play here")
        self.play()
        self.forgive_lost_connections()

        self.tap("Back to the season")
        self.shows("#attempts", "2 / 3")
        self.tap("Begin an attempt")
        self.play(moves=3)
        scores = self.texts(".score")
        self.browser.get("about:blank")
        season.go_to(2)
        self.home()
        self.assert_attempts("3 / 3")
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
        self.assertEqual(self.verdict(), "invalid receipt-missing")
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
        self.assertEqual(self.verdict(), "unproven missing-close")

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
        self.tap("Begin an attempt")
        self.shows(".problem", "cannot be trusted: its key is")
        self.assertEqual(len(season.lines(1)), 2)
        self.browser.execute_script(
            """alter = (text) => text.replace(/("chips":"?)20/, (_, start) => `${start}21`)""")
        self.tap("Back to the season")
        self.settle()
        self.tap("Begin an attempt")
        self.browser.execute_script(PLAYER, -1, 0)
        self.shows(".problem", "is not what its own deal gives")

    def test_an_own_copy_wins_a_code_and_talks_to_its_season_alone(self):
        season = self.begin_season(["blackjack-1"], attempts=None)
        self.use_own_copy()
        self.home()
        self.field("Invitation link").send_keys(season.invite("Sample"), "\n")
        self.click("Join in this browser")
        self.protect_key()
        self.shows("#attempts", "no limit")
        self.settle()
        code = self.win()
        checked = season.run("verify", code, "--referee", season.referee)
        self.assertEqual((checked["verdict"], checked["assurance"]), ("valid", "refereed"))
        self.click("Copy its link")
        self.click("Key")
        self.shows("h1", "Your key")
        self.assertEqual(self.texts(WARNING), [])
        self.assertEqual(self.pasted(), f"{season.address}#{code}")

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
            for language, scheme in (("pseudo", "light"), ("ko", "dark"), ("en", "light")):
                self.use_scheme(scheme)
                self.visit(self.browser.current_url.partition("#")[2].split("&lang")[0]
                           + f"&lang={language}")
                self.wait(lambda: self.texts(selector))
                self.open_details()
                if language == "pseudo":
                    self.assert_no_english()
                else:
                    self.assert_fits()
                    self.assert_accessible()

        standings = "#standings[data-checked=true]"
        self.visit()
        look(standings)
        self.open_link(season.invite("샘플 " + LONG_NAME[-24:]))
        look(".primary")
        self.click("Join in this browser")
        self.win()
        look(".end")
        self.tap("Back to the season")
        look(standings)
        season.set_clock(1, 7)
        season.wait_for(1, "held")
        look(".week .warning")
        season.go_to(1, 7)
        look(standings)
        season.go_to(2)
        self.home()
        self.tap("Begin an attempt")
        self.play(moves=1)
        look(".own")
        season.invite("Sample")
        self.open_link(season.run("season", "desk", "season")["link"])
        look("#members")
        season.go_to(2, 7)
        self.visit("season")
        look(".champion")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
