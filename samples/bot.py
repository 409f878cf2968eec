"""A sample bot for either game. docs/bots.md describes the messages."""

import json
import sys
from typing import Any


def choose(turn: dict[str, Any]) -> str:
    legal: list[str] = turn["legal"]
    if "stand" in legal:
        total = int(turn["view"]["seats"][0]["hand"]["value"])
        return "hit" if total < 17 else "stand"
    gains = [move for move in legal if move[0] == "+" and move.endswith(f"@{turn['seat']}")]
    return max(gains, default=legal[0])


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        print(choose(message), flush=True)
