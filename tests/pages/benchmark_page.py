"""Measures the page: a link's verdict, a log, and a long season. The argument is a folder in which
the benchmark `write_season_to_keep` has left one."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import CORPUS, PROGRAM, SAMPLES, SWAP_STORAGE, By, WebDriverWait, open_browser, \
    write_page

RUNS = 9
TABLE = "#standings .rows, #standings .nobody"

# Notes when each of these is first in a painted frame.
STOPWATCH = """window.shownAt = {};
for (const selector of ["[data-verdict]", "%s", "[data-checked=true]"]) {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (shownAt[selector] = performance.now())));
  }).observe(document, {childList: true, subtree: true, attributes: true});
}""" % TABLE

BYTES = "return performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                          check=True).stdout


def wait_for(browser, script, *arguments):
    return WebDriverWait(browser, 900, 0.1).until(
        lambda _: browser.execute_script(script, *arguments))


def time_until(browser, address, selector):
    browser.get("about:blank")
    browser.get(address)
    return wait_for(browser, "return shownAt[arguments[0]]", selector)


def measure_log(browser, page, games):
    bots = ["greedy-1"] * 3 + ["random-1"]
    event, log = page.with_name("event"), page.with_name("log")
    entrants = [{"name": f"Sample {n}", "seat": f"bot:{bot}"} for n, bot in enumerate(bots)]
    event.write_text(json.dumps(
        {"name": "Sample", "rules": "calc-1", "games": games, "entrants": entrants}))
    run("tournament", event, "--key", page.with_name("key"), "--out", log)
    browser.get(page.as_uri() + "#check")
    wait_for(browser, "return document.querySelector('form > .buttons input')")
    start = time.perf_counter()
    browser.find_element(By.CSS_SELECTOR, "form > .buttons input").send_keys(str(log))
    verdict = wait_for(browser, "return document.querySelector('.verdict')?.dataset.verdict")
    print(f"A log of {games} games: {verdict} in {time.perf_counter() - start:.1f} s")


def serve(plan, key, folder):
    server = subprocess.Popen([PROGRAM, "season", "run", plan, "--key", key, "--out", folder,
                               "--http", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True,
                              stderr=subprocess.DEVNULL)
    return server, f"http://{server.stdout.readline().split()[-1]}/"


def measure_season(browser, page, kept):
    plan = page.with_name("empty.json")
    plan.write_text(json.dumps({"name": "Sample", "events": [
        {"name": "Week", "rules": "calc-1", "opens": "2020-01-01", "closes": "2999-01-01"}]}))
    servers, (long, empty) = zip(
        serve(kept / "season.json", kept / "season.key", kept / "season"),
        serve(plan, page.with_name("key"), page.with_name("empty")))
    try:
        pairs = [[time_until(browser, address, TABLE) for address in (long, empty)]
                 for _ in range(RUNS)]
        table, bare = (statistics.median(times) for times in zip(*pairs))
        print(f"A long season's table: {table:.0f} ms, {table / bare:.2f} times an empty one's")
        browser.get(long + "logs/")
        browser.execute_script(SWAP_STORAGE, {})
        browser.execute_cdp_cmd("Network.clearBrowserCache", {})
        visits = [(time_until(browser, long, "[data-checked=true]"), browser.execute_script(BYTES))
                  for _ in range(2)]
        for name, (took, fetched) in zip(("first", "second"), visits):
            print(f"Its {name} visit: checked in {took / 1000:.1f} s ({took / visits[0][0]:.3f}), "
                  f"with {fetched} bytes ({fetched / visits[0][1]:.5f})")
    finally:
        for server in servers:
            server.terminate()
            server.wait()


def main():
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        page = write_page(Path(folder))
        page.with_name("key").write_bytes((CORPUS / "keys/sample.key").read_bytes())
        print(f"The file: {page.stat().st_size} bytes")
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": STOPWATCH})
        link = f"{page.as_uri()}#{run('code', SAMPLES / 'calc-win.json').strip()}"
        times = [time_until(browser, link, "[data-verdict]") for _ in range(RUNS)]
        print(f"A link's verdict: {statistics.median(times):.0f} ms")
        measure_log(browser, page, 10_000)
        measure_season(browser, page, Path(sys.argv[1]))


if __name__ == "__main__":
    main()
