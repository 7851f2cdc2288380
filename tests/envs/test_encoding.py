"""An observation says what the recall view says, and a mask what `legal_moves` does."""

from collections import Counter
from hashlib import sha1
from random import Random
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Alfred, Ezra, Rank, UsageError, make_rules, new_game
from cardrules.envs import Encoding
from cardrules.games.ezra import Power
from laws.strategies import scripts
from laws.table import Table, each_game
from reference.cards import ordered_deck
from rules.stacked import ezra, play


def rank(card):
    return -1 if card is None else card.rank


def counts(cards, ranks):
    found = Counter(card.rank for card in cards)
    return [found[each] for each in list(Rank)[:ranks]]


def flags(seats, players):
    return [int(seat in seats) for seat in range(players)]


def alfred_fields(view, rules, fields):
    stack = [rank(card) for card in view.stacks[view.player]]
    return {
        "piles": [card.rank for card in view.piles],
        "top_card": [view.top_card.rank if view.top_card else 0],
        "target": [view.target or 0],
        "challenger": flags([view.challenger], rules.players),
        "played": counts([*view.piles, *(card for pile in view.buried for card in pile)], 13),
        "stack_sizes": list(view.stack_sizes),
        "stack": stack + [0] * (fields["stack"][0] - len(stack)),
    }


def ezra_fields(view, rules, fields):
    def place(at):
        return [at.owner + 1, at.slot + 1] if at else [0, 0]

    hands = [{each.slot: rank(each.card) for each in hand} for hand in view.hands]
    slots, powers = range(fields["hand_ranks"][1]), get_args(Power)
    if set(rules.powers.values()) <= set(powers[:4]):
        powers = powers[:4]
    marks = [view.marks.index(slot) + 1 if slot in view.marks else 0 for slot in slots]
    return ({"marks": marks} if rules.sets else {}) | {
        "hand_ranks": [[hand.get(slot, 0) for slot in slots] for hand in hands],
        "peeked": [flags(peeked, rules.hand_size) for peeked in view.peeked],
        "held_source": [
            int(bool(view.held) and view.held.source == s) for s in ("stock", "discard")
        ],
        "discards": counts(view.discards, 14),
        "stock_size": [view.stock_size],
        "mover": flags([view.mover], rules.players),
        "caller": flags([view.caller], rules.players),
        "last_lap": flags(view.last_lap, rules.players),
        "power": [int(view.power == power) for power in powers],
        "picks": [place(at) for at in [*view.picks, None, None][:2]],
        "gap": place(view.gap),
    }


def crazy_eights_fields(view, rules, fields):
    def cards(those):
        return [int(card in map(str, those)) for card in ordered_deck()]

    return {
        "hand": cards(view.hands[view.player]),
        "discards": cards(view.discards),
        "top_rank": [view.discard_top.rank],
        "suit": [int(view.suit == suit) for suit in "CDHS"],
        "hand_sizes": list(map(len, view.hands)),
        **{field: [getattr(view, field)] for field in ("stock_size", "clockwise", "draws", "owed")},
        "plays_left": [min(rules.max_turns - view.plays, 127)],
    }


FIELDS = {"alfred": alfred_fields, "ezra": ezra_fields, "crazy_eights": crazy_eights_fields}


@each_game
@given(data=st.data())
def test_observations_and_masks_agree_with_views(name, data):
    game = Table.after(data.draw(scripts(name))).game
    rules, encoding = game.rules, Encoding(game.rules)
    for ply in range(game.ply, -1, -7):
        past = game.at(ply)
        for seat in range(rules.players):
            view = past.view(seat, recall=True)
            legal = [encoding.move(a) for a in np.flatnonzero(encoding.mask(past, seat))]
            assert tuple(legal) == view.legal_moves
            own = FIELDS[name](view, rules, encoding.fields)
            has_calling = getattr(rules, "call_after_turn", False)
            phases = [phase for phase in type(view.phase) if has_calling or phase != "calling"]
            expected = own | {
                "player": flags([seat], rules.players),
                "seats": flags(view.seats, rules.players),
                "dealer": flags([view.dealer], rules.players),
                "active_players": flags(view.active_players, rules.players),
                "phase": [int(phase == view.phase) for phase in phases],
            }
            found = encoding.split(encoding.observation(past, seat))
            assert {field: found[field].tolist() for field in expected} == expected


def test_known_cards_come_with_their_values():
    game = ezra("QH KS", "2 3", stock="9C 5D", max_turns=10, peeks=1)
    play(game, "0: peek 0, 1: peek 0, draw, discard, close, draw")
    encoding = Encoding(game.rules)
    first, second = (encoding.split(encoding.observation(game, seat)) for seat in (0, 1))
    assert first["hand_ranks"][:, :3].tolist() == [[12, -1, 0], [-1, -1, 0]]
    assert first["hand_values"][:, :3].tolist() == [[-1, 0, 0], [0, 0, 0]]
    assert (first["held"].tolist(), second["held"].tolist()) == ([-1, 0], [5, 5])
    assert (first["discard_top"].tolist(), first["stock_top"].tolist()) == ([9, 9], [-1, 0])
    assert first["turns_left"] == 9


@pytest.mark.parametrize(
    ("preset", "actions", "size"),
    [("alfred", 11, 64), ("ezra", 116, 502), ("cambio", 605, 518), ("crazy_eights", 58, 138)],
)
def test_the_sizes_that_trained_models_depend_on(preset, actions, size):
    encoding = Encoding(make_rules(preset))
    assert (len(encoding.actions), encoding.size) == (actions, size)
    assert list(encoding.actions) == sorted(encoding.actions)
    assert [encoding.action(move) for move in encoding.actions] == list(range(actions))


# Taken with the first release, so they are never to be changed.
@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (make_rules("alfred"), "65b72fca8e7d"),
        (make_rules("alfred", players=4, piles=5), "3a815601efa0"),
        (make_rules("ezra", max_turns=200), "e3ddfd7b14d8"),
        (make_rules("cambio", players=3, max_turns=200), "6d1c105789f4"),
    ],
)
def test_the_bytes_that_trained_models_depend_on(rules, digest):
    encoding = Encoding(rules)
    seen = sha1(repr(([*map(str, encoding.actions)], encoding.size)).encode())
    for seed in range(40):
        game, rng = new_game(rules, seed=seed), Random(seed)
        while True:
            for seat in range(rules.players):
                seen.update(encoding.observation(game, seat).tobytes())
                seen.update(encoding.mask(game, seat).tobytes())
            if game.is_over:
                break
            game.play(rng.choice(game.legal_moves()))
    assert seen.hexdigest().startswith(digest)


def test_what_does_not_fit_the_rules_is_refused():
    encoding = Encoding(make_rules("alfred"))
    for game in (Ezra(), Alfred(make_rules("alfred", piles=16))):
        with pytest.raises(UsageError, match="other rules"):
            encoding.observation(game, 0)
    with pytest.raises(UsageError, match="never allow 'place 10'"):
        encoding.action("place 10")
    with pytest.raises(UsageError, match="player must be a seat"):
        encoding.mask(Alfred(), 2)
