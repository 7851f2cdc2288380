"""A move that is sent twice, late, or into the next game is refused; moves that race all count."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Alfred, EzraRules, Series, dumps, loads, new_game, replay
from laws.strategies import scripts
from laws.table import Table, each_game
from rules.stacked import hand, idle, play
from rules.tables import window_on_a_seven


@each_game
@given(data=st.data())
def test_no_move_that_was_played_counts_again(name, data):
    script = data.draw(scripts(name, most_plies=80))
    table, sent = Table.dealt(script.setup), []
    for seat, move in script.moves(table.twin):
        sent.append((move, seat, table.game.stamp))
        assert table.game.check(move, seat, stamp=table.game.stamp)
        table.play(move, seat)
        for move, seat, stamp in sent:
            assert not table.game.check(move, seat, stamp=stamp)


def test_a_doubled_click_that_would_be_legal_is_stale():
    game = play(window_on_a_seven(snap_limit="first"), "snap 0, draw, discard")
    old = game.stamp
    idle(play(game, "close"))
    play(game, "draw, discard")
    assert game.check("snap 1", 2)
    assert game.check("snap 1", 2, stamp=old).code == "stale_move"


def test_a_move_is_stale_in_the_next_game():
    series = Series(EzraRules(players=2, peeks=0, max_turns=1), seed=1)
    first = series.deal()
    stamp = first.stamp
    idle(first)
    second = series.deal()
    assert second.check("draw", 1, stamp=second.stamp)
    assert second.check("draw", 1, stamp=stamp).code == "stale_move"


@pytest.mark.parametrize("order", list(permutations([1, 2])))
def test_two_racing_snaps_both_count(order):
    game = window_on_a_seven()
    stamp = game.stamp
    for seat in order:
        game.play("snap 0", seat, stamp=stamp)
    assert [list(hand(game, seat)) for seat in (1, 2)] == [[1], [1]]


@pytest.mark.parametrize(("winner", "loser"), list(permutations([1, 2])))
def test_under_first_the_slower_snap_is_stale_and_costs_nothing(winner, loser):
    game = window_on_a_seven(snap_limit="first")
    stamp = game.stamp
    game.play("snap 0", winner, stamp=stamp)
    assert game.check("snap 0", loser, stamp=stamp).code == "stale_move"
    assert list(hand(game, loser)) == [0, 1]


def test_after_a_right_grab_the_others_answer_afresh():
    game = window_on_a_seven(snap="any")
    stamp = game.stamp
    play(game, "1: grab 2 0, 1: give 1")
    assert game.phase == "snap"
    assert game.check("snap 0", 2, stamp=stamp).code == "stale_move"
    assert not game.close_window(stamp=stamp)


def test_a_timer_closes_only_its_own_window():
    game = window_on_a_seven()
    stamp = game.stamp
    game.play("decline", 2, stamp=stamp)
    assert not game.close_window(stamp=None)
    assert game.close_window(stamp=stamp)
    assert not game.close_window()
    play(game, "draw, discard")
    assert not game.close_window(stamp=stamp)
    assert game.phase == "snap"


def test_none_is_stale_and_a_stamp_needs_a_player():
    game = Alfred(seed=1)
    move = game.legal_moves()[0]
    assert game.check(move, 0, stamp=None).code == "stale_move"
    for method in (game.check, game.play):
        with pytest.raises(TypeError):
            method(move, stamp=game.stamp)


def test_another_line_after_undo_has_another_stamp():
    game, stamps = Alfred(seed=1), set()
    for move in game.legal_moves():
        game.play(move)
        stamps.add(game.stamp)
        game.undo()
    assert len(stamps) == len(game.legal_moves()) > 1


def test_a_stamp_rests_on_public_facts_and_survives_a_save():
    one, other = (play(new_game(EzraRules(peeks=0), seed=s), "draw, swap 1") for s in (1, 2))
    assert one.stamp == other.stamp == replay(loads(dumps(one.record()))).game.stamp
