"""What a viewer sees of Ezra."""

from enum import StrEnum, auto
from typing import ClassVar, Literal

from cardrules._native import Card
from cardrules.engine._data import Data
from cardrules.engine._text import counted
from cardrules.engine._views import BaseView, Row
from cardrules.engine._wording import Wording
from cardrules.games.ezra._rules import Power


class EzraPhase(StrEnum):
    """What the active players are asked to do."""

    PEEK = auto()
    TURN = auto()
    HOLDING = auto()
    POWER = auto()
    SNAP = auto()
    GIVE = auto()
    DECISION = auto()
    OVER = auto()


class Slot(Data, frozen=True):
    """An occupied slot of a hand, with its card if the viewer knows it."""

    slot: int
    card: Card | None


class Held(Data, frozen=True):
    """The card that the mover has drawn or taken, with its face if the viewer saw it."""

    source: Literal["stock", "discard"]
    card: Card | None


class Position(Data, frozen=True):
    """A slot of one player's hand."""

    owner: int
    slot: int


class EzraView(BaseView, frozen=True, tag="ezra"):
    """What one viewer may see of Ezra. `discards` and `stock`, top first, need recall."""

    game: ClassVar[Literal["ezra"]] = "ezra"

    phase: EzraPhase
    hands: tuple[tuple[Slot, ...], ...]
    peeked: tuple[tuple[int, ...], ...]
    stock_size: int
    discard_top: Card | None
    discard_size: int
    mover: int | None
    held: Held | None
    caller: int | None
    last_lap: tuple[int, ...]
    power: Power | None
    picks: tuple[Position, ...]
    gap: Position | None
    discards: tuple[Card, ...] | None = None
    stock: tuple[Card | None, ...] | None = None

    def _rows(self, words: Wording) -> list[Row]:
        top = f", {words.card(self.discard_top)} on top" if self.discard_top else ""
        rows = [
            Row("Stock", counted(self.stock_size, "card")),
            Row("Discards", counted(self.discard_size, "card") + top),
        ]
        for seat in self.seats:
            hand = words.numbered((each.slot, each.card) for each in self.hands[seat])
            text = ", ".join([hand or "no cards", *self._notes(seat, words)])
            rows.append(Row(words.seat(seat), text, seat in self.active_players))
        return rows

    def _notes(self, seat: int, words: Wording) -> list[str]:
        notes = [f"slot {pick.slot} is picked" for pick in self.picks if pick.owner == seat]
        if self.gap and self.gap.owner == seat:
            notes.append(f"is owed a card for slot {self.gap.slot}")
        if self.held and seat == self.mover:
            notes.append(f"holds {words.card(self.held.card)}")
        if self.power and seat == self.mover:
            notes.append(f"may {self.power.replace('_', ' and ')}")
        if seat == self.caller:
            notes.append("has called")
        return notes
