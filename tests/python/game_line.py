"""A refereed record as a line of a log: its bytes, and the replay that checks it."""

from base64 import b64decode
from typing import Any

import second_verifier as records
from log_fields import Json, check, counted, encode_options, integer, public_key, seconds, text
from second_verifier import digest, encode_num as num

ENDINGS = {"finished": 1, "forfeit": 2, "abandoned": 3, "voided": 4}
BLACKJACK_MOVES = [f"bet{chips}" for chips in range(1, 11)] + ["leave", "hit", "stand"]


def move_number(rules: str, move: str) -> int:
    if rules == "blackjack-1":
        return BLACKJACK_MOVES.index(move)
    if move == "draw":
        return 0
    card, seat = move.split("@")
    number = 33 if card[0] == "S" else 11 * "+-x".index(card[0]) + int(card[1:]) + 1
    return 1 + 34 * (int(seat) - 1) + number


def encode_seats(seats: list[Json]) -> bytes:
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


def encode_ending(line: Json) -> bytes:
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

    def __init__(self, line: Json) -> None:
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
        self.cause = line.get("result", {}).get("cause")
        self.time = seconds(line["time"]) if "result" in line else 0

    def check(self) -> bool:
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

    def replay(self, game: Any, seed: bytes) -> list[int]:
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
