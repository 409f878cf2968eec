"""A player's results in one refereed event, and how each scoring ranks them."""

from dataclasses import dataclass


@dataclass
class Results:
    scoring: str
    games: int = 0
    wins: int = 0
    abandoned: int = 0
    voided: int = 0
    best: int | None = None
    tiebreak: int = 0

    def add_voided(self) -> None:
        self.games -= 1
        self.voided += 1

    def add_finished(self, scores: list[int], won: bool) -> None:
        own, *rivals = scores
        wins_come_first = self.scoring != "best-1"
        if self.best is None or (wins_come_first and won and not self.wins):
            self.best = own
        elif won or not (wins_come_first and self.wins):
            self.best = max(self.best, own)
        self.wins += won
        self.tiebreak += sum(rival < own for rival in rivals) if rivals else own

    def merit(self) -> tuple[int, ...]:
        """More is better. It is empty, and so least, if no game was finished."""
        if self.best is None:
            return ()
        return {"best-1": (self.best,), "best-2": (self.wins > 0, self.best),
                "wins-1": (self.wins, self.tiebreak)}[self.scoring]
