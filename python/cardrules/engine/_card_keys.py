"""Card keys: how options name a card (`KS`), a colour and rank (`red K`), a rank, or `joker`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from cardrules._native import read_faces
from cardrules.engine._cards import Rank
from cardrules.engine._errors import RulesError, UsageError
from cardrules.text import quoted, suggestion

_Value = TypeVar("_Value")

_LETTERS = "A23456789TJQK"
# The order in which rules are written.
_KEYS = [
    *(
        form.format(letter)
        for letter in _LETTERS
        for form in ("{}", "black {}", "{}C", "red {}", "{}D", "{}H", "{}S")
    ),
    *("joker", "X1", "X2"),
]


def canonical_key(option: str, key: object) -> str:
    """The one spelling of a card key."""
    with suppress(UsageError):
        if (face := read_faces([key])[0]) is not None:
            return str(face)
    hint = suggestion(_with_letter(key), _KEYS) if isinstance(key, str) else ""
    examples = "such as 'KS', 'red K', 'K' or 'joker'"
    raise RulesError(f"{option} has {quoted(key)}, which is not a card key {examples}{hint}")


def _with_letter(key: str) -> str:
    """`red kings` is no key, but it shows which was meant."""
    *colour, name = key[:40].lower().split() or [""]
    letters = {rank.name.lower(): letter for rank, letter in zip(Rank, _LETTERS, strict=False)}
    return " ".join([*colour, letters.get(name.removesuffix("s"), name)])


def in_order(by_key: Mapping[str, _Value]) -> dict[str, _Value]:
    """The entries by rank, so that equal rules are written alike."""
    return {key: by_key[key] for key in sorted(by_key, key=_KEYS.index)}
