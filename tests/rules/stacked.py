"""Stacking decks, and playing short lines on them.

Cards are written as in `"KS 7 _"`: that very card, some seven, and any card left over.
"""

from itertools import zip_longest

from cardrules import REFEREE, Alfred, CrazyEights, Ezra, make_rules
from reference.cards import ordered_deck


def fill(wanted, jokers=0):
    """A whole deck that begins with the wanted cards."""
    spare = [card for card in ordered_deck(jokers) if card not in wanted]

    def take(rank):
        card = next(card for card in spare if card.startswith(rank))
        spare.remove(card)
        return card

    deck = [take(card) if len(card) == 1 and card != "_" else card for card in wanted]
    return [spare.pop() if card == "_" else card for card in deck] + spare


def round_the_table(hands):
    rounds = zip_longest(*(hand.split() for hand in hands), fillvalue="_")
    return [card for one_round in rounds for card in one_round]


def alfred_deck(piles, stacks):
    return fill(piles.split() + round_the_table(stacks))


def alfred(piles, *stacks, **options):
    """A game with those piles, and stacks that begin with those cards. Seat 0 starts."""
    rules = make_rules("alfred", players=len(stacks), piles=len(piles.split()), **options)
    return Alfred(rules, deck=alfred_deck(piles, stacks), seed=0)


def ezra_deck(hands, stock="", jokers=0):
    return fill(round_the_table(hands) + stock.split(), jokers)


def ezra(*hands, stock="", preset="ezra", **options):
    """A game with those hands and that top of the stock. Seat 0 starts, with no peeks first."""
    shape = {"players": len(hands), "hand_size": len(hands[0].split()), "peeks": 0}
    rules = make_rules(preset, **shape | options)
    return Ezra(rules, deck=ezra_deck(hands, stock, rules.jokers), seed=0)


def crazy_eights(*hands, turned, stock="", **options):
    """A game with hands that have those cards, and those turned up. Seat 0 starts."""
    size = 7 if len(hands) == 2 else 5
    dealt = round_the_table([hand + " _" * (size - len(hand.split())) for hand in hands])
    rules = make_rules("crazy_eights", players=len(hands), **options)
    return CrazyEights(rules, deck=fill(dealt + turned.split() + stock.split()), seed=0)


def play(game, line):
    """Play `"draw, swap 0, 2: snap 1, close"`: by the current player unless a seat is given."""
    for step in line.split(", "):
        seat, _, move = step.rpartition(": ")
        if move == "close":
            assert game.close_window()
        else:
            game.play(move, int(seat) if seat else game.current_player)
    return game


def idle(game, turns=1):
    """Ezra turns that change no hand."""
    for _ in range(turns):
        play(game, "draw, discard")
        game.close_window()
    return game


def legal(game):
    return [str(move) for move in game.legal_moves()]


def to_move(game):
    return game.phase, game.current_player


def outcome(game):
    return game.result.scores, game.result.winners, game.result.reason


def seen(game, player=REFEREE, *, recall=False):
    return game.view(player, recall=recall).to_dict()


def hand(game, seat, player=REFEREE):
    """A seat's cards by slot, as a player with a perfect memory knows them."""
    return {each["slot"]: each["card"] for each in seen(game, player, recall=True)["hands"][seat]}


def news(game, player=REFEREE):
    """The events of the latest move."""
    return [event.to_dict() for event in game.events(player, since=game.ply - 1)]


def news_types(game):
    return [event["type"] for event in news(game)]
