"""A season's standings, its members' devices, and its moderator's desk."""

import re
import tempfile
import unittest

from browser import By, open_browser, write_page
from member import WARNING, InSeason
from season import day_of

SPY_ON_LOGS = """window.fetched = [];
    const realFetch = fetch;
    window.fetch = async (address, ...rest) => {
      if (String(address).includes("/logs/")) {
        fetched.push(String(address).split("/logs/")[1]);
        await window.gate;
      }
      return realFetch(address, ...rest);
    };"""


class Community(InSeason):
    def fetched(self):
        return [re.sub(r"=\d+", "", name) for name in self.browser.execute_script("return fetched")]

    def test_the_referees_table_comes_first_and_a_later_visit_checks_only_what_is_new(self):
        season = self.begin_season(["blackjack-1", "calc-1"], attempts=None)
        season.add("Sample A")
        season.play("Sample A", 1)
        season.go_to(2)
        self.before_page(SPY_ON_LOGS + """if (!location.hash.includes("all")) window.gate = null;
            else window.gate = new Promise((done) => (window.letThrough = done));""")
        self.visit("season=all")
        self.shows("#standings[data-checked=false]", "Sample A")
        self.shows(".checking", "Not checked yet")
        self.browser.execute_script("letThrough()")
        self.settle()
        self.assertEqual(self.fetched(), ["event-001.jsonl", "event-002.jsonl"])
        self.assertEqual((self.verdicts(), self.texts(WARNING)), ([], []))
        self.assertEqual(self.table("Sample Cup 2"), [])
        self.shows(".nobody", "no places")

        self.home()
        self.assertEqual(self.fetched(), [])
        season.copy_folder("season", "backup")
        season.play("Sample A", 2)
        self.shows("#standings[data-checked=true] .rows", "Sample A")
        self.assertEqual(self.fetched(), ["event-002.jsonl?from"])

        # The log that was checked is no longer the server's, so none of it is believed.
        self.browser.get("about:blank")
        season.copy_folder("backup", "season")
        season.add("Sample B")
        for _ in range(3):
            season.play("Sample B", 2)
        self.home()
        self.assertEqual(self.fetched(), ["event-002.jsonl?from", "event-002.jsonl"])
        self.assertEqual((self.texts(".rows bdi"), self.verdict()),
                         (["Sample B"], "unproven season-open"))

    def test_a_tab_left_open_does_not_join_the_next_season_to_the_last(self):
        season = self.begin_season(["blackjack-1", "calc-1"], attempts=None)
        season.add("Sample A")
        season.play("Sample A", 1)
        season.go_to(2)
        self.visit("season=all")
        self.shows("#standings[data-checked=true] .rows", "Sample A")
        season.begin_next()
        self.browser.execute_script("dispatchEvent(new Event('online'))")
        self.click("Accept the change")
        self.settle()
        self.assertEqual((self.verdict(), self.texts(WARNING)), ("unproven season-open", []))
        self.forgive_lost_connections()

    def test_an_event_that_is_closed_a_second_way_is_warned_of(self):
        season = self.begin_season(["blackjack-1"], attempts=None)
        season.add("Sample A")
        season.play("Sample A", 1)
        season.copy_folder("season", "backup")
        season.go_to(1, 7)
        self.home()
        self.assertEqual((self.verdict(), self.texts(WARNING)), ("valid ok", []))
        self.browser.get("about:blank")
        season.kill()
        season.set_clock(1, 1)
        season.copy_folder("backup", "season")
        season.wait_for(1, "open")
        season.play("Sample A", 1)
        season.go_to(1, 7)
        self.home()
        self.shows(WARNING, "closed that event twice")

    def test_a_false_table_gives_way_to_the_checked_one_and_a_slow_log_is_waited_for(self):
        season = self.begin_season(["calc-1"])
        season.add("Sample A")
        season.play("Sample A", 1)
        # The page's patience is a second here, and the whole log takes longer.
        self.before_page("""const [realFetch, wait] = [fetch, setTimeout];
            window.setTimeout = (work, ms) => wait(work, ms === 15000 ? 1000 : ms);
            window.fetch = async (address, ...rest) => {
              const text = await (await realFetch(address, ...rest)).text();
              if (!String(address).includes("/logs/"))
                return new Response(text.replaceAll("Sample A", "Forged"));
              const pieces = text.match(new RegExp(`[^]{1,${Math.ceil(text.length / 30)}}`, "g"));
              return new Response(new ReadableStream({async pull(stream) {
                await new Promise((done) => wait(done, 80));
                if (pieces.length === 0) return stream.close();
                stream.enqueue(new TextEncoder().encode(pieces.shift()));
              }}));
            };""")
        self.visit()
        self.shows("#standings[data-checked=false]", "Forged")
        self.settle()
        self.assertEqual(self.texts(".rows bdi, .problem"), ["Sample A"])

    def test_a_member_far_down_a_long_table_sees_their_own_row_and_place_at_once(self):
        season = self.begin_season(["blackjack-1"], attempts=None)
        for number in range(16):
            season.add(f"Sample {number}")
            season.play(f"Sample {number}", 1)
        self.use_screen(360, 640)
        self.join("Sample Z")
        self.assert_in_view("#place, #attempts, #clock, .week .primary")
        self.table("The whole season")
        self.browser.refresh()
        self.settle()
        self.assertEqual((len(self.texts(".rows > li")), self.texts(".mine bdi")),
                         (13, ["Sample Z"]))
        self.assertLess(self.find(".mine").rect["height"], 45)

    def test_two_members_in_one_browser_each_have_their_own_game(self):
        self.begin_season(["calc-1"])
        self.join("Sample A")
        self.leave_a_game()
        self.join("Sample B")
        self.assert_attempts("2 / 2")
        self.assertEqual(self.texts(".week .primary, .away"), ["Begin an attempt"])
        self.field("Who is playing").send_keys("Sample A")
        self.shows(".week .primary", "Go on with your game")
        self.assertEqual(self.texts("#member"), ["You play as Sample A."])

    def test_a_key_that_is_added_between_events_is_told_whom_it_plays_as(self):
        season = self.begin_season(["calc-1", "calc-1"])
        season.go_to(1, 7)
        self.visit("season&lang=ko")
        self.wait(lambda: self.texts("#standings"))
        self.browser.refresh()
        self.shows("nav", "시즌")
        self.visit("season&lang=en")
        self.click("Join with a key instead")
        self.click("Make a key now")
        (key,) = self.wait(lambda: self.texts("#public-key"))
        season.run("season", "add", "season", "Sample", key)
        self.click("I have been added")
        self.shows("#member", "You play as Sample.")

    def test_an_attempt_just_before_the_close_is_warned_of(self):
        season = self.begin_season(["calc-1"])
        season.plan["events"][0]["closes"] = f"{day_of(1, 1).date()} 12:05"
        season.save_plan()
        self.join("Sample")
        self.shows("#clock dd", " min ")
        self.click("Begin an attempt")
        self.shows("dialog", "counts as a loss")
        self.assertEqual(len([line for line in season.lines(1) if "moves" in line]), 0)
        self.click("Begin anyway")
        self.shows("#deadline.fault", "closes in")

    def test_a_phone_that_gets_its_network_back_leaves_the_game_where_it_is(self):
        self.begin_season(["calc-1"])
        self.use_scheme("light", motion="no-preference")
        link = self.join("Sample")
        self.browser.execute_script("""const Real = WebSocket;
            window.WebSocket = function (address) {
              return (window.socket = window.isAway ? {send() {}, close() {}} : new Real(address));
            };""")
        self.tap("Begin an attempt")
        self.play(moves=0)
        self.tap("Draw a card")
        # A referee's bots are played out too, each with the table as it then stood.
        self.shows(".playing-out #status", "Sample drew")
        self.assertEqual(self.texts(".playing-out .remark")[0], "11 in hand")
        self.play(moves=0)
        self.browser.execute_script("isAway = true; socket.close()")
        self.shows("#status", "no move can be sent")
        phone = self.browser
        with open_browser() as self.browser:
            self.sign_in(link, "Sample")
            self.click("Go on with your game")
            self.wait(lambda: self.texts(".felt"))
            phone.execute_script("isAway = false; socket.onclose?.()")
            self.wait(lambda: phone.find_elements(By.XPATH, "//button[.='Play here']"))
            self.assertEqual(self.texts(WARNING), [])
            self.assertNotEqual(self.texts(".felt"), [])
        del self.browser

    def test_a_moderator_runs_the_season_from_the_desk(self):
        season = self.begin_season(["blackjack-1", "calc-1", "calc-1"])
        season.add("Sample A")
        season.add("Sample B")
        season.play("Sample A", 1)
        link = season.run("season", "desk", "season")["link"]
        self.open_link(link)

        def members():
            return {member["name"]: member for member in self.status_now()["members"]}

        self.fill("Names, one", "Sample C\nsample a\nSample D")
        self.click("Make their links")
        self.shows(".problem", "could be taken for")
        self.assertEqual(self.field("Names, one").get_attribute("value"), "sample a\nSample D")
        self.open_row("Sample C")
        self.click("Copy their link")
        self.assertEqual(self.pasted().split("#")[1], season.invite("Sample C").split("#")[1])
        self.fill("Their new name", "샘플 C")
        self.click("Rename")
        self.shows(".rows", "샘플 C")

        self.field("Show").send_keys("Not played")
        self.assertEqual(self.texts(".rows bdi"), ["Sample B"])
        self.open_row("Sample B")
        self.fill("Why, for", "샘플")
        self.field("Also take away").click()
        self.click("Disqualify")
        self.click("Disqualify them")
        self.wait(lambda: members()["Sample B"]["disqualified"])

        # Past the next event's opening, and through a restart.
        self.browser.execute_cdp_cmd("Emulation.setTimezoneOverride", {"timezoneId": "UTC"})
        self.fill("New closing time", f"{day_of(3, 1).date()}T10:00")
        self.click("Extend")
        self.shows(".problem", "no time for")
        self.fill("New closing time", f"{day_of(2, 2).date()}T10:00")
        self.click("Extend")
        self.shows("#event-state", f"{day_of(2, 2).date()} 10:00")
        season.kill()
        season.set_clock(2, 1)
        season.start()
        self.assertEqual(self.status_now()["closes"], f"{day_of(2, 2).date()}T10:00:00Z")
        self.click("Close the event now")
        self.click("Close it")
        self.click("Copy the week's post")
        self.assertRegex(self.pasted(), r"Sample Cup 1\n1\. Sample A ")
        season.go_to(2, 3)
        season.kill()
        season.start()
        self.assertEqual(season.audit()["reason"], "season-open")

        self.click("Replace the desk's link")
        self.click("Replace it")
        self.assertEqual(self.wait(lambda: self.texts("dialog .code")),
                         [season.run("season", "desk", "season")["link"]])
        self.open_link(link)
        self.shows(".problem", "does not open the desk")
        self.assertEqual(self.texts("#members"), [])

    def status_now(self):
        return self.season.run("season", "status", "season")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
