"""Card keys: how options name a card (`KS`), a colour and rank (`red K`), a rank, or `joker`."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from cardrules._native import Card, full_deck
from cardrules.engine._errors import RulesError, UsageError
from cardrules.engine._text import shown, suggestion
from cardrules.engine._values import Rank

_Value = TypeVar("_Value")


@cache
def _keys_by_card() -> list[tuple[str, ...]]:
    """For each card in the core's order, the keys that cover it, the most specific first."""

    def keys(card: Card) -> tuple[str, ...]:
        text = str(card)
        if card.suit is None:
            return text, "joker"
        return text, f"{'red' if card.is_red else 'black'} {text[0]}", text[0]

    return [keys(card) for card in full_deck()]


@cache
def _spellings() -> dict[str, str]:
    keys = [key for keys in _keys_by_card() for key in reversed(keys)]
    tens = {key.replace("T", "10").lower(): key for key in keys}
    return {key.lower(): key for key in keys} | tens


def _spelled_out() -> dict[str, str]:
    """Names that are no keys, but that show which key was meant."""
    letters = {
        rank.name.lower(): letter for rank, letter in zip(Rank, "A23456789TJQK", strict=False)
    }
    colours = ("", "red ", "black ")
    return {colour + name: colour + key for name, key in letters.items() for colour in colours}


def canonical_key(option: str, key: object) -> str:
    """The one spelling of a card key."""
    text = str(key) if type(key) is Card or (type(key) is int and 2 <= key <= 10) else key
    hint = ""
    if isinstance(text, str):
        words = " ".join(text[:40].lower().split())
        if words in _spellings():
            return _spellings()[words]
        try:
            return str(Card.parse(text))
        except UsageError:
            meant = _spelled_out().get(words.removesuffix("s"), words)
            hint = suggestion(meant, _spellings().values())
    examples = "such as 'KS', 'red K', 'K' or 'joker'"
    raise RulesError(f"{option} has {shown(key)}, which is not a card key {examples}{hint}")


def in_order(by_key: Mapping[str, _Value]) -> dict[str, _Value]:
    """The entries by rank, so that equal rules are written alike."""
    if not by_key:
        return {}
    return {key: by_key[key] for key in _spellings().values() if key in by_key}


def by_card(by_key: Mapping[str, _Value]) -> list[_Value | None]:
    """For each card in the core's order, the value of its most specific key."""
    return [next((by_key[key] for key in keys if key in by_key), None) for keys in _keys_by_card()]
