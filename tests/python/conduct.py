"""The rules under "The referee's conduct" in docs/event-log.md."""

import second_verifier as records
from game_line import GameLine
from log_fields import check, seconds
from log_lines import Amendment, ClosingLine, Line, Manifest, MemberLine
from players import Player


def is_abandoned_as_closed(line: Line) -> bool:
    return (isinstance(line, GameLine) and line.record.ending == records.ABANDONED
            and line.cause == "closed")


class Conduct:
    def __init__(self, manifest: Manifest) -> None:
        self.is_binding, self.in_season = manifest.version >= 3, bool(manifest.season)
        self.has_clock = manifest.json.get("move_time_ms", 0) != 0
        self.opens, self.closes = (seconds(manifest.season[key]) if self.in_season else 0
                                   for key in ("opens", "closes"))
        self.earliest_close = self.opens

    def check(self, condition: object, reason: str) -> None:
        check(condition or not self.is_binding, reason)

    def check_start(self, line: GameLine, open_games: list[GameLine]) -> None:
        self.check(all(game.key != line.key for game in open_games), "two-open-games")

    def check_ending(self, line: GameLine, player: Player, below: list[Line]) -> None:
        ending = line.record.ending
        self.check(ending != records.FORFEIT, "wrong-ending")
        if ending == records.ABANDONED:
            self.check(self.may_abandon(line, player, below), "wrong-ending")
        elif ending == records.FINISHED and self.in_season:
            self.check(self.opens <= line.time <= self.closes, "out-of-time")
            self.earliest_close = max(self.earliest_close, line.time)

    def may_abandon(self, line: GameLine, player: Player, below: list[Line]) -> bool:
        if not self.in_season:
            return self.has_clock and line.cause in ("timeout", "disconnected")
        if line.cause == "closed":
            return line.time >= self.closes and all(
                is_abandoned_as_closed(one) or isinstance(one, ClosingLine) for one in below)
        if line.cause == "key-replaced":
            return all(isinstance(one, MemberLine) and one.replaces == player.key
                       for one in below[:1])
        return line.cause == "removed" and all(
            isinstance(one, Amendment) and one.change in ("remove", "disqualify")
            and one.name == player.name for one in below[:1])

    def amend(self, line: Amendment) -> None:
        if line.change == "closes":
            self.check(line.closes >= self.earliest_close, "out-of-time")
            self.closes = line.closes

    def check_closing(self, line: ClosingLine) -> None:
        self.check(line.time >= self.closes, "out-of-time")
