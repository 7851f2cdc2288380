"""What a viewer sees of Alfred."""

from enum import StrEnum, auto
from typing import ClassVar, Literal

from cardrules._native import Card
from cardrules.engine._text import counted
from cardrules.engine._views import BaseView, Row
from cardrules.engine._wording import Wording


class AlfredPhase(StrEnum):
    """What the mover is asked to do."""

    CHALLENGE = auto()
    ANSWER = auto()
    RUN = auto()
    CLOSING = auto()
    OVER = auto()


class AlfredView(BaseView, frozen=True, tag="alfred"):
    """What one viewer may see of Alfred. `buried` and `stacks`, top first, need recall."""

    game: ClassVar[Literal["alfred"]] = "alfred"

    phase: AlfredPhase
    piles: tuple[Card, ...]
    stack_sizes: tuple[int, ...]
    top_card: Card | None
    target: int | None
    challenger: int | None
    buried: tuple[tuple[Card, ...], ...] | None = None
    stacks: tuple[tuple[Card | None, ...], ...] | None = None

    def _rows(self, words: Wording) -> list[Row]:
        rows = [Row("Piles", words.numbered(enumerate(self.piles)))]
        if self.challenger is not None:
            rows.append(Row("Target", f"{self.target}, set by {words.seat(self.challenger)}"))
        for seat in self.seats:
            stack = counted(self.stack_sizes[seat], "card")
            if self.top_card and seat in self.active_players:
                stack += f", {words.card(self.top_card)} on top"
            if self.stacks and any(self.stacks[seat][1:]):
                stack += f": {' '.join(map(words.face, self.stacks[seat]))}"
            rows.append(Row(words.seat(seat), stack, seat in self.active_players))
        return rows
