"""What the moves of Crazy Eights do."""

from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from cardrules._native import Card
from cardrules.engine._cards import CardT, Suit
from cardrules.engine._events import Action, Drew, Ended, Passed, Reshuffled


class Played(Action, frozen=True):
    """A card went on the discards. With `special_cards`, it may have an `effect`."""

    type: ClassVar[Literal["played"]] = "played"
    card: Card
    effect: Literal["skip", "reverse", "draw_two"] | None

    def _variant(self) -> str:
        return f".{self.effect}" if self.effect else ""


class Named(Action, frozen=True):
    """After an eight, its player chose the suit to follow."""

    type: ClassVar[Literal["named"]] = "named"
    suit: Suit


if TYPE_CHECKING:
    CrazyEightsEvent: TypeAlias = Played | Named | Drew[CardT] | Passed[CardT] | Reshuffled | Ended
else:
    CrazyEightsEvent = Played | Named | Drew | Passed | Reshuffled | Ended
