"""Checking, playing and a season in Firefox or WebKitGTK, which is the argument."""

import atexit
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

from browser import CORPUS, PLAYER, SAMPLES, write_page
from season import Season

WAIT = """const [selector, text] = arguments;
    const find = () => [...document.querySelectorAll(selector)]
      .find((part) => part.textContent.includes(text) && !part.disabled);
    return new Promise((done, fail) => {
      const timer = setInterval(() => find() && (clearInterval(timer), done()), 20);
      setTimeout(() => fail(Error(`no ${selector} ${text}: ${document.body.innerText}`)), 60000);
    }).then(() => """
FILL = """Object.assign(find().querySelector("input, textarea"), {value: arguments[2]})
    .dispatchEvent(new Event("input")))"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def once_listening(connect):
    for _ in range(600):
        try:
            return connect()
        except OSError:
            time.sleep(0.1)
    raise AssertionError("the browser did not start")


class Firefox:
    """Debian has no geckodriver, so this speaks Firefox's own Marionette."""
    PROGRAM = "firefox-esr"

    def __init__(self, home):
        port = free_port()
        (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
        self.process = subprocess.Popen(
            [self.PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", home],
            env={**os.environ, "HOME": str(home)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL, start_new_session=True)
        self.line = once_listening(lambda: socket.create_connection(("127.0.0.1", port)))
        atexit.register(self.line.close)
        self.stream = self.line.makefile("rb")
        self.receive()
        self.send("NewSession", {"timeouts": {"script": 120000}})

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def send(self, command, parameters):
        message = json.dumps([0, 1, "WebDriver:" + command, parameters]).encode()
        self.line.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self.receive()
        if error:
            raise AssertionError(error["message"])
        return result.get("value")

    def get(self, address):
        self.send("Navigate", {"url": address})

    def run(self, script, *arguments):
        return self.send("ExecuteScript", {"script": script, "args": arguments})


class WebKit:
    PROGRAM = "WebKitWebDriver"

    def __init__(self, home):
        port = free_port()
        self.process = subprocess.Popen(
            ["xvfb-run", "-a", self.PROGRAM, f"--port={port}"], start_new_session=True,
            env={**os.environ, "HOME": str(home), "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        once_listening(lambda: socket.create_connection(("127.0.0.1", port))).close()
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": {
            "timeouts": {"script": 120000}}}})["sessionId"]

    def send(self, command, parameters):
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with no_proxy.open(self.address + command, json.dumps(parameters).encode()) as answer:
                return json.load(answer)["value"]
        except urllib.error.HTTPError as refusal:
            raise AssertionError(refusal.read().decode()[:1500]) from None

    def get(self, address):
        self.send("/url", {"url": address})

    def run(self, script, *arguments):
        return self.send("/execute/sync", {"script": script, "args": arguments})


BROWSER = {"firefox": Firefox, "webkit": WebKit}[sys.argv.pop(1)]


class OtherBrowser(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "home").mkdir()
        self.browser = BROWSER(self.folder / "home")
        self.addCleanup(self.browser.process.wait)
        self.addCleanup(os.killpg, self.browser.process.pid, 15)
        self.season = Season(self.folder, ["blackjack-1"], 3)
        self.addCleanup(self.season.kill)

    def visit(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)

    def wait(self, selector, text=""):
        self.browser.run(WAIT + "0)", selector, text)

    def click(self, label):
        self.browser.run(WAIT + "find().click())", "button, a", label)

    def fill(self, label, text):
        self.browser.run(WAIT + FILL, "label", label, text)

    def use_it_all(self, page, on_disk):
        self.visit(page + "#check")
        self.fill("Paste a code", (SAMPLES / "thread.txt").read_text())
        self.wait(".summary", "3 valid")
        self.fill("Paste a code", (SAMPLES / "event.jsonl").read_text())
        self.wait("#results", "Standings")
        self.wait("[data-verdict=valid]")

        self.visit(page + "#daily=calc")
        self.click("Play today's Calc")
        if on_disk:
            self.fill("Passphrase", "샘플")
            self.fill("The passphrase again", "샘플")
            self.click("Lock and keep")
        self.click("Close")
        self.browser.run("setInterval(() => document.querySelector('.talk button')?.click(), 10)")
        self.browser.run(PLAYER, -1, 4)
        self.wait(".end", "Game over")
        self.visit(page + "#play")
        self.wait(".saved a", "Calc")

        self.visit(page + "#" + self.season.invite("Sample").split("#")[1])
        self.click("Join in this browser")
        if on_disk:
            self.fill("Passphrase", "샘플")
            self.click("Open the key")
        self.click("Begin an attempt")
        self.click("Close")
        self.browser.run(PLAYER, -1, 2)
        self.click("Back to the season")
        for _ in range(2):
            self.wait("#standings[data-checked=true] .mine", "Sample")
            self.wait("#attempts", "2 / 3")
            self.visit(page + "#season")

    def test_over_http(self):
        self.use_it_all(self.season.address, False)

    def test_rules_in_javascript_give_the_frozen_scores(self):
        self.season.run("web", "--rules", CORPUS / "rules")
        self.visit((self.folder / "playproof.html").as_uri() + "#check")
        codes = (CORPUS / "rules/codes.txt").read_text()
        self.fill("Paste a code", codes)
        self.wait(".summary", f"{len(codes.split())} valid")

    def test_from_the_disk(self):
        self.season.run("web", "--season", self.season.address, "--referee", self.season.referee)
        self.use_it_all((self.folder / "playproof.html").as_uri(), True)


if __name__ == "__main__":
    if not shutil.which(BROWSER.PROGRAM):
        print(BROWSER.PROGRAM, "is not installed")
        sys.exit(77)
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
