"""Filling in the catalogue's templates."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, TypeAlias

from cardrules.engine._cards import Face
from cardrules.engine._errors import UsageError
from cardrules.engine._messages import ENGLISH
from cardrules.text import printable, quoted

Catalogue: TypeAlias = Mapping[str, str]

_GAP = re.compile(r"\{(\w+)(?::(?!or\b|and\b)(\w+))?(?::(or|and))?\}")
# These styles are looked up by a card's rank.
_BY_RANK = ("rank", "ranks", "a_rank")


class Wording:
    """Names for the seats, which are safe to print, and a host's templates over the English."""

    def __init__(
        self, names: Sequence[str] | None = None, catalogue: Catalogue | None = None
    ) -> None:
        self._names, self._catalogue = names or (), catalogue or {}

    def sentence(self, key: str, facts: Mapping[str, Any]) -> str:
        """The template `key`, or `key.card` if there is one and the facts name a card."""
        has_card = facts.get("card") is not None and f"{key}.card" in ENGLISH
        return self.say(f"{key}.card" if has_card else key, **facts)

    def say(self, key: str, /, **facts: Any) -> str:
        def filled(gap: re.Match[str]) -> str:
            name, style, conjunction = gap.groups()
            if name not in facts:
                return gap[0]
            if conjunction:
                return self._listed(
                    [self._styled(each, style) for each in facts[name]], conjunction
                )
            return self._styled(facts[name], style)

        if key not in self._catalogue:
            return _GAP.sub(filled, ENGLISH[key])
        try:
            return _GAP.sub(filled, self._catalogue[key])
        except (TypeError, LookupError, RecursionError):
            template = quoted(self._catalogue[key])
            raise UsageError(f"the template {key!r} cannot be filled in: {template}") from None

    def seat(self, seat: int) -> str:
        name = self._names[seat] if seat < len(self._names) else ""
        return printable(name) or self.say("seat.other", value=seat)

    def card(self, card: Face | str | None) -> str:
        """A card in a sentence."""
        if card is None:
            return self.say("card.none")
        colour, _, text = str(card).rpartition(" ")
        if text in ("X1", "X2", "joker"):
            return self.say("card.joker", value=text)
        if len(text) == 2:
            return self.say("card.whole", rank=text[0], suit=text[1])
        return self.say(f"card.{colour}", rank=text) if colour else self.say(f"letter.{text}")

    def face(self, card: Face | None) -> str:
        """A card on the table."""
        return "??" if card is None else self.card(card)

    def numbered(self, cards: Iterable[tuple[int, Face | None]]) -> str:
        """Cards on the table, each after its pile's or slot's number."""
        return "  ".join(f"{number}:{self.face(card)}" for number, card in cards)

    def _styled(self, value: Any, style: str | None) -> str:
        if style in ("seat", "card"):
            return self.seat(value) if style == "seat" else self.card(value)
        name = str(value).rpartition(" ")[2][0] if style in _BY_RANK else value
        for key in (f"{style}.{'none' if value is None else name}", f"{style}.other"):
            if key in self._catalogue or key in ENGLISH:
                return self.say(key, value=value)
        return str(value)

    def _listed(self, words: list[str], conjunction: str) -> str:
        *rest, last = words or [""]
        if not rest:
            return last
        first = reduce(lambda a, b: self.say("list.comma", first=a, last=b), rest)
        return self.say(f"list.{conjunction}", first=first, last=last)
