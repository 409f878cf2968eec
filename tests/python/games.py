"""The random streams, the rules of calc-1 and blackjack-1, and their built-in bots."""

import copy
import ctypes
import ctypes.util
import math
import struct

TURN_ORDER_STREAM, PACK_STREAM, BOT_STREAM = 1, 2, 3

# PyNaCl does not expose the raw ChaCha20 stream.
sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
sodium.crypto_stream_chacha20.argtypes = [
    ctypes.c_char_p, ctypes.c_ulonglong, ctypes.c_char_p, ctypes.c_char_p]
if sodium.sodium_init() < 0:
    raise RuntimeError("libsodium could not start")


class Stream:
    def __init__(self, seed, purpose, index):
        self.seed = seed
        self.nonce = struct.pack("<II", purpose, index)
        self.keystream = b""
        self.offset = 0

    def word(self):
        if self.offset == len(self.keystream):
            # libsodium always starts at block 0, so a longer stream replaces the spent one.
            size = max(1024, 2 * len(self.keystream))
            buffer = ctypes.create_string_buffer(size)
            if sodium.crypto_stream_chacha20(buffer, size, self.nonce, self.seed) != 0:
                raise RuntimeError("crypto_stream_chacha20 failed")
            self.keystream = buffer.raw
        (word,) = struct.unpack_from("<I", self.keystream, self.offset)
        self.offset += 4
        return word

    def below(self, bound):
        while True:
            result, remainder = divmod(self.word() * bound, 2**32)
            if remainder >= 2**32 % bound:
                return result

    def shuffled(self, items):
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


class BadDeck(Exception):
    """A listed deck is missing, or is not the game's pack."""


class Decks:
    """Gives a game its successive decks: the listed ones, or else shuffles from the seed."""

    def __init__(self, seed, listed):
        self.seed = seed
        self.listed = listed
        self.taken = 0

    def take(self, pack, shuffle=Stream.shuffled):
        index = self.taken
        self.taken += 1
        if self.listed is None:
            return shuffle(Stream(self.seed, PACK_STREAM, index), pack)
        if index >= len(self.listed) or sorted(self.listed[index]) != pack:
            raise BadDeck
        return list(self.listed[index])


def random_move(game, stream):
    moves = game.legal_moves()
    return moves[stream.below(len(moves))]


PLUS, MINUS, TIMES, SECTION = range(4)
SECTION_CARD = 33
DRAW = 0


def symbol_of(card):
    return card // 11


def number_of(card):
    return 1 if card == SECTION_CARD else card % 11 - 1


def lay_move(seat, card):
    return 1 + 34 * seat + card


