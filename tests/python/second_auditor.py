"""A second auditor of refereed logs and of seasons, which follows docs/event-log.md.

It stops at the first fault, and takes only logs whose lines can all be read.
"""

import json
from base64 import b64decode
from datetime import datetime

import second_verifier as records
from second_verifier import Refusal, digest, encode_num as num, require

ENDINGS = {"finished": 1, "forfeit": 2, "abandoned": 3, "voided": 4}
BLACKJACK_MOVES = [f"bet{chips}" for chips in range(1, 11)] + ["leave", "hit", "stand"]


def check(condition, reason):
    require(condition, "invalid", reason)


def text(value):
    return num(len(value.encode())) + value.encode()


def integer(value):
    return records.encode_scores([int(value)])


def counted(items):
    return num(len(items)) + b"".join(items)


def optional(value, encode=bytes.fromhex):
    return num(0) if value is None else num(1) + encode(value)


def flag(line, key):
    return num(int(line.get(key, False)))


def seconds(time):
    return int(datetime.fromisoformat(time.replace("Z", "+00:00")).timestamp())


def public_key(line):
    """The key ID and the key, without the two letters that name the algorithm."""
    return b64decode(line)[2:]


def encode_options(line):
    # Every certified set-up has whole numbers alone.
    return counted([text(name) + num(0) + integer(value)
                    for name, value in sorted(line.get("options", {}).items())])


def move_number(rules, move):
    if rules == "blackjack-1":
        return BLACKJACK_MOVES.index(move)
    if move == "draw":
        return 0
    card, seat = move.split("@")
    number = 33 if card[0] == "S" else 11 * "+-x".index(card[0]) + int(card[1:]) + 1
    return 1 + 34 * (int(seat) - 1) + number


def encode_seats(seats):
    encoded, previous_bot = [], None
    for number, seat in enumerate(seats, 1):
        bot = seat.get("bot")
        name = text("" if bot and seat["name"] == f"Bot {number}" else seat["name"])
        if bot is None:
            encoded.append(num(records.PLAYER if seat.get("player") else records.GUEST) + name)
        elif bot == previous_bot:
            encoded.append(num(records.SAME_BOT) + name)
        else:
            encoded.append(num(records.BOT) + name + text(bot))
        previous_bot = bot
    return counted(encoded)


def encode_ending(line):
    if "result" not in line:
        return num(records.UNFINISHED)
    result = line["result"]
    encoded = num(ENDINGS[result.get("ending", "finished")])
    if "ending" in result:
        encoded += num(result["seat"] - 1) + text(result["cause"])
    return (encoded + num(seconds(line["time"]) + 1) + bytes.fromhex(line["deal"]["secret"])
            + b"".join(map(integer, result["scores"])))


