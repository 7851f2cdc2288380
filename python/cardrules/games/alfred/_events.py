"""What Alfred's moves do."""

from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeAlias

from cardrules.engine._cards import CardT
from cardrules.engine._events import Action, Ended, Passed


class Challenged(Action, Generic[CardT], frozen=True):
    """A card was placed, and its sum with the pile became the target."""

    type: ClassVar[Literal["challenged"]] = "challenged"
    pile: int
    card: CardT
    target: int


class Matched(Action, Generic[CardT], frozen=True):
    """A card was placed that makes the target."""

    type: ClassVar[Literal["matched"]] = "matched"
    pile: int
    card: CardT


if TYPE_CHECKING:
    AlfredEvent: TypeAlias = Challenged[CardT] | Matched[CardT] | Passed[CardT] | Ended
else:
    AlfredEvent = Challenged | Matched | Passed | Ended
