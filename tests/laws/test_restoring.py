"""Undo, `at`, copies, records and pickles all give back the same game."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import UsageError, dumps, loads, make_rules, replay
from laws.picker import ENDLESS, picked_moves
from laws.strategies import Script, Setup, lucks, scripts, styles
from laws.table import Table, each_game, position, snapshot

RESTORERS = {
    "text record": lambda game: replay(loads(dumps(game.record()))).game,
    "json record": lambda game: replay(loads(dumps(game.record(), format="json"))).game,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "copy": lambda game: game.copy(),
    "deepcopy": copy.deepcopy,
    "at": lambda game: game.at(game.ply),
}


def assert_every_ply_can_be_returned_to(script):
    positions = []
    for table in Table.at_every_ply(script):
        positions.append(position(table.game))
    game, moves, end = table.game, table.game.moves, snapshot(table.game)
    untouched = game.copy()

    for ply in reversed(range(len(moves))):
        game.undo()
        assert position(game) == positions[ply]
        assert position(untouched.at(ply)) == positions[ply]
    with pytest.raises(UsageError):
        game.undo()

    for seat, move in moves:
        game.play(move, seat)
    assert snapshot(game) == snapshot(untouched) == end
    return table


@each_game
@given(data=st.data())
def test_undo_restores_and_the_same_moves_give_the_same_cards(name, data):
    assert_every_ply_can_be_returned_to(data.draw(scripts(name, most_plies=60)))


@pytest.mark.parametrize("preset", ["ezra", "cambio"])
def test_undo_restores_through_hundreds_of_plies_and_several_reshuffles(preset):
    rules = make_rules(preset, players=3, empty_hand_calls=False)
    table = assert_every_ply_can_be_returned_to(Script(Setup(rules), ENDLESS, luck=0, plies=700))
    assert table.game.ply == 700
    assert len(table.twin.shuffles) > 3


@each_game
@given(data=st.data(), style=styles, luck=lucks)
def test_a_restored_game_goes_on_identically(name, data, style, luck):
    table = Table.after(data.draw(scripts(name)))
    table.undo(data.draw(st.integers(0, min(table.game.ply, 3))))
    restored = {how: restore(table.game) for how, restore in RESTORERS.items()}
    fork, at_fork = table.game.ply, snapshot(table.game)

    table.play_all(picked_moves(table.twin, style, Random(luck), limit=100))
    at_end = snapshot(table.game)
    for how, game in restored.items():
        assert snapshot(game) == at_fork, how
        for seat, move in table.game.moves[fork:]:
            game.play(move, seat)
        assert snapshot(game) == at_end, how


@pytest.mark.parametrize(
    "rules",
    [
        make_rules("alfred", players=3, max_sum=14),
        make_rules("ezra", players=7, hand_size=6, peeks=1),
        make_rules("cambio", players=7, hand_size=6, peeks=1, snap_limit="one_each"),
        make_rules("crazy_eights", players=5, reshuffle=True, special_cards=True),
    ],
    ids=["alfred", "ezra", "cambio", "crazy_eights"],
)
def test_a_game_can_be_restored_at_every_ply(rules):
    script = Script(Setup(rules, seed=1), ENDLESS, luck=1, plies=120)
    finished = Table.after(script).game
    moves, end = finished.moves, position(finished)
    for table in Table.at_every_ply(script):
        expected = position(table.game)
        for how in ("text record", "json record", "pickle"):
            game = RESTORERS[how](table.game)
            assert position(game) == expected, how
            for seat, move in moves[game.ply :]:
                game.play(move, seat)
            assert position(game) == end, how
