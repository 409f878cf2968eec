"""What the tests in headless Chromium share. PLAYPROOF names the program."""

import functools
import http.server
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

if not shutil.which("chromedriver"):
    print("chromedriver is not installed")
    sys.exit(77)

from selenium import webdriver  # noqa: E402
from selenium.common import exceptions  # noqa: E402
from selenium.webdriver.chrome.service import Service  # noqa: E402
from selenium.webdriver.common.by import By  # noqa: E402
from selenium.webdriver.common.keys import Keys  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "tests/corpus"
SAMPLES = ROOT / "samples"
PROGRAM = os.path.abspath(os.environ["PLAYPROOF"])
PATIENCE = int(os.environ.get("PLAYPROOF_PATIENCE", 90))
HOSTILE = "</script><img src=x onerror=alert(1)><!--{{style}}&lt;민지"
LONG_NAME = "W" * 40 + "샘플" * 12
# What stays as it is: the product's and the languages' names, verdict and reason words, moves,
# bots, options, the samples' own names, the ends of keys, files, addresses and commands.
STABLE = re.compile(r"""Playproof|English|PP1-\S*|RW\S{54}|\b[0-9a-f]{32,}\b|\S+\.(txt|jsonl?)\b
    |\b(in)?valid\b|damaged|untrusted|unproven|\bok\b|\b[a-z]+(-[a-z0-9]+)+\b|\bclassic\b|\brounds\b
    |[A-Za-z\d/+]{12}(?=\W*$)|http://\S+|`.*`|^playproof\ .*
    |Sample(\ Cup|\ bot)?|Greedy|Random|\bBot\b|\bPlayer\b|\d[TZ]""", re.VERBOSE)


# Presses a button whenever the table waits for one: in Calc it draws; in Blackjack it bets 1 and
# stands, and leaves once it is ahead or has made `patience` moves. It stops early after `moves`.
PLAYER = """const [moves, patience] = arguments;
    let made = 0;
    return new Promise((done) => { const timer = setInterval(() => {
      const over = document.querySelector(".end, .problem");
      if (!over && !document.querySelector('.play[aria-busy="false"] .felt')) return;
      const offers = [...document.querySelectorAll(".offers button")];
      if (!over && offers.length === 0) return document.querySelector(".play .primary").click();
      if (over || made === moves) return clearInterval(timer), done();
      const chips = Number(document.querySelector(".score").textContent);
      const isBet = offers.length > 2;
      const leaves = isBet && (chips > 20 || made >= patience);
      (isBet && !leaves ? offers[0] : offers.at(-1)).click();
      made++;
    }, 5); });"""

# Empties the storage of this origin, and gives what it held. The new entries go in as release 1.1.0
# stored them.
SWAP_STORAGE = """return (async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = resolve))
      .then(() => request.result);
    const database = await done(indexedDB.open("playproof"));
    const shelf = database.objectStoreNames.length
      && database.transaction("entries").objectStore("entries");
    const [names, values] =
      shelf ? await Promise.all([shelf.getAllKeys(), shelf.getAll()].map(done)) : [[]];
    database.close();
    await done(indexedDB.deleteDatabase("playproof"));
    localStorage.clear();
    sessionStorage.clear();
    for (const [name, value] of Object.entries(arguments[0]))
      localStorage["playproof/1/" + name] = value;
    return Object.fromEntries(names.map((name, at) => [name, values[at]])); })()"""
TAUGHT = {"taught/calc": "", "taught/blackjack": ""}


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    # So that a page which was left holds no storage open.
    options.add_argument("--disable-features=BackForwardCache")
    options.add_experimental_option("prefs", {"intl.accept_languages": "en-US"})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    browser.set_script_timeout(120)
    return browser


def write_page(folder):
    """Exits as a skipped test if the program was built without the page."""
    written = subprocess.run([PROGRAM, "web"], cwd=folder, capture_output=True, text=True)
    if written.returncode != 0 and "./run web" in written.stderr:
        print(written.stderr)
        sys.exit(77)
    written.check_returncode()
    return Path(folder, "playproof.html")


