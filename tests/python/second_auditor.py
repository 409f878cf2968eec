"""A second auditor of a refereed event's log, which follows docs/event-log.md.

It stops at the first fault, and takes only logs whose lines can all be read.
"""

import json

import second_verifier as records
from conduct import Conduct
from game_line import GameLine
from log_fields import Json, check, flag
from log_lines import (Amendment, ClosingLine, Line, Manifest, MemberLine, NumberedLine, VoidLine,
                       encode_standing, encode_tiebreak_and_membership, read_line)
from players import Player, Roll
from second_verifier import Refusal, digest, encode_num as num, require

MOST_ROWS = 5000


class Log:
    """One log of a refereed event. Making it raises Refusal if it is false."""

    def __init__(self, log_text: str) -> None:
        first, *rest = (json.loads(line) for line in log_text.split("\n") if line.strip())
        check(first.get("type") == "manifest", "missing-manifest")
        self.manifest = Manifest(first)
        self.check_signature("manifest-seal", self.manifest)
        self.lines = [read_line(line, self.manifest) for line in rest]
        self.closing = next((one for one in self.lines if isinstance(one, ClosingLine)), None)
        self.roll, self.conduct = Roll(self.manifest), Conduct(self.manifest)
        self.starts: dict[int, GameLine] = {}
        self.open_games: dict[int, GameLine] = {}
        self.check_numbered_lines()
        for index, line in enumerate(self.lines):
            self.add(line, self.lines[index + 1:])

    def check_signature(self, label: str, line: Manifest | Line | NumberedLine,
                        reason: str = "bad-signature") -> None:
        check(not records.signature_fault(self.manifest.key, label, line.digest, line.signature),
              reason)

    def check_numbered_lines(self) -> None:
        digests = [self.manifest.digest] + [line.digest for line in self.lines]
        placed = [(line, above) for above, line in zip(digests, self.lines)
                  if isinstance(line, NumberedLine)]
        for line, _ in placed:
            self.check_signature("member-seal", line, "member-forged")
        numbers = [line.number for line, _ in placed]
        signed_count = self.closing.member_lines if self.closing else 0
        check(set(numbers) == set(range(1, max([signed_count] + numbers) + 1)), "member-missing")
        check(len(set(numbers)) == len(numbers)
              and all(line.after == above for line, above in placed), "member-moved")

    def add(self, line: Line, below: list[Line]) -> None:
        if isinstance(line, MemberLine):
            self.roll.admit(line)
        elif isinstance(line, Amendment):
            self.roll.amend(line)
            self.conduct.amend(line)
        elif isinstance(line, VoidLine):
            self.check_signature("void-seal", line)
            self.roll.player_of(self.end_game(line.slot)).results.add_voided()
        elif isinstance(line, ClosingLine):
            check(not below, "after-close")
            self.check_closing(line)
        else:
            self.add_record(line, below)

    def add_record(self, line: GameLine, below: list[Line]) -> None:
        record, won, event = line.record, line.check(), self.manifest.json
        check((line.manifest, record.referee_key) == (self.manifest.digest, self.manifest.key),
              "foreign-game")
        check((record.rules, record.options, record.version)
              == (event["rules"], event.get("options", {}), event.get("record_version", 1)),
              "wrong-setup")
        player = self.roll.player_of(line)
        if record.ending == records.UNFINISHED:
            self.start_game(line, player)
            return
        check(self.end_game(line.slot).record.header == record.header, "missing-start")
        self.conduct.check_ending(line, player, below)
        if record.ending == records.VOIDED:
            player.results.add_voided()
        elif record.ending == records.FINISHED:
            player.results.add_finished(record.scores, won)
        else:
            player.results.abandoned += 1

    def start_game(self, line: GameLine, player: Player) -> None:
        check(line.slot not in self.starts, "game-repeated")
        player.results.games += 1
        check(not self.manifest.attempts or player.results.games <= self.manifest.attempts,
              "attempts-reset" if player.replaced_key_after_playing else "too-many-attempts")
        self.conduct.check_start(line, list(self.open_games.values()))
        self.starts[line.slot] = self.open_games[line.slot] = line

    def end_game(self, slot: int) -> GameLine:
        """Returns the game's start line."""
        check(slot in self.starts, "missing-start")
        check(slot in self.open_games, "game-repeated")
        return self.open_games.pop(slot)

    def check_closing(self, line: ClosingLine) -> None:
        self.check_signature("close-seal", line)
        unused = set(range(1, max(self.starts, default=0))) - set(self.starts)
        check(not self.open_games and unused <= set(line.unused_slots), "game-missing")
        if self.manifest.has_master:
            self.check_master(line.master)
        member_lines = sum(isinstance(one, NumberedLine) for one in self.lines)
        check((line.games, line.member_lines, set(line.unused_slots))
              == (len(self.starts), member_lines, unused), "wrong-count")
        hashed = b"".join(one.digest + one.signature for one in self.lines[:-1])
        check(digest("log", self.manifest.digest + self.manifest.signature + hashed) == line.hash,
              "wrong-hash")
        found = [player.row() for player in self.roll.standings()[:MOST_ROWS]]
        check(self.encode_rows(line.standings) == self.encode_rows(found), "false-standings")
        self.conduct.check_closing(line)

    def check_master(self, master: bytes) -> None:
        check(digest("master-commitment", master).hex() == self.manifest.json["commitment"],
              "wrong-opening")
        for slot, start in self.starts.items():
            secret = digest("slot", master + num(slot))[:16]
            check(start.record.commitment == digest("slot-commitment", secret), "wrong-deal")

    def encode_rows(self, rows: list[Json]) -> list[bytes]:
        return [encode_standing(row) + encode_tiebreak_and_membership(row, self.manifest)
                + flag(row, "key_replaced") for row in rows]


def audit_log(log_text: str) -> tuple[str, ...]:
    """Returns the verdict and the reason, as docs/verdicts.md names them."""
    try:
        require(Log(log_text).closing, "unproven", "missing-close")
    except Refusal as refusal:
        return refusal.args
    return "valid", "ok"
