"""Every message has a translation that fits, and the check of that can fail."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parents[2]


def check(*files):
    return subprocess.run([ROOT / "scripts/translations", "check", *files], text=True,
                          capture_output=True)


class Translations(unittest.TestCase):
    def test_every_language_is_complete(self):
        ran = check()
        self.assertEqual((ran.returncode, ran.stderr), (0, ""))

    def test_each_kind_of_fault_is_found(self):
        catalogue = polib.pofile(str(ROOT / "translations/ko.po"))
        catalogue.remove(catalogue.find("Game over"))
        catalogue.find("Copy the code").msgstr = ""
        catalogue.find("## Cards").flags.append("fuzzy")
        catalogue.find("{name} drew a card").msgstr = "{who} 님이 뽑았습니다"
        catalogue.find("{name} stood").msgstr = "{name}이 멈췄습니다"
        catalogue.find("the phrase of --seed").msgstr = "--sead 옵션의 문구"
        catalogue.append(polib.POEntry(msgid="Gone", msgstr="없음"))
        with tempfile.NamedTemporaryFile(suffix=".po") as file:
            catalogue.save(file.name)
            ran = check(file.name)
        self.assertEqual(ran.returncode, 1)
        self.assertCountEqual([line.split(": ", 1)[1] for line in ran.stderr.splitlines()[:-1]], [
            "'Game over' has no translation",
            "'Copy the code' has no translation",
            "'## Cards' has no translation",
            "'{name} drew a card' has other arguments than the English",
            "'{name} stood' has a particle after an argument",
            "'the phrase of --seed' names other flags than the English",
            "'Gone' is no longer in the source"])


if __name__ == "__main__":
    unittest.main()
