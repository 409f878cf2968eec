"""The bytes of the values that a log's lines hold."""

from base64 import b64decode
from collections.abc import Callable
from datetime import datetime
from typing import Any

import second_verifier as records
from second_verifier import encode_num as num, require

Json = dict[str, Any]


def check(condition: object, reason: str) -> None:
    require(condition, "invalid", reason)


def text(value: str) -> bytes:
    return num(len(value.encode())) + value.encode()


def integer(value: int | str) -> bytes:
    return records.encode_scores([int(value)])


def counted(items: list[bytes]) -> bytes:
    return num(len(items)) + b"".join(items)


def optional(value: Any, encode: Callable[[Any], bytes] = bytes.fromhex) -> bytes:
    return num(0) if value is None else num(1) + encode(value)


def flag(line: Json, key: str) -> bytes:
    return num(int(line.get(key, False)))


def seconds(time: str) -> int:
    return int(datetime.fromisoformat(time.replace("Z", "+00:00")).timestamp())


def public_key(line: str) -> bytes:
    """The key ID and the key, without the two letters that name the algorithm."""
    return b64decode(line)[2:]


def encode_options(line: Json) -> bytes:
    # Every certified set-up has whole numbers alone.
    return counted([text(name) + num(0) + integer(value)
                    for name, value in sorted(line.get("options", {}).items())])