class GameLine:
    """A start line or a game."""

    def __init__(self, line):
        deal, (by_player, seal) = line["deal"], line["signatures"]
        flags = (records.HAS_PLAYER_KEY | records.HAS_REFEREE_KEY
                 | records.CERTIFIED * line.get("certified", False)
                 | records.SHUFFLED_ORDER * deal.get("shuffle_order", False))
        self.moves = [move_number(line["rules"], move) for move in line["moves"]]
        sealed = (
            num(line["playproof"]) + num(flags) + text(line["rules"]) + encode_options(line)
            + public_key(line["keys"]["player"]) + public_key(line["keys"]["referee"])
            + encode_seats(line["seats"]) + num(records.COMMITTED)
            + bytes.fromhex(deal["manifest"]) + num(deal["slot"])
            + bytes.fromhex(deal["commitment"] + deal.get("nonce", 16 * "0"))
            + records.encode_moves(self.moves) + b"\0"
            + (counted([]) if line["playproof"] == 2 else b"") + encode_ending(line)
            + num(by_player["moves"] + 1) + b64decode(by_player["signature"]))
        self.digest, self.signature = digest("record", sealed), b64decode(seal["signature"])
        self.record = records.Record(sealed + num(1) + self.signature)
        self.manifest, self.slot = bytes.fromhex(deal["manifest"]), deal["slot"]
        self.name, self.key = line["seats"][0]["name"], self.record.player_key.hex()

    def check(self):
        """Returns whether the player won."""
        record = self.record
        fault = records.signature_fault(record.referee_key, "seal", self.digest, self.signature)
        check(fault is None, fault)
        check(record.player_key != record.referee_key, "self-refereed")
        check(record.flags & records.CERTIFIED, "wrong-setup")
        if record.ending == records.UNFINISHED:
            records.check_move_signature(record, [], [])
            return False
        seed = record.seed()
        records.check_deal(record, seed)
        game = records.start_game(record, seed)
        check(game.is_certified_setup(record.options, record.seats,
                                      record.flags & records.SHUFFLED_ORDER), "weaker-setup")
        records.check_move_signature(record, self.moves, self.replay(game, seed))
        check(game.is_over() == (record.ending == records.FINISHED), "false-ending")
        if not game.is_over():
            return False
        check(record.scores == game.scores(), "wrong-score")
        return game.is_won_by(0)

    def replay(self, game, seed):
        """Returns the positions of the player's moves."""
        seats = self.record.seats
        streams = [records.games.Stream(seed, records.games.BOT_STREAM, seat)
                   for seat in range(len(seats))]
        positions = []
        for position, move in enumerate(self.moves):
            check(not game.is_over(), "moves-after-end")
            check(move in game.legal_moves(), "illegal-move")
            mover = game.seat_to_move()
            if seats[mover].is_player:
                positions.append(position)
            else:
                check(move == game.BOTS[seats[mover].bot](game, streams[mover]), "puppet-bot")
            game.play(move)
        return positions


class MemberLine:
    def __init__(self, line, manifest_digest):
        self.number, self.after = line["number"], bytes.fromhex(line["after"])
        self.name, self.key, self.replaces = line["name"], line["key"], line.get("replaces")
        self.signature = b64decode(line["signature"])
        self.digest = digest("member", (
            manifest_digest + num(self.number) + self.after + text(self.name)
            + bytes.fromhex(self.key) + optional(self.replaces) + num(seconds(line["time"]))))


def digest_of_manifest(line):
    entrants, season = line["entrants"], line.get("season")
    encoded = (
        text(line["name"]) + text(line["rules"]) + encode_options(line) + text(line["scoring"])
        + text("") + b"".join(num(line.get(key, 0))
                              for key in ("table", "games", "attempts", "move_time_ms"))
        + counted([text(one["name"]) + text("") + optional(one["key"]) for one in entrants])
        + public_key(line["key"]) + bytes.fromhex(line["salt"] + line["commitment"])
        + num(seconds(line["time"])))
    label = ("manifest", "season-manifest", "manifest-3")[line["playproof"] - 1]
    if line["playproof"] == 3:
        encoded += (num(line["record_version"]) + text("") + optional(None) * len(entrants)
                    + num(int(bool(season))))
    if not season:
        return digest(label, encoded)
    return digest(label, (
        encoded + bytes.fromhex(season["id"]) + text(season["name"]) + text(season["scoring"])
        + num(season["position"]) + optional(season.get("previous"))
        + num(seconds(season["opens"])) + num(seconds(season["closes"]))
        + flag(season, "served_client") + counted(sorted(map(bytes.fromhex, season["retired"])))
        + b"".join(flag(one, "key_replaced") for one in entrants)))


def encode_standing(row):
    return (text(row["name"]) + optional(row["key"])
            + b"".join(num(row.get(key, 0)) for key in ("games", "wins", "abandoned", "voided"))
            + optional(row.get("best"), integer))


def roll_of(members):
    return [(one["name"], one["key"], one.get("key_replaced", False)) for one in members]


