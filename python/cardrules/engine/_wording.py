"""How sentences and drawn tables name seats and cards."""

from collections.abc import Callable, Iterable, Sequence

from cardrules._native import Card
from cardrules.engine._text import printable


class Wording:
    """Names for the seats, which are safe to print, and a way to write cards."""

    def __init__(
        self, names: Sequence[str] | None = None, card: Callable[[Card], str] = str
    ) -> None:
        self._names = names or ()
        self._card = card

    def seat(self, seat: int) -> str:
        name = self._names[seat] if seat < len(self._names) else ""
        return printable(name) or f"Seat {seat}"

    def card(self, card: Card | None) -> str:
        """A card in a sentence."""
        return "a card" if card is None else self._card(card)

    def face(self, card: Card | None) -> str:
        """A card on the table."""
        return "??" if card is None else self._card(card)

    def numbered(self, cards: Iterable[tuple[int, Card | None]]) -> str:
        """Cards on the table, each after its pile's or slot's number."""
        return "  ".join(f"{number}:{self.face(card)}" for number, card in cards)

    def slot(self, actor: int, owner: int, slot: int) -> str:
        return f"own slot {slot}" if owner == actor else f"{self.seat(owner)}'s slot {slot}"
