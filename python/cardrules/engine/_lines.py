"""The lines of a game: its moves, and its notes of cards.

The core reads and writes all that follows a line's player. This only says what is wrong with it.
"""

from typing import Any, TypeAlias

from cardrules._native import Move, read_faces, read_line
from cardrules.engine._cards import Face, written
from cardrules.engine._errors import UsageError
from cardrules.text import quoted

# `(seat, move)`, `(seat, move, card)` or, for `has`, `(seat, None, cards)`.
Line: TypeAlias = tuple[Any, ...]


def line_of(seat: int, text: str) -> Line:
    """Read `place 1`, `place 1 (5)` or `has 9`."""
    if line := read_line(seat, text):
        # `(?)` says nothing of the card, but it is a note.
        return (*line, None)[:3] if "(" in text or line[1] is None else line[:2]
    word, *rest = text.split(maxsplit=1) or [""]
    if word.lower() == "has":
        read_faces("".join(rest))
    move, bracket, note = text.partition("(")
    if not bracket and read_line(seat, "{}({}{})".format(*text.strip().rpartition(" "))):
        raise UsageError(f"{quoted(text)} is not a move: a card goes in brackets, as in 'draw (7)'")
    Move.parse(move.strip())
    if note.rstrip().endswith(")"):
        read_faces([note.rstrip()[:-1]])
    raise UsageError(f"{quoted(text)} must end with one card in brackets, as in 'draw (7)'")


def text_of(line: Line) -> str:
    """What follows a line's player."""
    _, move, *noted = line
    if move is None:
        return f"has {written(noted[0])}".rstrip()
    shown: list[Face | None] = noted
    return f"{move} ({written(shown)})" if shown else str(move)
