"""Checks that the second verifier agrees with the corpus: its codes, refereed logs and seasons."""

import json
import unittest
from pathlib import Path

import games
from log_fields import text
from log_lines import SCORINGS
from second_auditor import audit_log
from second_season import audit_season, season_table
from second_verifier import digest, verify_code

CORPUS = Path(__file__).resolve().parent.parent / "corpus"


def read(name):
    return (CORPUS / name).read_text(encoding="utf-8")


def corpus_lines():
    return read("codes.txt").splitlines()


class CorpusTest(unittest.TestCase):
    def test_corpus_is_not_empty(self):
        self.assertTrue(corpus_lines())

    def test_every_verdict_and_reason_agrees(self):
        for line in corpus_lines():
            label, verdict, reason, code = line.split(maxsplit=3)
            with self.subTest(label):
                self.assertEqual(verify_code(code), (verdict, reason))

    def test_search_1_as_the_manual_defines_it_makes_the_recorded_move(self):
        replay = json.loads(read("replays/search-bot.json"))
        seed = digest("seed/shared", text(replay["deal"]["seed"]) + text("calc-1") + b"\0")
        game = games.Calc({}, [0, 1], games.Decks(seed, None))
        cards = [f"{symbol}{number}" for symbol in "+-x" for number in range(-1, 10)] + ["S1"]
        names = ["draw"] + [f"{card}@{seat}" for seat in (1, 2) for card in cards]
        stream = games.Stream(seed, games.BOT_STREAM, 1)
        overruled = 0
        for name in replay["moves"][:6]:
            if game.seat_to_move() == 1:
                self.assertEqual(names[game.search_move(stream)], name)
                overruled += names[game.planned_move()] != name
            game.play(names.index(name))
        self.assertGreater(overruled, 0)

    def test_every_refereed_log_agrees(self):
        logs = [line.split() for line in read("files.txt").splitlines() if line.startswith("logs/")]
        refereed = [log for log in logs
                    if any(f'"scoring":"{scoring}"' in read(log[0]) for scoring in SCORINGS)]
        self.assertGreaterEqual(len(refereed), 12)
        for path, verdict, reason in refereed:
            with self.subTest(path):
                self.assertEqual(audit_log(read(path)), (verdict, reason))

    def test_every_season_agrees_and_so_does_each_whole_ones_table(self):
        tables = []
        for line in read("seasons.txt").splitlines():
            verdict, reason, *paths = line.split()
            with self.subTest(line):
                self.assertEqual(audit_season(map(read, paths)), (verdict, reason))
                if verdict == "valid":
                    is_v3 = paths[0].startswith("logs/v3-")
                    tables.append("season-table-v3.txt" if is_v3 else "season-table.txt")
                    rows = [" ".join([*map(json.dumps, figures), name])
                            for *figures, name in season_table(map(read, paths))]
                    self.assertEqual(rows, read(tables[-1]).splitlines())
        self.assertCountEqual(tables, [path.name for path in CORPUS.glob("season-table*.txt")])


if __name__ == "__main__":
    unittest.main()