class Log:
    """One log of a refereed event with a roster. Making it raises Refusal if it is false."""

    def __init__(self, log_text):
        self.manifest, *lines = map(json.loads, log_text.splitlines())
        self.version = self.manifest["playproof"]
        require(self.version <= 3, "unsupported", "newer-format")
        self.season = self.manifest.get("season")
        records.require_well_formed(self.version in (3, 2 if self.season else 1))
        self.key = public_key(self.manifest["key"])[8:]
        self.digest = digest_of_manifest(self.manifest)
        self.signature = b64decode(self.manifest["signature"])
        check(self.signed("manifest-seal", self.digest, self.signature), "bad-signature")
        self.closing = lines.pop() if lines and lines[-1].get("type") == "close" else None
        self.lines = [MemberLine(line, self.digest) if line.get("type") == "member"
                      else GameLine(line) for line in lines]
        self.members = {one["name"]: self.new_row(one) for one in self.manifest["entrants"]}
        self.retired = set(self.season["retired"] if self.season else ())
        self.starts, self.open_slots, self.heirs = {}, set(), set()
        self.check_member_lines()
        for line in self.lines:
            (self.admit if isinstance(line, MemberLine) else self.add_game)(line)
        self.closing_digest = self.check_closing() if self.closing else None

    @staticmethod
    def new_row(member):
        return {**member, "games": 0, "wins": 0, "abandoned": 0, "voided": 0}

    def signed(self, label, signed_digest, signature):
        return records.signature_fault(self.key, label, signed_digest, signature) is None

    def check_member_lines(self):
        placed = [(line, before.digest) for before, line in zip([self] + self.lines, self.lines)
                  if isinstance(line, MemberLine)]
        for line, _ in placed:
            check(self.signed("member-seal", line.digest, line.signature), "member-forged")
        numbers = [line.number for line, _ in placed]
        signed_count = self.closing.get("member_lines", 0) if self.closing else 0
        check(set(numbers) == set(range(1, max([signed_count] + numbers) + 1)), "member-missing")
        check(all(line.after == before for line, before in placed), "member-moved")

    def admit(self, line):
        check(line.key not in self.retired, "retired-key")
        check(all(one["key"] != line.key for one in self.members.values()), "wrong-member")
        check(line.replaces == self.members.get(line.name, {}).get("key"), "wrong-member")
        if line.replaces is None:
            self.members[line.name] = self.new_row({"name": line.name, "key": line.key})
            return
        self.retired.add(line.replaces)
        self.members[line.name].update(key=line.key, key_replaced=True)
        if self.members[line.name]["games"]:
            self.heirs.add(line.key)

    def add_game(self, line):
        record, won = line.record, line.check()
        check(line.manifest == self.digest and record.referee_key == self.key, "foreign-game")
        check((record.rules, record.options)
              == (self.manifest["rules"], self.manifest.get("options", {})), "wrong-setup")
        check(record.version == self.manifest.get("record_version", 1), "wrong-setup")
        check(line.key not in self.retired, "retired-key")
        row = self.members.get(line.name)
        check(row and row["key"] == line.key, "wrong-entrants")
        if record.ending == records.UNFINISHED:
            check(line.slot not in self.starts, "game-repeated")
            self.starts[line.slot] = record
            self.open_slots.add(line.slot)
            row["games"] += 1
            check(row["games"] <= self.manifest.get("attempts", row["games"]),
                  "attempts-reset" if line.key in self.heirs else "too-many-attempts")
            return
        check(line.slot in self.open_slots and self.starts[line.slot].header == record.header,
              "missing-start")
        self.open_slots.remove(line.slot)
        if record.ending == records.VOIDED:
            row["games"] -= 1
            row["voided"] += 1
        elif record.ending != records.FINISHED:
            row["abandoned"] += 1
        else:
            row["wins"] += won
            row["best"] = max(record.scores[0], row.get("best", record.scores[0]))

    def standings(self):
        return sorted(self.members.values(),
                      key=lambda row: ("best" not in row, -row.get("best", 0)))

    def digest_of_closing(self):
        line = self.closing
        encoded = (
            self.digest + num(line["games"]) + bytes.fromhex(line["hash"] + line["master"])
            + counted([num(slot) for slot in line.get("unused_slots", [])])
            + counted([encode_standing(row) for row in line["standings"]])
            + num(seconds(line["time"])))
        if not self.season:
            return digest("close", encoded)
        return digest("season-close", (
            encoded + num(line.get("member_lines", 0)) + flag(line, "last")
            + b"".join(flag(row, "key_replaced") for row in line["standings"])))

    def check_closing(self):
        line, own_digest = self.closing, self.digest_of_closing()
        check(self.signed("close-seal", own_digest, b64decode(line["signature"])), "bad-signature")
        unused = set(range(1, max(self.starts, default=0))) - set(self.starts)
        check(not self.open_slots and unused <= set(line.get("unused_slots", [])), "game-missing")
        master = bytes.fromhex(line["master"])
        check(digest("master-commitment", master).hex() == self.manifest["commitment"],
              "wrong-opening")
        for slot, start in self.starts.items():
            secret = digest("slot", master + num(slot))[:16]
            check(start.commitment == digest("slot-commitment", secret), "wrong-deal")
        member_lines = sum(isinstance(one, MemberLine) for one in self.lines)
        check((line["games"], line.get("member_lines", 0), set(line.get("unused_slots", [])))
              == (len(self.starts), member_lines, unused), "wrong-count")
        hashed = b"".join(one.digest + one.signature for one in [self] + self.lines)
        check(digest("log", hashed).hex() == line["hash"], "wrong-hash")
        claimed, found = line["standings"], self.standings()
        check(list(map(encode_standing, claimed)) == list(map(encode_standing, found))
              and roll_of(claimed) == roll_of(found), "false-standings")
        return own_digest