class InBrowser(unittest.TestCase):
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
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log if entry["source"] != "recommendation"], [])

    def run_program(self, *arguments, input=""):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8"}
        return subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, env=environment,
                              input=input, capture_output=True, text=True, check=False).stdout

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map("
            "(found) => found.innerText?.trim() || found.textContent)", selector)

    def status(self):
        return self.texts("#status")[0]

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def paste_into(self, field):
        field.send_keys(Keys.CONTROL, "v")

    def wait(self, condition):
        try:
            return WebDriverWait(self.browser, PATIENCE, 0.02).until(lambda _: condition())
        except exceptions.TimeoutException:
            self.fail(f"gave up waiting at: {self.texts('main, dialog')}"[:1500])

    def shows(self, selector, words):
        self.wait(lambda: words in "\n".join(self.texts(selector)))

    def use_screen(self, width, height):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def use_scheme(self, scheme, motion="reduce"):
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": motion}]})

    def assert_accessible(self):
        if not self.browser.execute_script("return 'axe' in window"):
            self.browser.execute_script((ROOT / "node_modules/axe-core/axe.min.js").read_text())
        self.assertEqual(self.browser.execute_script("""return axe.run({preload: false}).then(
            ({violations}) => violations.filter(({impact}) => /serious|critical/.test(impact))
              .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""), [])

    def assert_fits(self):
        """Nothing sticks out or scrolls sideways, and every control has a name."""
        self.assertEqual(self.browser.execute_script("""
            const width = document.documentElement.clientWidth;
            const scrolls = (part) => part.scrollWidth > part.clientWidth + 1
              && getComputedStyle(part).overflowX === "auto";
            const nameless = (part) => part.matches("button, a, input, select, textarea")
              && !(part.textContent.trim() || part.ariaLabel || part.labels?.length);
            return [...document.querySelectorAll("main *, nav *, dialog *")]
              .filter((part) => part.checkVisibility() && !part.closest(".unseen"))
              .filter((part) => part.getBoundingClientRect().right > width + 1 || scrolls(part)
                || nameless(part))
              .map((part) => part.outerHTML.slice(0, 120));"""), [])

    def open_details(self):
        self.browser.execute_script(
            "for (const part of document.querySelectorAll('details')) part.open = true")
        self.browser.execute_script("return new Promise((done) => setTimeout(done, 30))")

    def assert_no_english(self):
        self.open_details()
        texts = self.browser.execute_script("""
            const main = document.body.cloneNode(true);
            for (const part of main.querySelectorAll("#too-old, noscript, pre, script, code"))
              part.remove();
            const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
            const texts = [];
            while (walker.nextNode()) texts.push(walker.currentNode.data);
            for (const part of main.querySelectorAll("*"))
              texts.push(part.title ?? "", part.ariaLabel ?? "", part.dataset.title ?? "");
            return texts;""")
        self.assertIn("ж", "".join(texts))
        english = [text for text in texts if re.search("[a-z]{2}", STABLE.sub("", text))]
        self.assertEqual(english, [])

    def assert_in_view(self, selector):
        self.assertNotEqual(self.texts(selector), [])
        self.assertEqual(self.browser.execute_script("""
            return [...document.querySelectorAll(arguments[0])].filter((part) => {
              const box = part.getBoundingClientRect();
              return box.top < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
            }).map((part) => part.outerHTML.slice(0, 120));""", selector), [])


class Host(http.server.SimpleHTTPRequestHandler):
    requests = []

    def log_message(self, *_):
        self.requests.append(self.path)


class InPage(InBrowser):
    """`addresses` holds the page as a file and on a loopback server."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        site = tempfile.TemporaryDirectory()
        cls.addClassCleanup(site.cleanup)
        page = write_page(site.name)
        page.with_name("other.html").write_text('<link rel="icon" href="data:,">')
        cls.addresses = [page.as_uri(), cls.serve(site.name, Host) + page.name]

    @classmethod
    def serve(cls, folder, handler=http.server.SimpleHTTPRequestHandler):
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(handler, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.addClassCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def setUp(self):
        super().setUp()
        self.address = self.addresses[1]
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {
            "behavior": "allow", "downloadPath": str(self.folder)})
        self.use_scheme("light")
        self.swap_storage()

    def swap_storage(self, entries=TAUGHT):
        self.browser.get(self.address.replace("playproof.html", "other.html"))
        return self.browser.execute_script(SWAP_STORAGE, entries)

    def play(self, moves=-1, patience=4):
        self.browser.execute_script(PLAYER, moves, patience)
        self.assertEqual(self.texts(".problem"), [])

    def protect_key(self):
        """A page from the disk asks this before it keeps a key."""
        self.fill("Passphrase", "샘플")
        self.fill("The passphrase again", "샘플")
        self.click("Lock and keep")

    def tearDown(self):
        super().tearDown()
        self.assertLessEqual(set(Host.requests), {"/playproof.html", "/other.html"})

    def visit(self, fragment=""):
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}#{fragment}")
        self.wait(lambda: self.texts("nav"))

    def before_page(self, script):
        added = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument",
                                             {"source": script})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument",
                        added)

    def click(self, label):
        path = f'//*[self::button or self::a or self::summary][starts-with(., "{label}")]'

        # Unlike a person, a test could land on the same spot within a double tap.
        self.browser.execute_script("dispatchEvent(new KeyboardEvent('keydown'))")

        def attempt():
            try:
                found = self.browser.find_elements(By.XPATH, "//dialog" + path) or \
                    self.browser.find_elements(By.XPATH, path)
                return found and found[0].is_enabled() and not found[0].click()
            except (exceptions.StaleElementReferenceException,
                    exceptions.ElementClickInterceptedException):
                return False
        self.wait(attempt)

    def tap(self, label):
        """Presses it wherever it is on the screen."""
        self.wait(lambda: self.browser.execute_script("""
            const found = [...document.querySelectorAll("button, a, summary")]
              .find((part) => part.textContent.startsWith(arguments[0]));
            return found && !found.click()""", label))

    def field(self, label):
        path = f'//label[starts-with(., "{label}")]/*[not(self::span)]'
        return self.wait(lambda: self.browser.find_elements(By.XPATH, "//dialog" + path)
                         or self.browser.find_elements(By.XPATH, path))[0]

    def pasted(self):
        self.browser.execute_script("""document.body.append(
            Object.assign(document.createElement("textarea"), {id: "clip"}))""")
        self.paste_into(self.find("#clip"))
        return self.browser.execute_script("const {value} = clip; clip.remove(); return value")

    def drop(self, selector, name, text):
        self.browser.execute_script("""const [selector, name, text] = arguments;
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.querySelector(selector).dispatchEvent(
              new DragEvent("drop", {dataTransfer, bubbles: true}));""", selector, name, text)

    def fill(self, label, text):
        self.browser.execute_script(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
            self.field(label), text)

    def downloaded(self, name):
        self.wait(lambda: (self.folder / name).exists() and not list(self.folder.glob("*.crd*")))
        return self.folder / name

    def verdicts(self):
        return self.browser.execute_script(
            "return [...document.querySelectorAll('[data-verdict]')].map("
            "({dataset}) => `${dataset.verdict} ${dataset.reason}`)")