class Calc:
    CODE_WORD = "CALC"
    PACK = sorted(4 * list(range(SECTION_CARD))) + [SECTION_CARD]

    def __init__(self, options, turn_order, decks):
        self.turn_order = turn_order
        self.turns_taken = 0
        self.seats = range(len(turn_order))
        self.deck = decks.take(self.PACK)
        self.hands = {seat: [self.deck.pop(0) for _ in range(10)] for seat in turn_order}
        self.top_cards = [None for _ in self.seats]
        self.values = [0 for _ in self.seats]

    @staticmethod
    def accepts(options, seat_count):
        return not options and 2 <= seat_count <= 4

    @staticmethod
    def is_certified_setup(options, seats, shuffled_order):
        return (not options and shuffled_order and seats[0].is_player
                and [seat.bot for seat in seats[1:]] == 3 * ["greedy-1"])

    def seat_to_move(self):
        return self.turn_order[self.turns_taken % len(self.turn_order)]

    def is_over(self):
        return not self.deck or not all(self.hands.values())

    def may_lay(self, card, pile):
        top = self.top_cards[pile]
        if top is None:
            return True
        matches = number_of(card) == number_of(top) or symbol_of(card) == symbol_of(top)
        if number_of(top) == 7:
            return matches and pile == self.seat_to_move()
        return matches or number_of(card) == 1

    def cards_for(self, pile):
        hand = self.hands[self.seat_to_move()]
        return [card for card in sorted(set(hand)) if self.may_lay(card, pile)]

    def legal_moves(self):
        return [DRAW] + [lay_move(pile, card)
                         for pile in self.seats for card in self.cards_for(pile)]

    def value_after(self, card, pile):
        if self.top_cards[pile] is None:
            return number_of(card)
        if symbol_of(card) == PLUS:
            return self.values[pile] + number_of(card)
        if symbol_of(card) == MINUS:
            return self.values[pile] - number_of(card)
        return self.values[pile] * number_of(card)

    def play(self, move):
        mover = self.seat_to_move()
        if move == DRAW:
            self.hands[mover].append(self.deck.pop(0))
        else:
            pile, card = divmod(move - 1, 34)
            self.hands[mover].remove(card)
            self.values[pile] = self.value_after(card, pile)
            self.top_cards[pile] = card
            if card == SECTION_CARD:
                self.hands[mover], self.hands[pile] = self.hands[pile], self.hands[mover]
        self.turns_taken += 1

    # min and max return the first of equals, which is how every tie below is broken.
    def scores(self):
        scores = list(self.values)
        scores[min(self.turn_order, key=lambda seat: len(self.hands[seat]))] += 5
        return scores

    def is_won_by(self, seat):
        return seat == max(self.turn_order, key=self.scores().__getitem__)

    def greedy_move(self, stream):
        mover = self.seat_to_move()

        def lead(values):
            return values[mover] - max(values[seat] for seat in self.seats if seat != mover)

        candidates = []
        for pile in self.seats:
            cards = self.cards_for(pile)
            if cards:
                best = max if pile == mover else min
                card = best(cards, key=lambda card: self.value_after(card, pile))
                values = list(self.values)
                values[pile] = self.value_after(card, pile)
                candidates.append((lead(values), lay_move(pile, card)))
        # Drawing comes last, so a lay that keeps the lead is preferred to it.
        candidates.append((lead(self.values), DRAW))
        return max(candidates, key=lambda candidate: candidate[0])[1]

    def planned_move(self):
        mover = self.seat_to_move()
        rivals = [seat for seat in self.seats if seat != mover]
        with_sevens = copy.copy(self)
        with_sevens.hands = {mover: [card for card in self.hands[mover] if number_of(card) == 7]}
        own_lays = range(lay_move(mover, 0), lay_move(mover + 1, 0))
        if all(len(self.hands[rival]) > 4 for rival in rivals):
            move = with_sevens.greedy_move(None)
            return move if move in own_lays else DRAW
        move, top = self.greedy_move(None), self.top_cards[mover]
        if (top is not None and number_of(top) == 7 and move in own_lays
                and number_of(move - own_lays[0]) != 7
                and all(self.values[mover] > self.values[rival] for rival in rivals)):
            return with_sevens.greedy_move(None)
        return move

    def imagined(self, stream):
        rivals = [seat for seat in self.seats if seat != self.seat_to_move()]
        game = copy.deepcopy(self)
        unseen = self.deck + [card for rival in rivals for card in self.hands[rival]]
        game.deck = stream.shuffled(sorted(unseen))
        for rival in rivals:
            game.hands[rival] = [game.deck.pop(0) for _ in self.hands[rival]]
        return game

    def search_move(self, stream):
        mover = self.seat_to_move()
        planned = self.planned_move()
        wins = {planned: 3} | {move: 0 for move in self.legal_moves() if move != planned}
        left = list(wins)
        rounds = math.ceil(math.log2(len(left)))
        for _ in range(rounds):
            cost = 0
            while cost < 64_000 // rounds:
                deal = self.imagined(stream)
                for move in left:
                    game = copy.deepcopy(deal)
                    game.play(move)
                    while not game.is_over():
                        own_turn = game.seat_to_move() == mover
                        game.play(game.planned_move() if own_turn else game.greedy_move(None))
                    wins[move] += game.is_won_by(mover)
                    cost += 4 + game.turns_taken - deal.turns_taken
                cost += 4
            left = sorted(left, key=lambda move: -wins[move])[:math.ceil(len(left) / 2)]
        return left[0]

    BOTS = {"random-1": random_move, "greedy-1": greedy_move, "search-1": search_move}


