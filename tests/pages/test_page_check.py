"""Checking and watching in the page, against what the program says."""

import gzip
import json
import subprocess
import tempfile
import unittest

from browser import CORPUS, HOSTILE, LONG_NAME, ROOT, SAMPLES, InPage, Keys, write_page

ORIGINAL = ROOT.parent / "shared/original-calc"
PICKER = "form > .buttons input"


class Check(InPage):
    def finished(self):
        self.wait(lambda: self.texts("#results > :not(.busy)"))
        return self.verdicts()

    def choose(self, *paths):
        self.find(PICKER).send_keys("\n".join(map(str, paths)))
        return self.finished()

    def check_text(self, text):
        self.fill("Paste a code", text)
        self.find("form .primary").click()
        return self.finished()

    def native(self, *arguments):
        objects = map(json.loads, self.run_program(*arguments, "--json").splitlines())
        return [f"{found['verdict']} {found['reason']}" for found in objects]

    def code(self):
        return self.run_program("code", CORPUS / "replays/calc-win.json").strip()

    def test_every_file_of_the_packages_test_gets_the_programs_verdicts(self):
        subprocess.run([ROOT / "tests/support/copy-files", self.folder / "files"], check=True)
        self.visit("check")
        for path in sorted((self.folder / "files").iterdir()):
            if path.suffix in (".js", ".mjs"):
                continue  # The page takes these as rules.
            shown = self.choose(path)
            is_log = not self.texts("#results .summary") and "checked:" not in self.texts("main")[0]
            audited = self.native("audit", path) if is_log else []
            if audited and shown == audited:
                continue
            # A copy stands with the item that it repeats.
            self.assertEqual(set(shown), set(self.native("verify", path)), path.name)
            if ".jsonl" in path.name and self.native("audit", path):
                self.assertNotIn("valid ok", shown, path.name)

    def test_each_code_of_the_corpus_gets_its_verdict_as_a_link(self):
        codes = [line.split() for line in (CORPUS / "codes.txt").read_text().splitlines()]
        for self.address in self.addresses:
            self.visit("check")
            for label, verdict, reason, code in codes:
                self.browser.execute_script("""location.hash = arguments[0];
                    return new Promise((done) => addEventListener("hashchange",
                      () => setTimeout(done), {once: true}))""", code)
                self.assertEqual(self.verdicts(), [f"{verdict} {reason}"], label)

    def test_a_visitor_is_one_tap_from_a_sample_whose_fakes_lead_to_their_posts(self):
        self.use_screen(360, 640)
        self.visit()
        self.assert_in_view("h1, .hero .primary")
        self.click("Try a sample")
        self.assertEqual(self.finished(), self.native("verify", SAMPLES / "thread.txt")[:-1])
        self.find(".verdict.invalid > details summary").click()
        self.wait(lambda: "".join(self.texts(".post")))
        self.assertRegex(self.texts(".post")[0], r"#\d [^\n]*\n(.*\n)?.*PP1-")

    def test_results_follow_the_fields_and_a_watched_game_keeps_its_verdict(self):
        thread = (SAMPLES / "thread.txt").read_text()
        self.visit("check")
        self.check_text(thread)
        self.click("For moderators")
        self.field("Roster")
        self.drop("[data-takes=roster] textarea", "roster.txt",
                  (SAMPLES / "roster.txt").read_text().splitlines()[1])
        self.wait(lambda: "untrusted not-on-roster" in self.verdicts())
        self.assertEqual(self.field("Paste a code").get_attribute("value"), thread)
        self.click("Copy for a forum")
        self.assertEqual(self.pasted().count("PP1-"), 1)

        watch = self.find(".verdict.untrusted .more > button")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", watch)
        place = self.browser.execute_script("return scrollY")
        watch.click()
        self.wait(lambda: self.texts(".felt") and self.verdicts() == ["untrusted not-on-roster"])
        self.browser.back()
        self.wait(lambda: self.browser.switch_to.active_element.text == "Watch")
        self.assertAlmostEqual(self.browser.execute_script("return scrollY"), place, delta=2)
        self.browser.forward()
        self.browser.refresh()
        self.wait(self.verdicts)
        self.assertEqual(self.verdicts(), ["untrusted not-on-roster"])
        self.find("nav select").send_keys("한국어")
        self.shows("nav", "확인")
        self.assertEqual(self.wait(self.verdicts), ["untrusted not-on-roster"])
        self.browser.back()
        self.wait(lambda: len(self.verdicts()) > 3)

    def test_a_logs_game_is_watched_with_the_referee_and_the_audits_finding(self):
        lines = (SAMPLES / "event.jsonl").read_text().splitlines()
        log = self.folder / "log.jsonl"
        log.write_text("\n".join([*lines[:2], *lines[1:]]))
        stranger = (CORPUS / "keys/sample.key.pub").read_text().split()[-1]
        self.visit("check")
        self.click("For moderators")
        self.fill("Referee", stranger)
        self.choose(log)
        self.click("Copy for a forum")
        self.assertRegex(self.pasted(), r"Sample.*\ninvalid \(game-repeated\)")
        self.click("The games in this log")
        self.wait(lambda: self.texts(".log-games li"))
        self.find(".log-games li:nth-child(2) button").click()
        for _ in range(2):
            self.shows(".watched .problem", "line 3 (game-repeated)")
            self.assertEqual(self.wait(self.verdicts), ["untrusted other-referee"])
            self.browser.refresh()

    def test_a_code_is_copied_in_its_right_spelling(self):
        for game in ("calc", "blackjack"):
            code = self.run_program("code", SAMPLES / f"{game}-win.json").strip()
            self.visit(code.lower())
            self.click("Keys, terms and code")
            self.click("Copy the code")
            self.assertEqual(self.pasted(), code)

    def test_it_goes_on_after_a_trap_in_the_module(self):
        self.before_page("""const real = WebAssembly.instantiate;
            WebAssembly.instantiate = async (...given) => {
              const {exports} = await real(...given);
              let isBroken = false;
              return {exports: {...exports, playproof_call(...request) {
                if ((isBroken ||= window.traps))
                  throw (traps = false), new WebAssembly.RuntimeError();
                return exports.playproof_call(...request);
              }}};
            };""")
        self.visit("about")
        self.browser.execute_script(f"window.traps = true; location.hash = '{self.code()}'")
        self.shows(".problem", "stopped unexpectedly")
        self.click("Try again")
        self.assertEqual(self.wait(self.verdicts), ["valid ok"])

    def test_several_logs_of_a_season_get_its_verdict_and_its_table(self):
        self.visit("check")
        for line in reversed((CORPUS / "seasons.txt").read_text().splitlines()):
            verdict, reason, *paths = line.split()
            logs = [CORPUS / path for path in paths]
            self.assertEqual(self.choose(*logs)[0], f"{verdict} {reason}", line)
        table = (CORPUS / "season-table.txt").read_text().splitlines()
        for shown, row in zip(self.texts("tbody tr")[:len(table)], table, strict=True):
            rank, points, replaced, name = row.split(maxsplit=3)
            self.assertRegex(shown, rf"^{rank}\s*{name}\s*{points}")
            self.assertEqual("key replaced" in shown, replaced == "true")
        kept = self.folder / "manifest-1.jsonl"
        kept.write_text((CORPUS / "logs/season-2-run-again.jsonl").read_text().splitlines()[0])
        self.assertEqual(self.choose(*logs, kept), ["invalid event-repeated"] + 3 * ["valid ok"])

    def test_the_fingerprints_are_the_frozen_ones(self):
        self.visit("check")
        lines = self.browser.execute_script("""return (async () => {
            const text = (id) => document.getElementById(id).textContent;
            const packed = Uint8Array.from(atob(text("module")), (letter) => letter.charCodeAt(0));
            const module = await new Response(new Blob([packed]).stream()
              .pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
            const worker = new Worker(URL.createObjectURL(new Blob([text("worker")])));
            worker.postMessage({module});
            worker.postMessage({request: {ask: "fingerprints"}});
            const {data} = await new Promise((done) => (worker.onmessage = done));
            return data.answer.lines; })()""")
        self.assertCountEqual(lines.splitlines(),
                              (CORPUS / "fingerprints.txt").read_text().splitlines())

    def test_gzip_and_other_encodings_read_as_plain_files_do(self):
        self.visit("check")
        thread = (SAMPLES / "thread.txt").read_text()
        plain = self.check_text(thread)
        log = gzip.compress((SAMPLES / "event.jsonl").read_bytes())
        for name, content, expected in (
                ("a.gz", gzip.compress(thread.encode()), plain),
                ("b.txt", thread.encode("utf-16"), plain),
                ("c.txt", thread.encode("cp949", "replace"), plain),
                ("log.gz", log, ["valid ok"])):
            (self.folder / name).write_bytes(content)
            self.assertEqual(self.choose(self.folder / name), expected, name)
        (self.folder / "cut.gz").write_bytes(log[:-600])
        self.assertRegex(self.choose(self.folder / "cut.gz")[0], "^damaged")

    @unittest.skipUnless(ORIGINAL.is_dir(), "the original Calc's data is not here")
    def test_the_original_calcs_files_get_the_native_verdicts(self):
        self.visit("check")
        for path in ORIGINAL.glob("replays/*.cre?"):
            self.assertEqual(self.choose(path), self.native("verify", path), path)
        self.click("Watch")
        self.wait(lambda: self.texts(".felt"))

    def test_a_link_opens_its_game_at_its_move_and_a_row_does_too(self):
        self.visit(self.code() + "&move=12&lang=en")
        self.assertEqual(self.verdicts(), ["valid ok"])
        self.assertIn("Move 12 of", self.status())
        self.press(Keys.RIGHT)
        self.assertTrue(self.browser.current_url.endswith(self.code() + "&move=13"))
        for stray in (".", ")", "%20"):
            self.visit(self.code() + stray)
            self.assertEqual(self.verdicts(), ["valid ok"])
        self.visit("check")
        self.choose(SAMPLES / "thread.txt", CORPUS / "replays/lost.json")
        for rows in ("tbody button", ".verdict:last-child button"):
            self.find(rows).click()
            self.wait(lambda: self.texts(".felt"))
            self.press(Keys.END)
            self.assertIn("Game over", self.status())
            self.browser.back()
            self.wait(lambda: self.texts("tbody"))

    def test_on_a_phone_a_link_shows_the_name_the_score_and_the_verdict_at_once(self):
        code = None
        while not code:
            ran = self.run_program("play", "calc", "--certify", "--seat", "bot:greedy-1", "--name",
                                   LONG_NAME, "--out", "game.json", "--json")
            code = json.loads(ran.splitlines()[-1]).get("code")
        self.use_screen(360, 640)
        self.visit(code + "&move=10")
        self.assert_in_view(".verdict, .controls, .who, .points")
        self.assert_fits()

    def test_a_moderator_sets_requirements_and_takes_the_leaderboard_away(self):
        self.visit("check")
        self.click("For moderators")
        roster = (SAMPLES / "roster.txt").read_text().splitlines()[1]
        (self.folder / "roster.txt").write_text(roster)
        self.fill("Roster", roster)
        thread = SAMPLES / "thread.txt"
        flags = ["--roster", "roster.txt"]
        self.assertEqual(self.check_text(thread.read_text()),
                         self.native("verify", thread, *flags)[:-1])
        self.choose(thread)
        self.click("Save as CSV")
        (self.folder / "thread.txt").write_text(thread.read_text())
        self.run_program("verify", "thread.txt", *flags, "--rank", "--csv", "native.csv")
        self.assertEqual(self.downloaded("leaderboard.csv").read_bytes(),
                         (self.folder / "native.csv").read_bytes())
        self.click("Copy for a forum")
        self.assertRegex(self.pasted(),
                         r"honour system.*\n1\. .*: 24 \(blind odds .*; end of key \S+\)\nPP1-")

        self.fill("Roster", "")
        game = CORPUS / "replays/calc-win.json"
        for label, value, reason in (("Phrase", "monday", "other-deal"),
                                     ("First day", "2027-01-01", "outside-dates"),
                                     ("Last day", "2026-01-01", "outside-dates"),
                                     ("Event", "0" * 32, "other-event"),
                                     ("Referee", roster.split()[-1], "other-referee")):
            self.fill(label, value)
            self.assertEqual(self.choose(game), ["untrusted " + reason])
            self.fill(label, "")
        for label, words in (("Roster", "Roster"), ("Event", "32 hex"), ("Referee", "public key")):
            self.fill(label, "nonsense")
            self.assertEqual(self.choose(game), [])
            self.assertIn(words, self.texts(".problem")[0])
            self.fill(label, "")

    def listed(self):
        self.wait(lambda: self.texts(".log-games li") and not self.texts(".log-games .busy"))
        return [int(text.split(".")[0]) for text in self.texts(".log-games li.more")]

    def native_games(self, log, *flags):
        printed = self.run_program("games", log, "--json", *flags).splitlines()
        return [json.loads(line)["game"] for line in printed]

    def test_a_logs_games_are_listed_filtered_and_watched(self):
        log = self.folder / "log.gz"
        lines = (SAMPLES / "event.jsonl").read_text().splitlines()
        log.write_bytes(gzip.compress("\n".join([*lines[:2], lines[2][:99], *lines[3:]]).encode()))

        self.visit("check")
        self.choose(SAMPLES / "calc-win.json", log)
        self.find(".log-games summary").click()
        self.wait(lambda: self.texts(".log-games li"))
        self.assertEqual(self.listed(), self.native_games(log)[:20])
        self.assertIn("Line 3 is not listed", " ".join(self.texts(".log-games li.soft")))
        self.click("Show more")
        self.assertEqual(self.listed(), self.native_games(log))
        self.assert_fits()

        name = json.loads(lines[0])["entrants"][0]["name"]
        player, result = self.browser.find_elements("css selector", ".log-games select")
        player.send_keys(name)
        result.send_keys("Lost")
        lost = self.native_games(log, "--player", name, "--lost")
        self.assertEqual(self.listed(), lost[:20])
        self.find(".log-games input").send_keys(str(lost[-1]), Keys.TAB)
        self.assertEqual(self.listed(), lost[-1:])
        self.find(".log-games li button").click()
        self.wait(lambda: self.texts(".watched"))
        self.assertEqual(self.verdicts(), self.native("replay", log, "--game", str(lost[-1])))
        self.browser.back()
        self.wait(lambda: self.texts(".log-games li"))
        self.assertEqual(self.listed(), lost[-1:])

    def test_a_late_answer_does_not_undo_a_newer_filter(self):
        log = SAMPLES / "event.jsonl"
        self.visit("check")
        self.choose(log)
        self.find(".log-games summary").click()
        self.wait(lambda: self.texts(".log-games li"))
        # The second choice is made just before the first one's answer, with no paint between them.
        self.browser.execute_async_script("""
            const [done] = arguments;
            const [player, result] = document.querySelectorAll(".log-games select");
            const choose = (select, value) =>
                Object.assign(select, { value }).dispatchEvent(new Event("change"));
            const Real = Worker;
            window.Worker = class extends Real {
                set onmessage(take) {
                    window.Worker = Real;
                    super.onmessage = async (event) => {
                        if (!JSON.stringify(event.data).includes('"rows"')) return take(event);
                        await choose(result, "lost");
                        take(event);
                        done();
                    };
                }
            };
            choose(player, "Greedy");""")
        self.assertEqual(self.listed(), self.native_games(log, "--player", "Greedy", "--lost"))

    def test_an_events_log_is_compared_and_receipts_are_too(self):
        log = CORPUS / "logs/refereed.jsonl"
        game = self.folder / "game.json"
        game.write_text(next(line for line in log.read_text().splitlines()
                             if '"result"' in line and '"ending"' not in line))
        (self.folder / "open").write_text(log.read_text().splitlines()[0])
        self.visit("check")
        self.click("For moderators")
        for given, has_note in ((log, False), (self.folder / "open", True)):
            self.find("[data-takes=events] input[type=file]").send_keys(str(given))
            self.assertEqual(self.choose(game), ["valid ok"])
            self.assertEqual("lacks this game" in self.texts(".verdict")[0], has_note)
        self.find("[data-takes=receipts] input[type=file]").send_keys(str(game))
        self.assertEqual(self.choose(log), ["valid ok"])
        self.assertIn("in-log", self.texts("td"))

    def test_an_empty_log_and_a_strangers_among_the_events_are_passed_over(self):
        log = CORPUS / "logs/refereed.jsonl"
        lines = log.read_text().splitlines()
        game = self.folder / "game.json"
        game.write_text(next(line for line in lines
                             if '"result"' in line and '"ending"' not in line))
        empty = self.folder / "empty.jsonl"
        empty.write_text("")
        self.visit("check")
        self.click("For moderators")
        self.fill("Referee", json.loads(lines[0])["key"])
        self.find("[data-takes=events] input[type=file]").send_keys(
            "\n".join(map(str, (empty, SAMPLES / "event.jsonl", log))))
        self.assertEqual(self.choose(game), ["valid ok"])
        self.assertEqual(self.find("body").text.count("was passed over"), 2)

    def test_wrong_empty_and_huge_files_get_a_message_and_the_page_goes_on(self):
        self.visit("check")
        (self.folder / "empty").write_bytes(b"")
        (self.folder / "post.docx").write_bytes(b"PK\3\4" + bytes(100))
        (self.folder / "notes.txt").write_text("no code here")
        (self.folder / "bomb.gz").write_bytes(gzip.compress(b" " * (140 << 20)))
        for path, words in (("empty", "empty"), ("post.docx", "post.docx"),
                            ("notes.txt", "Nothing was found"), ("bomb.gz", "limit"),
                            (CORPUS / "keys/sample.key", 'under "Key"'),
                            (SAMPLES / "roster.txt", 'under "For moderators"'),
                            (ROOT / "docs/page.png", "holds no code")):
            self.choose(self.folder / path)
            self.assertIn(words, self.texts("#results")[0])
        with (self.folder / "huge.txt").open("wb") as huge:
            huge.write(b"text " * 20000)
            huge.truncate(8 << 30)
        self.find(PICKER).send_keys(str(self.folder / "huge.txt"))
        self.wait(lambda: self.texts("progress[value]"))
        self.click("Cancel")
        self.wait(lambda: not self.texts(".busy"))
        self.assertEqual(self.check_text(self.code()), ["valid ok"])

    def test_no_byte_pair_that_is_not_cp949_is_read_as_it(self):
        self.visit("check")
        self.click("For moderators")
        self.fill("Encoding", "cp949")
        key = (CORPUS / "keys/sample.key.pub").read_bytes().split()[-1]
        pairs = b" ".join(bytes([lead, trail]) for lead in range(0xC7, 0xFF)
                          for trail in range(0x41, 0x53))
        name = "똠방각하 힣"
        (self.folder / "roster").write_bytes(b"# %s\n%s %s" % (pairs, name.encode("cp949"), key))
        self.find("[data-takes=roster] input[type=file]").send_keys(str(self.folder / "roster"))
        self.assertEqual(self.check_text(self.code()), ["valid ok"])
        self.assertEqual(self.texts(".who"), [name])

    def test_a_dropped_file_is_checked_from_any_screen(self):
        self.visit("about")
        self.drop("body", "post.txt", self.code())
        self.assertEqual(self.finished(), ["valid ok"])

    def test_names_and_markup_stay_text_and_every_screen_fits(self):
        for number, name in enumerate((HOSTILE, LONG_NAME)):
            self.run_program("play", "calc", "--certify", "--seat", "bot:greedy-1", "--name", name,
                             "--seed", name, "--out", f"{number}.json")
        for width, height, scheme in ((360, 640, "dark"), (1280, 800, "light")):
            self.use_screen(width, height)
            self.use_scheme(scheme)
            for fragment in ("about", "key", "play", "new=calc", "<img src=x>", "game=none",
                             "check"):
                self.visit(fragment)
                self.assert_fits()
                self.assertEqual(self.texts("img"), [])
            self.click("For moderators")
            self.choose(self.folder / "0.json", self.folder / "1.json", SAMPLES / "event.jsonl")
            self.assertIn(HOSTILE, "".join(self.texts("td.name")))
            self.assertEqual(len(self.texts("tbody .more")), 2)
            self.assertEqual(self.texts("img"), [])
            self.assert_fits()

    def test_the_policy_forbids_every_request(self):
        self.visit("check")
        outcome = self.browser.execute_script(
            "return fetch('/elsewhere').then(() => 'fetched', () => 'refused')")
        self.assertEqual(outcome, "refused")
        self.assertIn("Content Security Policy", str(self.browser.get_log("browser")))
        self.visit("about")
        self.click("Libraries")
        for library in ("libsodium", "utf8proc", "simdjson", "pugixml", "libcsv", "musl", "preact"):
            self.shows("main", library)

    def test_a_browser_that_is_too_old_says_so(self):
        for missing in ("WebAssembly", "DecompressionStream"):
            self.before_page(f"delete window.{missing}")
            self.browser.get("about:blank")
            self.browser.get(self.address)
            self.wait(self.find("#too-old").is_displayed)
            self.doCleanups()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_page(scratch)
    unittest.main()
