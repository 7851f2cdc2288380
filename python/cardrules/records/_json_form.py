"""The shape of a JSON record, which both the reader and the schema go by."""

from typing import Annotated, Any

import msgspec

Seat = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Score = Annotated[int, msgspec.Meta(ge=-(2**31), le=2**31)]
# JavaScript rounds larger numbers, so those have to be strings.
Seed = (
    Annotated[str, msgspec.Meta(pattern="^[0-9]{1,39}$")]
    | Annotated[int, msgspec.Meta(ge=0, le=2**53 - 1)]
)


class GameRecord(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """One game of a record. It needs a deck, a seed, or the series' seed."""

    dealer: Seat | None = None
    seats: tuple[Seat, ...] | None = None
    seed: Seed | None = None
    deck: list[str] | None = None
    shuffles: list[list[str]] | None = None
    moves: list[tuple[Seat, str]]
    scores: tuple[Score, ...] | None = None
    withdrawn: tuple[Seat, ...] | None = None


class Record(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """One game or a series. It holds every card, so it is the referee's document."""

    format: int = 1
    game: str
    rules: dict[str, Any] | None = None
    players: list[str] | int | None = None
    tags: dict[str, str] | None = None
    seed: Seed | None = None
    games: list[GameRecord]
