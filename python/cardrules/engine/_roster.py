"""Finding the seat that a name or a number stands for."""

import unicodedata
from collections.abc import Sequence

from cardrules.engine._errors import UsageError
from cardrules.engine._quoting import read_name
from cardrules.text import quoted, suggestion

_LONGEST_SEAT = 9


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def seats_meant(written: str, names: Sequence[str]) -> list[int]:
    """The seats that fit. A bare number is a seat; a name fits exactly, or else in any case."""
    if written.isascii() and written.isdigit() and len(written) <= _LONGEST_SEAT:
        return [int(written)]
    name = read_name(written)
    if name in names:
        return [seat for seat, known in enumerate(names) if known == name]
    return [seat for seat, known in enumerate(names) if _folded(known) == _folded(name)]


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
    raise UsageError(f"{name} is not one of the players{hint}")
