"""Who may play in a refereed event, as member lines and amendments change it."""

from dataclasses import asdict

from game_line import GameLine
from log_fields import Json, check
from log_lines import Amendment, Manifest, MemberLine, names_of
from standings import Results


class Player:
    def __init__(self, entrant: Json, scoring: str) -> None:
        self.names, self.key = names_of(entrant), entrant["key"]
        self.key_replaced = entrant.get("key_replaced", False)
        self.membership = entrant.get("membership")
        self.replaced_key_after_playing = False
        self.results = Results(scoring)

    @property
    def name(self) -> str:
        return self.names[-1]

    def merit(self) -> tuple[int, ...]:
        """It is empty if the player has no place."""
        return () if self.membership == "disqualified" else self.results.merit()

    def row(self) -> Json:
        return {"name": self.name, "key": self.key, "key_replaced": self.key_replaced,
                "membership": self.membership, **asdict(self.results)}


class Roll:
    def __init__(self, manifest: Manifest) -> None:
        self.scoring = manifest.scoring
        self.admits_anyone = not (manifest.season or manifest.entrants)
        self.players = [Player(one, self.scoring) for one in manifest.entrants]
        self.retired = set(manifest.season.get("retired", []))

    def carried_over(self) -> object:
        """What the next event's manifest must repeat."""
        return ([(one.names, one.key, one.key_replaced, one.membership) for one in self.players],
                self.retired)

    def standings(self) -> list[Player]:
        return sorted(self.players, key=Player.merit, reverse=True)

    def holder_of(self, key: str) -> Player | None:
        return next((one for one in self.players if one.key == key), None)

    def ever_called(self, name: str) -> Player | None:
        return next((one for one in self.players if name in one.names), None)

    def join(self, name: str, key: str) -> Player:
        self.players.append(Player({"name": name, "key": key}, self.scoring))
        return self.players[-1]

    def player_of(self, line: GameLine) -> Player:
        check(line.key not in self.retired, "retired-key")
        player = self.holder_of(line.key)
        if self.admits_anyone:
            return player or self.join(line.name, line.key)
        check(player and not player.membership and line.name in player.names, "wrong-entrants")
        assert player
        return player

    def admit(self, line: MemberLine) -> None:
        check(line.key not in self.retired, "retired-key")
        check(not self.holder_of(line.key), "wrong-member")
        member = self.ever_called(line.name)
        if not member:
            check(line.replaces is None, "wrong-member")
            self.join(line.name, line.key)
            return
        check(member.name == line.name and not member.membership and member.key == line.replaces,
              "wrong-member")
        self.retired.add(member.key)
        member.key, member.key_replaced = line.key, True
        member.replaced_key_after_playing = member.results.games > 0

    def amend(self, line: Amendment) -> None:
        if line.change in ("closes", "title"):
            return
        member = self.ever_called(line.name)
        check(member and member.name == line.name, "wrong-member")
        assert member
        if line.change == "rename":
            check(not self.ever_called(line.words), "wrong-member")
            member.names.append(line.words)
        elif line.change == "remove":
            check(not member.membership, "wrong-member")
            member.membership = "removed"
        else:
            check(member.membership != "disqualified", "wrong-member")
            member.membership = "disqualified"