def check_link(before, log):
    check(not before.closing.get("last"), "after-close")
    check(log.season["previous"] == before.closing_digest.hex(), "broken-chain")
    check(seconds(log.season["opens"]) > seconds(before.season["closes"]), "broken-chain")
    check(roll_of(log.manifest["entrants"]) == roll_of(before.members.values())
          and set(log.season["retired"]) == before.retired, "members-changed")


def read_season(log_texts):
    """Returns the logs by position, or raises Refusal unless they are one whole season."""
    logs = sorted(map(Log, log_texts), key=lambda log: log.season["position"])
    check(len({(log.key, log.season["id"]) for log in logs}) == 1, "foreign-event")
    positions = [log.season["position"] for log in logs]
    check(len(set(positions)) == len(logs), "event-repeated")
    check(positions[-1] == len(logs), "event-missing")
    for before, log in zip(logs, logs[1:]):
        require(before.closing, "unproven", "missing-close")
        check_link(before, log)
    require(logs[-1].closing and logs[-1].closing.get("last"), "unproven", "season-open")
    return logs


def rank_among(value, values):
    return 1 + sum(other > value for other in values)


def season_table(log_texts):
    """Returns the rows of `placing-1`: rank, points, whether the key was replaced, and name."""
    logs = read_season(log_texts)
    members = logs[-1].members
    points = dict.fromkeys(members, 0)
    for log in logs:
        best = {name: row["best"] for name, row in log.members.items() if "best" in row}
        for name, score in best.items():
            rank = rank_among(score, best.values())
            points[name] += (100, 80, 65, 55)[rank - 1] if rank <= 4 else max(55 - rank, 1)
    return [(rank_among(points[name], points.values()), points[name],
             members[name].get("key_replaced", False), name)
            for name in sorted(members, key=lambda name: -points[name])]


def audit_log(log_text):
    """Returns the verdict and the reason, as docs/verdicts.md names them."""
    try:
        require(Log(log_text).closing, "unproven", "missing-close")
    except Refusal as refusal:
        return refusal.args
    return "valid", "ok"


def audit_season(log_texts):
    try:
        read_season(log_texts)
    except Refusal as refusal:
        return refusal.args
    return "valid", "ok"
