"""Ezra positions that several examples start from."""

from rules.stacked import ezra, idle, play, seen


def called_by_seat_1(*hands, **options):
    """The last lap is over, and no hand has changed."""
    return idle(play(idle(ezra(*hands, **options)), "call"), turns=len(hands) - 1)


def worth(card, **options):
    """What a hand of that one card scores."""
    game = ezra(card, "_", stock="2", snap="none", max_turns=1, **options)
    return play(game, "draw, discard").result.scores[0]


def drained(**options):
    """Seat 1's turn, after penalties took the whole stock. Seat 3 could snap the lone king."""
    hands = [f"{first} _ _ _ _ _" for first in ["2", "2", "2", "K", "3", "3", "3", "3"]]
    game = play(
        ezra(*hands, stock="KS", penalty_cards=3, **options), "draw, discard, snap 0, close"
    )
    assert (seen(game)["stock_size"], seen(game)["discard_size"]) == (0, 1)
    return game


def with_power(power, **options):
    """Seat 0 has just discarded a drawn card with that power."""
    game = ezra("2S 3S", "4S 5S", "6S 7S", stock="9", powers={"9": power}, **options)
    return play(game, "draw, discard")


def window_on_a_seven(**options):
    """Seat 0 has just discarded a 7, and everyone has one in slot 0."""
    return play(ezra("7C 2S", "7D 3S", "7H 4S", stock="7S 9S 9H 9D", **options), "draw, discard")
