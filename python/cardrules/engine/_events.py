"""What the events of all games share."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from cardrules.engine._data import Data
from cardrules.engine._text import joined
from cardrules.engine._values import Result
from cardrules.engine._wording import Wording

_ENDINGS = {
    "out": "A stack is empty",
    "stalemate": "Nobody can challenge",
    "called": "The hands are shown",
    "turn_limit": "The turn limit is reached",
}


class BaseEvent(Data, frozen=True, tag_field="type", tag=str.lower):
    """Something that a move did, as one viewer saw it. `ply` is the game's after that move."""

    ply: int

    def describe(self, names: Sequence[str] | None = None) -> str:
        """Return the event as one line of English, with these names for the seats."""
        return self._sentence(Wording(names))

    def __str__(self) -> str:
        return self.describe()

    def _sentence(self, words: Wording) -> str:
        raise NotImplementedError


class Action(BaseEvent, frozen=True):
    """An event that a player's move caused."""

    actor: int

    def _sentence(self, words: Wording) -> str:
        return f"{words.seat(self.actor)} {self._deed(words)}."

    def _deed(self, words: Wording) -> str:
        raise NotImplementedError


class Ended(BaseEvent, frozen=True):
    """The game is over."""

    type: ClassVar[Literal["ended"]] = "ended"
    actor: None
    result: Result

    def _sentence(self, words: Wording) -> str:
        winners = [words.seat(seat) for seat in self.result.winners] or ["nobody"]
        verb = "wins" if len(winners) == 1 else "win"
        return f"{_ENDINGS[self.result.reason]}: {joined(winners, 'and')} {verb}."
