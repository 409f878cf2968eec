"""The chain between a season's logs, and the season's table, after docs/event-log.md."""

from collections.abc import Iterable

from log_fields import check
from players import Roll
from second_auditor import Log
from second_verifier import Refusal, require


def check_link(before: Log, log: Log) -> None:
    season, version = log.manifest.season, log.manifest.version
    check(not (before.closing and before.closing.is_last), "after-close")
    check(version < 3 or season["name"] == before.manifest.season["name"], "season-renamed")
    check(version >= before.manifest.version, "broken-chain")
    if not before.closing:
        return
    check(season["previous"] == before.closing.digest.hex(), "broken-chain")
    gap = log.conduct.opens - before.conduct.closes
    check(gap > 0 or (gap == 0 and version >= 3), "broken-chain")
    check(Roll(log.manifest).carried_over() == before.roll.carried_over(), "members-changed")


def read_season(log_texts: Iterable[str]) -> list[Log]:
    """Returns the logs by position, or raises Refusal unless they are one whole season."""
    logs = list(map(Log, log_texts))
    check(all(log.manifest.season for log in logs), "foreign-event")
    check(len({(log.manifest.key, log.manifest.season["id"]) for log in logs}) == 1,
          "foreign-event")
    logs.sort(key=lambda log: log.manifest.season["position"])
    positions = [log.manifest.season["position"] for log in logs]
    check(len(set(positions)) == len(logs), "event-repeated")
    check(positions[-1] == len(logs), "event-missing")
    for before, log in zip(logs, logs[1:]):
        check_link(before, log)
    require(all(log.closing for log in logs[:-1]), "unproven", "missing-close")
    require(logs[-1].closing and logs[-1].closing.is_last, "unproven", "season-open")
    return logs


def points_for(place: int) -> int:
    return (100, 80, 65, 55)[place - 1] if place <= 4 else max(55 - place, 1)


def season_table(log_texts: Iterable[str]) -> list[tuple[int | None, int, bool, str]]:
    """Returns the rows of `placing-1`: rank, points, whether the key was replaced, and name."""
    logs = read_season(log_texts)
    members = {member.names[0]: member for member in logs[-1].roll.players}
    points = dict.fromkeys(members, 0)
    for log in logs:
        merits = {one.names[0]: one.merit() for one in log.roll.players
                  if one.merit() and members[one.names[0]].membership != "disqualified"}
        for name, merit in merits.items():
            points[name] += points_for(1 + sum(other > merit for other in merits.values()))

    def rank(own: int) -> int | None:
        has_rank = own > 0 or logs[-1].manifest.version < 3
        return 1 + sum(other > own for other in points.values()) if has_rank else None

    return [(rank(points[name]), points[name], members[name].key_replaced, members[name].name)
            for name in sorted(members, key=lambda name: -points[name])]


def audit_season(log_texts: Iterable[str]) -> tuple[str, ...]:
    try:
        read_season(log_texts)
    except Refusal as refusal:
        return refusal.args
    return "valid", "ok"
