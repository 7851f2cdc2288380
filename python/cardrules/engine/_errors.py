"""The errors that cardrules raises."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardrules.engine._series import Series


class CardRulesError(ValueError):
    """The base of every error that cardrules raises."""


class RulesError(CardRulesError):
    """A game cannot be set up with these options, or this deck, dealer, seats or seed."""


class UsageError(CardRulesError):
    """A call that makes no sense now, or with these arguments."""


class IllegalMove(CardRulesError):
    """A refused move. It is for the player who tried it: it may name their card.

    Attributes:
        code: The reason, for programs.
        message: The reason, as one sentence for the player.
        details: The sentence's facts, for translating it.
    """

    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = dict(details or {})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.message), vars(self)


class RecordError(CardRulesError):
    """A record that cannot be read or replayed. Like the record, it is the referee's.

    Attributes:
        code: The reason, for programs. For an illegal move it is the move's own.
        message: The reason, for people.
        line: The line at fault, from 1, where known.
        game: The game at fault, from 0, where known.
        ply: How many moves of that game were played before the fault, where known.
        series: The series as it stood before the fault, where known.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        line: int | None = None,
        game: int | None = None,
        ply: int | None = None,
        series: "Series | None" = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.line = line
        self.game = game
        self.ply = ply
        self.series = series

    def __str__(self) -> str:
        if self.line is not None:
            return f"line {self.line}: {self.message}"
        if self.game is None:
            return self.message
        ply = "" if self.ply is None else f", after ply {self.ply}"
        return f"game {self.game + 1}{ply}: {self.message}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.message), vars(self)
