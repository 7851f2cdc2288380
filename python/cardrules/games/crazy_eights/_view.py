"""What a viewer sees of Crazy Eights."""

from enum import StrEnum, auto
from typing import ClassVar, Generic, Literal

from cardrules.engine._cards import CardT, Suit
from cardrules.engine._views import BaseView, Row
from cardrules.engine._wording import Wording
from cardrules.text import counted


class CrazyEightsPhase(StrEnum):
    """What the mover is asked to do."""

    TURN = auto()
    NAMING = auto()
    OVER = auto()


class CrazyEightsView(BaseView, Generic[CardT], frozen=True, tag="crazy_eights"):
    """What one viewer may see of Crazy Eights. `discards` and `stock`, top first, need recall.

    Each of `hands` has the cards that the viewer knows, by rank, and then `None` for each other.
    """

    game: ClassVar[Literal["crazy_eights"]] = "crazy_eights"

    phase: CrazyEightsPhase
    hands: tuple[tuple[CardT | None, ...], ...]
    stock_size: int
    discard_top: CardT | None
    discard_size: int
    suit: Suit | None
    clockwise: bool
    draws: int
    owed: int
    plays: int
    discards: tuple[CardT, ...] | None = None
    stock: tuple[CardT | None, ...] | None = None

    def _rows(self, words: Wording) -> list[Row]:
        top = f"{counted(self.discard_size, 'card')}, {words.face(self.discard_top)} on top"
        top += f", {self.suit.name.lower()} to follow" if self.suit else ""
        rows = [("Stock", counted(self.stock_size, "card"), False), ("Discards", top, False)]
        if not self.clockwise:
            rows.append(("Play", "goes anticlockwise", False))
        for seat in self.seats:
            hand, is_active = self.hands[seat], seat in self.active_players
            text = " ".join(map(words.face, hand)) if any(hand) else counted(len(hand), "card")
            if is_active and (self.owed or self.draws):
                text += f", owes {self.owed}" if self.owed else f", has drawn {self.draws}"
            rows.append((words.seat(seat), text, is_active))
        return rows
