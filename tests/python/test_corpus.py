"""Checks that the second verifier gives every code of the corpus its verdict and reason."""

import unittest
from pathlib import Path

from second_verifier import verify_code

CORPUS = Path(__file__).resolve().parent.parent / "corpus" / "codes.txt"


def corpus_lines():
    return CORPUS.read_text(encoding="utf-8").splitlines()


class CorpusTest(unittest.TestCase):
    def test_corpus_is_not_empty(self):
        self.assertTrue(corpus_lines())

    def test_every_verdict_and_reason_agrees(self):
        for line in corpus_lines():
            label, verdict, reason, code = line.split(maxsplit=3)
            with self.subTest(label):
                self.assertEqual(verify_code(code), (verdict, reason))


if __name__ == "__main__":
    unittest.main()
