"""Finding the seat that a name or a number stands for."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cardrules.engine._errors import UsageError
from cardrules.engine._labels import LONGEST_NAME
from cardrules.engine._quoting import read_name
from cardrules.text import joined, quoted, suggestion

_LONGEST_SEAT = 9


@lru_cache(maxsize=64)
def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold().replace("’", "'")


def seats_meant(written: str, names: Sequence[str]) -> list[int]:
    """The seats that fit. A bare number is a seat.

    A name fits exactly, or else in any case, or else as `Bob` fits `Bob#1234`.
    """
    if written.isascii() and written.isdigit() and len(written) <= _LONGEST_SEAT:
        return [int(written)]
    name = read_name(written)
    if name in names:
        return [seat for seat, known in enumerate(names) if known == name]
    # Normalizing takes time in the square of a run of combining marks.
    if len(name) > LONGEST_NAME:
        return []
    folded = [_folded(known[: LONGEST_NAME + 1]) for known in names]
    if (name := _folded(name)) not in folded:
        folded = [known.partition("#")[0] or known for known in folded]
    return [seat for seat, known in enumerate(folded) if known == name]


def seat_meant(written: str, names: Sequence[str]) -> int:
    """The one seat that fits."""
    seats = seats_meant(written, names)
    if len(seats) == 1:
        return seats[0]
    name = quoted(read_name(written))
    if seats:
        raise UsageError(f"{name} could be seat {seats[0]} or {seats[1]}: give the seat's number")
    if not names:
        raise UsageError(f"{name} is not a seat number, and no players are named before it")
    hint = suggestion(written, (known for known in names if len(known) < 40))
    listed = hint or f", who are {joined(map(quoted, names[:8]), 'and')}"
    raise UsageError(f"{name} is not one of the players{listed}")
