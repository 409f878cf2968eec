"""Measures the page against a bare load of its module."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from browser import CORPUS, PROGRAM, SAMPLES, By, WebDriverWait, open_browser, write_page

RUNS = 15

# Notes when the verdict, or the bare page's mark, is first in a painted frame.
STOPWATCH = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-verdict]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.shownAt = performance.now())));
}).observe(document, {childList: true, subtree: true});"""

ONLY_LOAD = """moduleBytes(document.getElementById("module").textContent).then(Engine.load).then(
  () => (document.body.innerHTML = "<p data-verdict>loaded"));"""

WATCH_PAUSES = """window.longestPause = 0; let last = performance.now();
setInterval(() => {
  window.longestPause = Math.max(window.longestPause, performance.now() - last);
  last = performance.now(); }, 10);"""


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                          check=True).stdout


def wait_for(browser, script):
    return WebDriverWait(browser, 600, 0.2).until(lambda _: browser.execute_script(script))


def load_time(browser, address):
    browser.get("about:blank")
    browser.get(address)
    return wait_for(browser, "return window.shownAt")


def measure_link(browser, page, code):
    html = page.read_text()
    kept = [re.search(rf'<script[^>]* id="{name}">.*?</script>', html, re.DOTALL)[0]
            for name in ("module", "engine")]
    bare = page.with_name("bare.html")
    bare.write_text(f'<meta charset="utf-8"><body>{"".join(kept)}<script>{ONLY_LOAD}</script>')
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": STOPWATCH})
    pairs = [(load_time(browser, f"{page.as_uri()}#{code}"), load_time(browser, bare.as_uri()))
             for _ in range(RUNS)]
    link, only_load = (statistics.median(times) for times in zip(*pairs))
    print(f"A link's verdict: {link:.0f} ms, {link / only_load:.2f} times loading the module "
          f"({only_load:.0f} ms)")


def measure_log(browser, page, games):
    bots = ["greedy-1"] * 3 + ["random-1"]
    event, log, key = (page.with_name(f"{name}-{games}") for name in ("event", "log", "key"))
    entrants = [{"name": f"Sample {n}", "seat": f"bot:{bot}"} for n, bot in enumerate(bots)]
    event.write_text(json.dumps(
        {"name": "Sample", "rules": "calc-1", "games": games, "entrants": entrants}))
    key.write_bytes((CORPUS / "keys/sample.key").read_bytes())
    run("tournament", event, "--key", key, "--out", log)
    browser.get("about:blank")
    browser.get(page.as_uri())
    wait_for(browser, "return document.querySelector('form')")
    browser.execute_script(WATCH_PAUSES)
    start = time.perf_counter()
    browser.find_element(By.CSS_SELECTOR, "form > .buttons input").send_keys(str(log))
    memory = int(wait_for(browser, "return document.getElementById('results').dataset.memoryBytes"))
    seconds = time.perf_counter() - start
    verdict = browser.find_element(By.CSS_SELECTOR, ".verdict").get_attribute("data-verdict")
    print(f"A log of {games} games: {verdict} in {seconds:.1f} s, the module's memory "
          f"{memory / 2**20:.1f} MiB, the page's longest pause "
          f"{browser.execute_script('return window.longestPause'):.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        page = write_page(Path(folder))
        print(f"The file: {page.stat().st_size} bytes")
        code = run("code", SAMPLES / "calc-win.json").strip()
        measure_link(browser, page, code)
        for games in (10_000, 100_000):
            measure_log(browser, page, games)


if __name__ == "__main__":
    main()
