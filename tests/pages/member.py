"""What the tests of a season's page share."""

from browser import SWAP_STORAGE, TAUGHT, By, InPage
from season import Season
from selenium.webdriver.support.select import Select

WARNING = ".warning:not([hidden])"


class InSeason(InPage):
    def setUp(self):
        self.season = None
        super().setUp()
        self.devices, self.device = {}, None

    def tearDown(self):
        self.browser.get("about:blank")
        self.forgive_lost_connections()
        super().tearDown()

    def begin_season(self, rules, attempts=2, **plan):
        self.season = Season(self.folder, rules, attempts, **plan)
        self.addCleanup(self.season.kill)
        self.address = self.season.address
        self.swap_storage()
        return self.season

    def swap_storage(self, entries=TAUGHT):
        if not self.season:
            return super().swap_storage(entries)
        is_own_copy = self.address.startswith("file:")
        other = self.folder / "other.html"
        other.write_text("")
        self.browser.get(other.as_uri() if is_own_copy else self.season.address + "logs/")
        return self.browser.execute_script(SWAP_STORAGE, entries)

    def forgive_lost_connections(self):
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log
                          if entry["source"] not in ("recommendation", "network")], [])

    def use_device(self, name):
        """Swaps the browser's storage for that of another member's."""
        if name != self.device:
            self.devices[self.device] = self.swap_storage(self.devices.get(name, TAUGHT))
            self.device = name

    def open_link(self, link):
        self.visit(link.split("#")[1])

    def join(self, name, *flags):
        link = self.season.invite(name, *flags)
        self.sign_in(link, name)
        return link

    def sign_in(self, link, name):
        self.open_link(link)
        self.click("Join in this browser")
        if self.address.startswith("file:"):
            self.protect_key()
        self.shows("#member", name)
        self.settle()

    def use_own_copy(self):
        self.season.run("web", "--season", self.season.address, "--referee", self.season.referee)
        self.address = (self.folder / "playproof.html").as_uri()
        self.swap_storage()

    def leave_a_game(self):
        self.tap("Begin an attempt")
        self.play(moves=1)
        self.browser.get("about:blank")

    def assert_no_game_is_offered(self):
        self.assertEqual(self.texts("#attempts, .week .primary"), [])

    def assert_attempts(self, words):
        self.shows("#attempts dd", words)
        self.assertEqual(self.texts(WARNING), [])

    def settle(self):
        """Until the logs have been checked, after which the screen stands still."""
        self.wait(lambda: self.texts("#standings[data-checked=true]"))

    def verdict(self):
        return self.find("#standings").get_attribute("data-season-verdict")

    def home(self):
        self.visit()
        self.settle()

    def attempt(self, **how):
        """One whole game. Gives whether it won, and the scores."""
        self.tap("Begin an attempt")
        self.play(**how)
        return bool(self.texts(".result.won")), [int(score) for score in self.texts(".score")]

    def win(self):
        for _ in range(20):
            self.attempt(patience=40)
            if self.texts(".result.won"):
                self.tap("The code that proves it")
                return self.wait(lambda: self.texts(".code"))[0]
            self.tap("Back to the season")
        self.fail("no win")

    def table(self, title):
        """Each row's rank, name, marks, aside and figure."""
        Select(self.find("#standings select")).select_by_visible_text(title)
        self.settle()
        if self.texts("#standings .wide"):
            self.click("Show more")
        return self.browser.execute_script("""
            return [...document.querySelectorAll(".rows summary")].map((row) =>
              [...row.querySelectorAll(".rank, bdi, .marks, .aside, .figure")]
                .map((cell) => cell.textContent));""")

    def open_row(self, name):
        self.browser.find_element(By.XPATH, f'//summary[.//bdi="{name}"]').click()
