"""Small values that every game shares."""

from collections.abc import Mapping
from enum import Enum, IntEnum, StrEnum, auto
from typing import Any, Final, Literal

import msgspec

from cardrules.engine._data import Data, FrozenDict


class Rank(IntEnum):
    """A card's rank. From ace to king, its number is the one that Alfred adds."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JOKER = 14


class Suit(StrEnum):
    """A card's suit."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class MoveKind(StrEnum):
    """What a move does: the first word of its text."""

    CALL = auto()
    CONTINUE = auto()
    DECLINE = auto()
    DISCARD = auto()
    DRAW = auto()
    END = auto()
    GIVE = auto()
    GRAB = auto()
    PASS = auto()
    PEEK = auto()
    PICK = auto()
    PLACE = auto()
    SKIP = auto()
    SNAP = auto()
    SWAP = auto()
    SWITCH = auto()
    TAKE = auto()


class Observer(Enum):
    """A viewer who has no seat. No value from JSON equals one, so no client can claim to be one."""

    SPECTATOR = "spectator"
    REFEREE = "referee"

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.value


SPECTATOR: Final = Observer.SPECTATOR
REFEREE: Final = Observer.REFEREE


class Result(Data, frozen=True):
    """How a game ended: a score for each seat of the table, the winning seats, and why."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reason: Literal["out", "stalemate", "called", "turn_limit"]


class Verdict(Data, frozen=True):
    """Whether a move is legal and, if not, why. It is for the player who tried the move."""

    ok: bool
    code: str | None = None
    message: str = ""
    details: Mapping[str, Any] = msgspec.field(default_factory=FrozenDict)

    def __bool__(self) -> bool:
        return self.ok
