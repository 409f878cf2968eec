"""A second verifier of certification codes, written from the docs alone.

It shares no code with Playproof, so its agreement shows that the docs describe the format.
"""

import re
import unicodedata
from dataclasses import dataclass

import nacl.bindings
import nacl.encoding
import nacl.exceptions
import nacl.hash
import nacl.signing

import games

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CHECKSUM_SIZE = 4

CERTIFIED, SHUFFLED_ORDER, HAS_PLAYER_KEY, HAS_REFEREE_KEY = 1, 2, 4, 8
GUEST, PLAYER, BOT, SAME_BOT = range(4)
DECKS, KEYED, SHARED, COMMITTED = range(4)
UNFINISHED, FINISHED, FORFEIT, ABANDONED, VOIDED = range(5)

MOST_SEATS, MOST_OPTIONS, MOST_MOVES = 16, 32, 100_000
START_OF_YEAR_10000 = 253_402_300_800
GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493
BANNED_IN_NAMES = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u11a7\u180e\u200b\u200e\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ufdd0-\ufdef\ufeff\uffa0\ufff0-\uffff\U000e0000-\U000e007f]")


class Refusal(Exception):
    """Its arguments are the verdict and the reason."""


def require(condition, verdict, reason):
    if not condition:
        raise Refusal(verdict, reason)


def require_intact(condition):
    require(condition, "damaged", "garbled")


def require_well_formed(condition):
    require(condition, "damaged", "malformed")


def labelled(label, data):
    return b"playproof/1/" + label.encode() + b"\0" + data


def digest(label, data):
    return nacl.hash.blake2b(
        labelled(label, data), digest_size=32, encoder=nacl.encoding.RawEncoder)


