"""Building a second game that one viewer cannot tell from the first.

This rests on the twin's knowledge alone. `Game.sample` does the same job in the engine, and is
itself under test.
"""

import json
import math

from cardrules import loads, replay
from reference.series import TWINS


def cards_that_could_have_been_passed(twin):
    """For each Alfred card passed, by its place in the deck: all that would have been as legal."""
    replayed, deck, allowed = twin.at(0), twin.orders[0], {}
    for seat, move in twin.moves:
        if move == "pass":
            place = deck.index(replayed.top_piece.card)
            so_far = allowed.get(place, deck)
            allowed[place] = [card for card in so_far if replayed.pass_refusal(card) is None]
        replayed.play(move, seat)
    return allowed


def mix_unseen(pieces, viewer, allowed, rng):
    """One shuffle's cards, with those that the viewer never saw exchanged at random."""
    order = [piece.card for piece in pieces]
    unseen = [place for place, piece in enumerate(pieces) if piece.recalled_by(viewer) is None]
    for here in unseen * 2:
        there = rng.choice(unseen)
        if order[there] in allowed.get(here, order) and order[here] in allowed.get(there, order):
            order[here], order[there] = order[there], order[here]
    return order


def mix_open_hands(twin, pieces, order, viewer, rng):
    """Nobody sees when another's card came, even once it is played, nor the order of a deal."""
    for seat in twin.seats:
        came = {
            place: twin.came[piece][1]
            for place, piece in enumerate(pieces)
            if twin.came.get(piece, [None])[0] == seat
            and (seat != viewer or twin.came[piece][1] == 0)
        }
        left = {order[place]: twin.left.get(pieces[place], math.inf) for place in came}
        for here in [*came] * 2:
            there = rng.choice([*came])
            if came[here] < left[order[there]] and came[there] < left[order[here]]:
                order[here], order[there] = order[there], order[here]


def disguised_orders(twin, viewer, rng):
    """The deck and each reshuffle, changed only where the viewer has not looked."""
    # In Ezra nothing depends on a card that nobody has turned over, so only Alfred has limits.
    allowed = cards_that_could_have_been_passed(twin) if twin.TAG == "alfred" else {}
    orders = [mix_unseen(pieces, viewer, allowed, rng) for pieces in twin.shuffles]
    if twin.TAG == "crazy_eights":
        for pieces, order in zip(twin.shuffles, orders, strict=True):
            mix_open_hands(twin, pieces, order, viewer, rng)
    return orders


def disguised_series(twins, viewer, rng):
    """The engine's series with these games' moves, but other unseen cards and other seeds."""
    games = []
    for twin in twins:
        deck, *shuffles = disguised_orders(twin, viewer, rng)
        games.append(
            {
                "dealer": twin.dealer,
                "seats": None if games else twin.seats,
                "seed": str(rng.getrandbits(128)),
                "deck": deck,
                "shuffles": shuffles,
                "moves": twin.moves,
            }
        )
    options = dict(twins[0].options)
    record = {
        "game": options.pop("game"),
        "rules": options,
        "seed": str(rng.getrandbits(128)),
        "games": games,
    }
    return replay(loads(json.dumps(record)))


def twin_of(game):
    """A twin that has played the engine's game, with the cards of its record."""
    (recorded,) = game.record().to_dict()["games"]

    def stored_reshuffle(cards, k):
        order = recorded["shuffles"][k - 1]
        assert sorted(order) == sorted(cards)
        return order

    options = game.rules.to_dict()
    twin = TWINS[options["game"]](
        options, recorded["deck"], dealer=game.dealer, seats=game.seats, reshuffle=stored_reshuffle
    )
    for seat, move in game.moves:
        twin.play(str(move), seat)
    return twin