LEAVE, HIT, STAND = 10, 11, 12
STARTING_CHIPS = 20
MOST_CARDS = 7


def points_of(card):
    return min(card % 13 + 1, 10)


def is_soft(hand):
    points = [points_of(card) for card in hand]
    return 1 in points and sum(points) + 10 <= 21


def total_of(hand):
    return sum(map(points_of, hand)) + (10 if is_soft(hand) else 0)


def is_blackjack(hand):
    return len(hand) == 2 and total_of(hand) == 21


def classic_shuffle(stream, pack):
    cards = list(pack)
    for _ in range(100):
        first, second = stream.below(52), stream.below(52)
        if first == second:
            second = 0
        cards[first], cards[second] = cards[second], cards[first]
    return cards


class Blackjack:
    CODE_WORD = "BLACKJACK"
    PACK = list(range(52))

    def __init__(self, options, turn_order, decks):
        self.decks = decks
        self.shuffle = classic_shuffle if "shuffle" in options else Stream.shuffled
        self.rounds_left = options.get("rounds", math.inf)
        self.chips = STARTING_CHIPS
        self.has_left = False
        self.start_round()

    @staticmethod
    def accepts(options, seat_count):
        rounds = options.get("rounds", 1)
        return (seat_count == 1 and set(options) <= {"rounds", "shuffle"}
                and isinstance(rounds, int) and 1 <= rounds <= 10_000
                and options.get("shuffle", "classic") == "classic")

    @staticmethod
    def is_certified_setup(options, seats, shuffled_order):
        return options == {"rounds": 20} and not shuffled_order and seats[0].is_player

    def seat_to_move(self):
        return 0

    def is_over(self):
        return self.has_left or self.chips == 0 or self.rounds_left == 0

    def legal_moves(self):
        if self.bet is None:
            return list(range(min(10, self.chips))) + [LEAVE]
        return [HIT, STAND]

    def start_round(self):
        self.deck = self.decks.take(self.PACK, self.shuffle)
        self.dealer = [self.deck.pop(0), self.deck.pop(0)]
        self.hand = [self.deck.pop(0)]
        self.bet = None

    def play(self, move):
        if move == LEAVE:
            self.has_left = True
        elif move == STAND:
            self.stand()
        elif move == HIT:
            self.hand.append(self.deck.pop(0))
            if total_of(self.hand) > 21:
                self.settle()
            elif len(self.hand) == MOST_CARDS:
                self.stand()
        else:
            self.bet = move + 1
            self.hand.append(self.deck.pop(0))
            if is_blackjack(self.hand) or is_blackjack(self.dealer):
                self.settle()

    def stand(self):
        while total_of(self.dealer) < 17 and len(self.dealer) < MOST_CARDS:
            self.dealer.append(self.deck.pop(0))
        self.settle()

    def settle(self):
        def strength(hand):
            return total_of(hand) if total_of(hand) <= 21 else 0

        def winnings(hand):
            return 2 * self.bet if is_blackjack(hand) or len(hand) >= 5 else self.bet

        if strength(self.hand) > strength(self.dealer):
            self.chips += winnings(self.hand)
        elif strength(self.hand) < strength(self.dealer):
            self.chips = max(0, self.chips - winnings(self.dealer))
        self.rounds_left -= 1
        if not self.is_over():
            self.start_round()

    def scores(self):
        return [self.chips]

    def is_won_by(self, seat):
        return self.chips > STARTING_CHIPS

    def basic_move(self, stream):
        if self.bet is None:
            return min(2, self.chips) - 1
        open_card = points_of(self.dealer[0])
        if is_soft(self.hand):
            target = 18 if 2 <= open_card <= 8 else 19
        else:
            target = 13 if open_card in (2, 3) else 12 if open_card in (4, 5, 6) else 17
        return HIT if total_of(self.hand) < target else STAND

    BOTS = {"random-1": random_move, "basic-1": basic_move}


RULE_SETS = {"calc-1": Calc, "blackjack-1": Blackjack}
