"""Cards as text, and what lies at one place on the table."""

from dataclasses import dataclass, field

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKERS = ["X1", "X2"]

SPECTATOR = "spectator"
REFEREE = "referee"
EVERYONE = "everyone"


def ordered_deck(jokers=0):
    return [rank + suit for rank in RANKS for suit in SUITS] + JOKERS[:jokers]


def rank_of(card):
    """The rank's letter; both jokers have the rank X."""
    return card[0]


def number_of(card):
    return RANKS.index(rank_of(card)) + 1


def is_red(card):
    return card[1] in "DH"


def look_up(table, card):
    """The entry for the most specific card key that names `card`, or None."""
    if card in JOKERS:
        keys = [card, "joker"]
    else:
        colour = "red" if is_red(card) else "black"
        keys = [card, f"{colour} {rank_of(card)}", rank_of(card)]
    by_key = {key.replace("10", "T"): entry for key, entry in table.items()}
    return next((by_key[key] for key in keys if key in by_key), None)


@dataclass(eq=False)
class Piece:
    """A piece of cardboard that the eye can follow from place to place until it is shuffled."""

    card: str
    seen_by: set = field(default_factory=set)

    def show(self, viewer=EVERYONE):
        self.seen_by.add(viewer)

    def recalled_by(self, viewer):
        """The card if the viewer has seen it, else None."""
        seen = viewer == REFEREE or viewer in self.seen_by or EVERYONE in self.seen_by
        return self.card if seen else None
