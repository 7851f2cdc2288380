"""What Ezra's moves do. A card that the viewer did not see is `None`."""

from typing import ClassVar, Literal, TypeAlias

from cardrules._native import Card
from cardrules.engine._events import Action, Ended
from cardrules.engine._text import counted
from cardrules.engine._wording import Wording
from cardrules.games.ezra._view import Position


class Looked(Action, frozen=True):
    """A player looked at a face-down card."""

    type: ClassVar[Literal["looked"]] = "looked"
    owner: int
    slot: int
    card: Card | None

    def _deed(self, words: Wording) -> str:
        seen = f" and sees {words.card(self.card)}" if self.card else ""
        return f"looks at {words.slot(self.actor, self.owner, self.slot)}{seen}"


class Drew(Action, frozen=True):
    """The mover drew from the stock."""

    type: ClassVar[Literal["drew"]] = "drew"
    card: Card | None

    def _deed(self, words: Wording) -> str:
        return f"draws {words.card(self.card)}"


class Took(Action, frozen=True):
    """The mover took the top discard."""

    type: ClassVar[Literal["took"]] = "took"
    card: Card

    def _deed(self, words: Wording) -> str:
        return f"takes the discard, {words.card(self.card)}"


class Swapped(Action, frozen=True):
    """The held card went into a slot. `card` is the one that was there, now discarded."""

    type: ClassVar[Literal["swapped"]] = "swapped"
    slot: int
    card: Card

    def _deed(self, words: Wording) -> str:
        return f"swaps it into slot {self.slot} and discards {words.card(self.card)}"


class Discarded(Action, frozen=True):
    """The held card was discarded."""

    type: ClassVar[Literal["discarded"]] = "discarded"
    card: Card

    def _deed(self, words: Wording) -> str:
        return f"discards {words.card(self.card)}"


class Snapped(Action, frozen=True):
    """A card was snapped or grabbed. If that was not `right`, it went back to its slot."""

    type: ClassVar[Literal["snapped"]] = "snapped"
    owner: int
    slot: int
    card: Card
    right: bool

    def _deed(self, words: Wording) -> str:
        place = words.slot(self.actor, self.owner, self.slot)
        return f"snaps {words.card(self.card)} from {place}: {'right' if self.right else 'wrong'}"


class Declined(Action, frozen=True):
    """A player let the window pass."""

    type: ClassVar[Literal["declined"]] = "declined"

    def _deed(self, words: Wording) -> str:
        return "does not snap"


class Penalized(Action, frozen=True):
    """A wrong snap cost a card from the stock, which no player saw."""

    type: ClassVar[Literal["penalized"]] = "penalized"
    slot: int
    card: Card | None

    def _deed(self, words: Wording) -> str:
        return f"gets {words.card(self.card)} in slot {self.slot} as a penalty"


class Gave(Action, frozen=True):
    """A grabber moved the card of their own `slot` into `owner`'s `to_slot`."""

    type: ClassVar[Literal["gave"]] = "gave"
    slot: int
    owner: int
    to_slot: int

    def _deed(self, words: Wording) -> str:
        gap = words.slot(self.actor, self.owner, self.to_slot)
        return f"gives the card in own slot {self.slot} to {gap}"


class Picked(Action, frozen=True):
    """The mover chose a card to switch, without looking at it."""

    type: ClassVar[Literal["picked"]] = "picked"
    owner: int
    slot: int

    def _deed(self, words: Wording) -> str:
        return f"picks {words.slot(self.actor, self.owner, self.slot)}"


class Switched(Action, frozen=True):
    """Two face-down cards changed places."""

    type: ClassVar[Literal["switched"]] = "switched"
    first: Position
    second: Position

    def _deed(self, words: Wording) -> str:
        first, second = (words.slot(self.actor, p.owner, p.slot) for p in (self.first, self.second))
        return f"switches {first} with {second}"


class Skipped(Action, frozen=True):
    """The mover gave up the rest of a power, or a turn that could not be played."""

    type: ClassVar[Literal["skipped"]] = "skipped"

    def _deed(self, words: Wording) -> str:
        return "skips"


class Reshuffled(Action, frozen=True):
    """All discards but the top one became the new stock."""

    type: ClassVar[Literal["reshuffled"]] = "reshuffled"
    count: int

    def _deed(self, words: Wording) -> str:
        return f"shuffles {counted(self.count, 'discard')} into a new stock"


class Called(Action, frozen=True):
    """A player called, or became the caller by having no cards."""

    type: ClassVar[Literal["called"]] = "called"
    automatic: bool

    def _deed(self, words: Wording) -> str:
        return "has no cards and becomes the caller" if self.automatic else "calls"


class Continued(Action, frozen=True):
    """The caller withdrew the call."""

    type: ClassVar[Literal["continued"]] = "continued"

    def _deed(self, words: Wording) -> str:
        return "withdraws the call and plays on"


EzraEvent: TypeAlias = (
    Looked
    | Drew
    | Took
    | Swapped
    | Discarded
    | Snapped
    | Declined
    | Penalized
    | Gave
    | Picked
    | Switched
    | Skipped
    | Reshuffled
    | Called
    | Continued
    | Ended
)
