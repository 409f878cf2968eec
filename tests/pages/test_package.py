"""The npm package in a browser's bundle."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import ROOT, SAMPLES, WebDriverWait, open_browser

APP = """import { audit, Match, verify } from "playproof";
window.run = async (log) => {
  const match = await Match.begin("calc");
  while (!match.over) match.play(match.legal()[0]);
  const [item] = await verify(match.finish().file);
  return [item.verdict, (await audit(new Response(log).body)).games];
};"""
PACKAGES = list(ROOT.glob("build/npm/playproof-*.tgz"))
if not PACKAGES:
    print("run scripts/build-npm")
    sys.exit(77)


class Bundle(unittest.TestCase):
    def test_plays_checks_and_audits(self):
        with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
            page = Path(folder, "index.html")
            page.write_text('<script src="bundle.js"></script>')
            page.with_name("package.json").write_text("{}")
            page.with_name("app.js").write_text(APP)
            for command in (["npm", "install", "--offline", "--no-audit", PACKAGES[0]],
                            [ROOT / "node_modules/.bin/esbuild", "app.js", "--bundle",
                             "--outfile=bundle.js"]):
                subprocess.run(command, cwd=folder, check=True)
            browser.get(page.as_uri())
            WebDriverWait(browser, 30).until(
                lambda _: browser.execute_script("return !!window.run"))
            log = (SAMPLES / "event.jsonl").read_text()
            self.assertEqual(browser.execute_script("return run(arguments[0])", log),
                             ["valid", len(log.splitlines()) - 2])


if __name__ == "__main__":
    unittest.main()
