"""What Alfred's moves do."""

from typing import ClassVar, Literal, TypeAlias

from cardrules._native import Card
from cardrules.engine._events import Action, Ended
from cardrules.engine._wording import Wording


class Challenged(Action, frozen=True):
    """A card was placed, and its sum with the pile became the target."""

    type: ClassVar[Literal["challenged"]] = "challenged"
    pile: int
    card: Card
    target: int

    def _deed(self, words: Wording) -> str:
        return f"places {words.card(self.card)} on pile {self.pile} and challenges {self.target}"


class Matched(Action, frozen=True):
    """A card was placed that makes the target."""

    type: ClassVar[Literal["matched"]] = "matched"
    pile: int
    card: Card

    def _deed(self, words: Wording) -> str:
        return f"matches with {words.card(self.card)} on pile {self.pile}"


class Passed(Action, frozen=True):
    """The mover put their card under their stack. Only they saw it."""

    type: ClassVar[Literal["passed"]] = "passed"
    card: Card | None

    def _deed(self, words: Wording) -> str:
        return "passes" if self.card is None else f"passes with {words.card(self.card)}"


AlfredEvent: TypeAlias = Challenged | Matched | Passed | Ended
