"""Moves as a person types them at the prompt, and the list of those that are legal."""

from collections.abc import Sequence
from itertools import groupby

from cardrules import Move, MoveKind


def default_move(legal: Sequence[Move]) -> Move | None:
    """The move that Enter alone plays: the only one, or letting a window pass."""
    declines = [move for move in legal if move.kind == MoveKind.DECLINE]
    return legal[0] if len(legal) == 1 else next(iter(declines), None)


def spelled_out(typed: str, legal: Sequence[Move]) -> str:
    """The full text of `3` or `sw 3`, if only one legal kind fits; otherwise what was typed."""
    words = typed.lower().split()
    if not words:
        return str(default_move(legal) or "")
    start, numbers = ("", words) if words[0].isdigit() else (words[0], words[1:])
    kinds = {m.kind for m in legal if m.kind.startswith(start) and len(m.args) == len(numbers)}
    return " ".join([*kinds, *numbers]) if len(kinds) == 1 else typed


def listed(legal: Sequence[Move]) -> str:
    """The moves in short, as in `discard, swap 0/1/3`."""
    groups = groupby(legal, lambda move: " ".join(map(str, (move.kind, *move.args[:-1]))))
    return ", ".join(
        f"{head} {'/'.join(str(move.args[-1]) for move in moves if move.args)}".strip()
        for head, moves in groups
    )