def encode_num(value):
    encoded = bytearray()
    while value >= 0x80:
        encoded.append(value & 0x7f | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def encode_moves(moves):
    return b"".join(encode_num(move + 1) for move in moves)


def encode_scores(scores):
    return b"".join(encode_num(2 * score if score >= 0 else -2 * score - 1) for score in scores)


def is_name(text):
    return (1 <= len(text) <= 64 and unicodedata.is_normalized("NFC", text)
            and not BANNED_IN_NAMES.search(text) and text.strip(" ") != "")


class Reader:
    """Accepts only the one encoding of each value, so the bytes need no encoding again."""

    def __init__(self, data):
        self.data = data
        self.offset = 0

    def since(self, start):
        return self.data[start:self.offset]

    def take(self, size):
        require_well_formed(self.offset + size <= len(self.data))
        self.offset += size
        return self.since(self.offset - size)

    def num(self, below=2**64):
        value, shift = 0, 0
        while True:
            (byte,) = self.take(1)
            value |= (byte & 0x7f) << shift
            require_well_formed(value < below)
            require_well_formed(byte != 0 or shift == 0)
            if byte < 0x80:
                return value
            shift += 7

    def count(self, limit):
        count = self.num()
        require(count <= limit, "unsupported", "past-limit")
        return count

    def integer(self, bits):
        half, is_negative = divmod(self.num(below=2**bits), 2)
        return -half - 1 if is_negative else half

    def text(self):
        try:
            return self.take(self.num()).decode()
        except UnicodeDecodeError:
            raise Refusal("damaged", "malformed") from None

    def word(self):
        word = self.text()
        require_well_formed(re.fullmatch("[a-z0-9_-]{1,32}", word))
        return word


@dataclass
class Seat:
    is_player: bool
    bot: str | None


class Record:
    """A record as a code holds it, without the built-in bots' moves."""

    def __init__(self, data):
        reader = Reader(data)
        self.read_header(reader)
        self.listed_moves = [number - 1 for number in iter(reader.num, 0)]
        # Only a tournament's game can have stand-ins, and it earns no code.
        self.stand_ins = b"\0" if self.version == 2 else b""
        require_well_formed(reader.take(len(self.stand_ins)) == self.stand_ins)
        self.read_ending(reader)
        self.read_signatures(reader)
        require_well_formed(reader.offset == len(data))
        self.check_fields_agree()

    def read_header(self, reader):
        self.version = reader.num()
        require(self.version <= 2, "unsupported", "newer-format")
        self.flags = reader.num(below=16)
        rules_start = reader.offset
        self.rules = reader.text()
        self.read_options(reader)
        self.rules_and_options = reader.since(rules_start)
        self.spans_outside_seed = []
        self.player_key = self.read_key(reader) if self.flags & HAS_PLAYER_KEY else None
        self.referee_key = self.read_key(reader) if self.flags & HAS_REFEREE_KEY else None
        self.read_seats(reader)
        self.read_deal(reader)
        self.header = reader.since(0)

    def read_options(self, reader):
        self.options = {}
        for _ in range(reader.count(MOST_OPTIONS)):
            name = reader.word()
            require_well_formed(all(earlier < name for earlier in self.options))
            kind = reader.num(below=3)
            if kind == 0:
                self.options[name] = reader.integer(64)
            elif kind == 1:
                self.options[name] = reader.word()
            else:
                self.options[name] = [reader.integer(64) for _ in range(reader.num())]

    def read_outside_seed(self, reader, size):
        self.spans_outside_seed.append((reader.offset, size))
        return reader.take(size)

    def read_key(self, reader):
        self.read_outside_seed(reader, 8)
        return reader.take(32)

    def read_seats(self, reader):
        self.seats = []
        previous_bot = None
        for index in range(reader.count(MOST_SEATS)):
            kind, name, bot = reader.num(below=4), reader.text(), None
            if kind == BOT:
                bot = reader.text()
                require_well_formed(bot != previous_bot)
            elif kind == SAME_BOT:
                bot = previous_bot
                require_well_formed(bot is not None)
            require_well_formed(is_name(name) or (bot is not None and name == ""))
            require_well_formed(bot is None or name != f"Bot {index + 1}")
            self.seats.append(Seat(kind == PLAYER, bot))
            previous_bot = bot
        self.player_seats = [index for index, seat in enumerate(self.seats) if seat.is_player]

    def read_deal(self, reader):
        self.deal = reader.num(below=4)
        self.listed_decks = None
        if self.deal == DECKS:
            self.listed_decks = [reader.take(reader.num()) for _ in range(reader.num())]
        elif self.deal == KEYED:
            reader.take(8)  # The nonce matters only as part of the header's bytes.
            self.seed_check = self.read_outside_seed(reader, 4)
        elif self.deal == SHARED:
            start = reader.offset
            require_well_formed(is_name(reader.text()))
            self.encoded_phrase = reader.since(start)
        else:
            reader.take(32)  # A code comes without the manifest that this digest names.
            slot = reader.num(below=2**53)
            self.commitment = reader.take(32)
            nonce = reader.take(8)
            require_well_formed(slot >= 1 and (self.player_key or not any(nonce)))

    def read_ending(self, reader):
        start = reader.offset
        self.ending = reader.num(below=5)
        self.has_time, self.secret, self.scores = False, None, []
        if self.ending > FINISHED:
            reader.num(below=len(self.seats))
            reader.word()
        if self.ending != UNFINISHED:
            self.has_time = reader.num(below=START_OF_YEAR_10000 + 1) != 0
            if self.deal == COMMITTED:
                self.secret = reader.take(16)
        self.ending_before_scores = reader.since(start)
        if self.ending != UNFINISHED:
            self.scores = [reader.integer(128) for _ in self.seats]

    def read_signatures(self, reader):
        start = reader.offset
        marker = reader.num()
        self.signed_move_count = marker - 1
        self.move_signature = reader.take(64) if marker else None
        self.encoded_move_signature = reader.since(start)
        self.seal = reader.take(64) if reader.num(below=2) else None

    def check_fields_agree(self):
        require_well_formed(self.seats)
        require_well_formed(self.version == 1 or (self.version == 2 and self.referee_key))
        if self.deal == KEYED or self.player_seats or self.move_signature:
            require_well_formed(self.player_key)
        require_well_formed((self.deal == COMMITTED) == bool(self.referee_key))
        if self.player_key and self.referee_key:
            require_well_formed(len(self.player_seats) == 1)
        if self.ending == VOIDED:
            require_well_formed(self.referee_key)
        if self.ending == UNFINISHED and self.deal == COMMITTED:
            require_well_formed(not self.listed_moves)
        if self.seal:
            require_well_formed(self.referee_key or self.player_key)
            require_well_formed(self.referee_key or not self.move_signature)
            require_well_formed(self.has_time or self.ending == UNFINISHED)

    def seed(self):
        if self.deal == SHARED:
            return digest("seed/shared", self.encoded_phrase + self.rules_and_options)
        plain = bytearray(self.header)
        for start, size in self.spans_outside_seed:
            plain[start:start + size] = bytes(size)
        return digest("seed/header", bytes(plain) + (self.secret or b""))


def fold(text):
    return text.upper().translate(str.maketrans("OIL", "011"))


def split_code(text):
    """Returns the format, the code word, the score and the payload, all folded."""
    require(text.strip(), "damaged", "empty")
    require_intact(text.strip().isascii())
    prefix, *parts = fold(text.strip()).split("-")
    require(not re.fullmatch("PP([3-9]|[1-9][0-9]+)", prefix), "unsupported", "newer-format")
    require_intact(prefix in ("PP1", "PP2"))
    require(len(parts) >= 3, "damaged", "cut-off")
    require_intact(len(parts) == 3)
    return int(prefix[2:]), *parts


def decode_payload(payload):
    require_intact(all(digit in DIGITS for digit in payload))
    require(len(payload) >= 4, "damaged", "cut-off")
    high, middle, low, check, *body = map(DIGITS.index, payload)
    require_intact(check == (high + 3 * middle + 5 * low + 1) % 32)
    size = (high * 32 + middle) * 32 + low + CHECKSUM_SIZE
    bits = "".join(f"{digit:05b}" for digit in body)
    require(len(bits) >= 8 * size, "damaged", "cut-off")
    filling = bits[8 * size:]
    require_intact(len(filling) < 5 and "1" not in filling)
    decoded = int(bits[:8 * size], 2).to_bytes(size, "big")
    data, checksum = decoded[:-CHECKSUM_SIZE], decoded[-CHECKSUM_SIZE:]
    require_intact(checksum == digest("code-checksum", data)[:CHECKSUM_SIZE])
    return data


def start_game(record, seed):
    rules = games.RULE_SETS.get(record.rules)
    require(rules, "unsupported", "unknown-rules")
    require(all(seat.bot is None or seat.bot in rules.BOTS for seat in record.seats),
            "unsupported", "unknown-bot")
    require(rules.accepts(record.options, len(record.seats)), "damaged", "malformed")
    require(all(seat.bot != "search-1" for seat in record.seats), "invalid", "uncertified-code")
    turn_order = list(range(len(record.seats)))
    if record.flags & SHUFFLED_ORDER and record.deal != DECKS:
        turn_order = games.Stream(seed, games.TURN_ORDER_STREAM, 0).shuffled(turn_order)
    return rules(record.options, turn_order, games.Decks(seed, record.listed_decks))


def replay(record, seed, game):
    """Returns every move, the bots' too, and the positions of the player's."""
    bot_streams = [games.Stream(seed, games.BOT_STREAM, seat) for seat in range(len(record.seats))]
    listed = iter(record.listed_moves)
    moves, player_positions = [], []
    while not game.is_over():
        mover = game.seat_to_move()
        seat = record.seats[mover]
        if seat.bot is not None:
            move = game.BOTS[seat.bot](game, bot_streams[mover])
        else:
            move = next(listed, None)
            if move is None:
                break
            require(move in game.legal_moves(), "invalid", "illegal-move")
        if seat.is_player:
            player_positions.append(len(moves))
        game.play(move)
        moves.append(move)
        require(len(moves) <= MOST_MOVES, "unsupported", "past-limit")
    require(next(listed, None) is None, "invalid", "moves-after-end")
    return moves, player_positions


def signature_fault(key, label, signed_digest, signature):
    """Returns the reason why the signature fails, or None."""
    try:
        nacl.signing.VerifyKey(key).verify(labelled(label, signed_digest), signature)
    except nacl.exceptions.BadSignatureError:
        # libsodium has refused it already; the rest only finds the reason.
        if not nacl.bindings.crypto_core_ed25519_is_valid_point(key):
            return "weak-key"
        if int.from_bytes(signature[32:], "little") >= GROUP_ORDER:
            return "non-canonical-signature"
        return "bad-signature"
    return None


def seal_fault(record, moves, scores):
    sealed = (record.header + encode_moves(moves) + b"\0" + record.stand_ins
              + record.ending_before_scores + encode_scores(scores) + record.encoded_move_signature)
    return signature_fault(
        record.referee_key or record.player_key, "seal", digest("record", sealed), record.seal)


def check_signatures(record, game, moves, player_positions):
    require(record.seal, "invalid", "uncertified-code")
    fault = seal_fault(record, moves, record.scores)
    if fault:
        # A seal that fits the recomputed scores shows that only the scores were edited.
        fits_true_scores = seal_fault(record, moves, game.scores()) is None
        raise Refusal("invalid", "altered-claim" if fits_true_scores else fault)
    if record.player_key and record.referee_key:
        check_move_signature(record, moves, player_positions)
        require(record.player_key != record.referee_key, "invalid", "self-refereed")


def check_move_signature(record, moves, player_positions):
    count = record.signed_move_count
    require(record.move_signature, "invalid", "unsigned-move")
    require(count <= len(moves), "invalid", "bad-signature")
    own = [index for index in player_positions if index < count]
    if record.version == 1:
        prefix = digest("record", record.header + encode_moves(moves[:count]))
        positions = b"".join(map(encode_num, own))
    else:
        prefix = digest("record", record.header)
        positions = b"".join(encode_num(index) + encode_num(moves[index]) for index in own)
    fault = signature_fault(
        record.player_key, "moves", digest("own-moves", prefix + positions), record.move_signature)
    require(fault is None, "invalid", fault)
    require(all(index < count for index in player_positions), "invalid", "unsigned-move")


def check_deal(record, seed):
    if record.deal == KEYED:
        require(record.seed_check == digest("seed-check", seed)[:4], "invalid", "copied-deal")
    elif record.secret is not None:
        require(record.commitment == digest("slot-commitment", record.secret),
                "invalid", "false-opening")


def check_certified_win(record, game):
    require(game.is_over() == (record.ending == FINISHED), "invalid", "false-ending")
    require(record.ending == FINISHED, "invalid", "not-a-win")
    require(record.scores == game.scores(), "invalid", "wrong-score")
    require(record.flags & CERTIFIED, "invalid", "uncertified-code")
    require(record.deal != DECKS, "invalid", "chosen-deck")
    require(game.is_certified_setup(record.options, record.seats, record.flags & SHUFFLED_ORDER),
            "invalid", "weaker-setup")
    require(game.is_won_by(record.player_seats[0]), "invalid", "not-a-win")


def check_code(text):
    version, code_word, claimed_score, payload = split_code(text)
    record = Record(decode_payload(payload))
    require_intact(version == record.version)
    seed = record.seed()
    try:
        game = start_game(record, seed)
        moves, player_positions = replay(record, seed, game)
    except games.BadDeck:
        raise Refusal("invalid", "bad-deck") from None
    check_signatures(record, game, moves, player_positions)
    check_deal(record, seed)
    check_certified_win(record, game)
    score = str(record.scores[record.player_seats[0]]).replace("-", "NEG")
    require(code_word == fold(game.CODE_WORD) and claimed_score == score,
            "invalid", "altered-claim")


def verify_code(text):
    """Returns the verdict and the reason, as docs/verdicts.md names them."""
    try:
        check_code(text)
    except Refusal as refusal:
        return refusal.args
    return "valid", "ok"
