"""What a viewer sees of Alfred."""

from enum import StrEnum, auto
from typing import ClassVar, Generic, Literal

from cardrules.engine._cards import CardT
from cardrules.engine._views import BaseView, Row
from cardrules.engine._wording import Wording
from cardrules.text import counted


class AlfredPhase(StrEnum):
    """What the mover is asked to do."""

    CHALLENGE = auto()
    ANSWER = auto()
    RUN = auto()
    CLOSING = auto()
    OVER = auto()


class AlfredView(BaseView, Generic[CardT], frozen=True, tag="alfred"):
    """What one viewer may see of Alfred. `buried` and `stacks`, top first, need recall."""

    game: ClassVar[Literal["alfred"]] = "alfred"

    phase: AlfredPhase
    piles: tuple[CardT, ...]
    stack_sizes: tuple[int, ...]
    top_card: CardT | None
    target: int | None
    challenger: int | None
    buried: tuple[tuple[CardT, ...], ...] | None = None
    stacks: tuple[tuple[CardT | None, ...], ...] | None = None

    def _rows(self, words: Wording) -> list[Row]:
        rows = [("Piles", words.numbered(enumerate(self.piles)), False)]
        if self.challenger is not None:
            rows.append(("Target", f"{self.target}, set by {words.seat(self.challenger)}", False))
        for seat in self.seats:
            stack = counted(self.stack_sizes[seat], "card")
            if self.top_card and seat in self.active_players:
                stack += f", {words.card(self.top_card)} on top"
            if self.stacks and any(self.stacks[seat][1:]):
                stack += f": {' '.join(map(words.face, self.stacks[seat]))}"
            rows.append((words.seat(seat), stack, seat in self.active_players))
        return rows
