"""The lines of a refereed log that are not records, and their digests."""

from base64 import b64decode
from collections.abc import Callable

from game_line import GameLine
from log_fields import (Json, counted, encode_options, flag, integer, optional, public_key,
                        seconds, text)
from second_verifier import digest, encode_num as num, require, require_well_formed

MEMBERSHIPS = (None, "removed", "disqualified")
SCORINGS = ("best-1", "best-2", "wins-1")
KEYS_OF_VERSION_3 = {"record_version", "stand_in", "files", "membership", "former_names",
                     "tiebreak"}
KEY_OF_WORDS = {"rename": "to", "title": "to", "remove": "reason", "disqualify": "reason"}


def membership(member: Json) -> bytes:
    require_well_formed(member.get("membership") in MEMBERSHIPS)
    return num(MEMBERSHIPS.index(member.get("membership")))


def names_of(member: Json) -> list[str]:
    """Every name that the member has had, the earliest first."""
    return [*member.get("former_names", []), member["name"]]


def require_keys_fit(version: int, objects: list[Json]) -> None:
    require_well_formed(version == 3 or all(KEYS_OF_VERSION_3.isdisjoint(one) for one in objects))


class Manifest:
    def __init__(self, line: Json) -> None:
        self.json, self.version = line, line["playproof"]
        require(self.version <= 3, "unsupported", "newer-format")
        self.season: Json = line.get("season", {})
        self.entrants: list[Json] = line.get("entrants", [])
        self.scoring, self.attempts = line["scoring"], line.get("attempts", 0)
        self.key = public_key(line["key"])[8:]
        self.has_master = self.version < 3
        self.require_fields_agree()
        self.digest = digest(("manifest", "season-manifest", "manifest-3")[self.version - 1],
                             self.encode_event() + (self.encode_season() if self.season else b""))
        self.signature = b64decode(line["signature"])

    def require_fields_agree(self) -> None:
        require_well_formed(self.version in (3, 2 if self.season else 1))
        require_keys_fit(self.version, [self.json, *self.entrants])
        require_well_formed(self.scoring in (SCORINGS if self.version == 3 else ("best-1",)))
        require_well_formed(("commitment" in self.json) == self.has_master)
        require_well_formed(self.attempts or self.scoring != "wins-1")
        require_well_formed(self.season or self.entrants or not self.attempts)
        require_well_formed(not (self.season and self.json.get("move_time_ms")))
        names = [name for one in self.entrants for name in names_of(one)]
        require_well_formed(len(set(names)) == len(names))

    def encode_event(self) -> bytes:
        line = self.json
        encoded = (
            text(line["name"]) + text(line["rules"]) + encode_options(line) + text(self.scoring)
            + text("") + b"".join(num(line.get(key, 0))
                                  for key in ("table", "games", "attempts", "move_time_ms"))
            + counted([text(one["name"]) + text("") + optional(one["key"])
                       for one in self.entrants])
            + public_key(line["key"]) + bytes.fromhex(line["salt"] + line.get("commitment", ""))
            + num(seconds(line["time"])))
        if self.version < 3:
            return encoded
        return (encoded + num(line["record_version"]) + text("")
                + optional(None) * len(self.entrants) + num(int(bool(self.season))))

    def encode_season(self) -> bytes:
        season = self.season
        encoded = (
            bytes.fromhex(season["id"]) + text(season["name"]) + text(season["scoring"])
            + num(season["position"]) + optional(season.get("previous"))
            + num(seconds(season["opens"])) + num(seconds(season["closes"]))
            + flag(season, "served_client") + counted(sorted(map(bytes.fromhex, season["retired"])))
            + b"".join(flag(one, "key_replaced") for one in self.entrants))
        if self.version < 3:
            return encoded
        return encoded + b"".join(
            membership(one) + counted([text(name) for name in one.get("former_names", [])])
            for one in self.entrants)


class VoidLine:
    def __init__(self, line: Json, manifest: Manifest) -> None:
        require_well_formed(manifest.version == 3)
        self.slot, self.signature = line["slot"], b64decode(line["signature"])
        self.digest = digest("void", manifest.digest + num(self.slot) + num(seconds(line["time"])))


class NumberedLine:
    """What a member line and an amendment share."""

    def __init__(self, line: Json, manifest: Manifest, fields: bytes) -> None:
        require_well_formed(manifest.season)
        self.number, self.after = line["number"], bytes.fromhex(line["after"])
        self.name, self.signature = line.get("name", ""), b64decode(line["signature"])
        self.digest = digest(line["type"], (
            manifest.digest + num(self.number) + self.after + text(self.name) + fields
            + num(seconds(line["time"]))))


class MemberLine(NumberedLine):
    def __init__(self, line: Json, manifest: Manifest) -> None:
        self.key, self.replaces = line["key"], line.get("replaces")
        super().__init__(line, manifest, bytes.fromhex(self.key) + optional(self.replaces))


class Amendment(NumberedLine):
    def __init__(self, line: Json, manifest: Manifest) -> None:
        require_well_formed(manifest.version == 3)
        self.change = line["change"]
        if self.change == "closes":
            self.words, self.closes = "", seconds(line["to"])
        else:
            require(self.change in KEY_OF_WORDS, "unsupported", "newer-format")
            self.words, self.closes = line.get(KEY_OF_WORDS[self.change], ""), 0
        super().__init__(line, manifest, text(self.change) + text(self.words) + num(self.closes))


def encode_standing(row: Json) -> bytes:
    return (text(row["name"]) + optional(row["key"])
            + b"".join(num(row.get(key, 0)) for key in ("games", "wins", "abandoned", "voided"))
            + optional(row.get("best"), integer))


def encode_tiebreak_and_membership(row: Json, manifest: Manifest) -> bytes:
    return ((integer(row["tiebreak"]) if manifest.scoring == "wins-1" else b"")
            + (membership(row) if manifest.season and manifest.version == 3 else b""))


class ClosingLine:
    def __init__(self, line: Json, manifest: Manifest) -> None:
        self.games, self.hash = line["games"], bytes.fromhex(line["hash"])
        self.master = bytes.fromhex(line.get("master", ""))
        self.unused_slots, self.standings = line.get("unused_slots", []), line["standings"]
        self.member_lines, self.is_last = line.get("member_lines", 0), line.get("last", False)
        self.time, self.signature = seconds(line["time"]), b64decode(line["signature"])
        require_well_formed(("master" in line) == manifest.has_master)
        require_keys_fit(manifest.version, self.standings)
        encoded = (
            manifest.digest + num(self.games) + self.hash + self.master
            + counted([num(slot) for slot in self.unused_slots])
            + counted([encode_standing(row) for row in self.standings]) + num(self.time)
            + b"".join(encode_tiebreak_and_membership(row, manifest) for row in self.standings))
        if manifest.season:
            encoded += (num(self.member_lines) + flag(line, "last")
                        + b"".join(flag(row, "key_replaced") for row in self.standings))
        self.digest = digest("season-close" if manifest.season else "close", encoded)


Line = GameLine | VoidLine | MemberLine | Amendment | ClosingLine


def read_line(line: Json, manifest: Manifest) -> Line:
    """Reads any line after the first."""
    if "type" not in line:
        return GameLine(line)
    require(line["type"] != "manifest", "invalid", "extra-manifest")
    kinds: dict[str, Callable[[Json, Manifest], Line]] = {
        "void": VoidLine, "member": MemberLine, "amendment": Amendment, "close": ClosingLine}
    require_well_formed(line["type"] in kinds and line["playproof"] == manifest.version)
    return kinds[line["type"]](line, manifest)
