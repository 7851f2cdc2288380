"""Faults that other engines of the Cambio family have shipped."""

from rules.stacked import ezra, hand, idle, legal, outcome, play, seen, to_move
from rules.tables import drained, window_on_a_seven, with_power


def test_play_does_not_freeze_when_penalties_drain_the_stock():
    game = play(drained(take="never"), "skip, call" + ", skip" * 7 + ", end")
    assert game.result.reason == "called"


def test_a_power_with_no_target_does_not_stall_the_turn():
    game = ezra("2", "7", stock="7 9", powers={"9": "peek"})
    play(game, "draw, discard, snap 0, draw, discard")
    assert (game.phase, legal(game)) == ("power", ["skip"])
    assert to_move(play(game, "skip")) == ("snap", 0)


def test_one_discard_is_not_snapped_twice_under_snap_limit_first():
    game = window_on_a_seven(snap_limit="first")
    stamp = game.stamp
    game.play("snap 0", 2, stamp=stamp)
    assert game.check("snap 0", 1, stamp=stamp).code == "stale_move"
    assert game.check("snap 0", 1).code == "wrong_phase"
    assert seen(game)["discards"] == ["7H", "7S"]


def test_play_does_not_go_on_while_a_card_is_owed():
    game = play(window_on_a_seven(snap="any"), "2: grab 0 0")
    assert game.close_window() is False
    assert (game.active_players, legal(game)) == ((2,), ["give 0", "give 1"])
    assert [game.check(move, 1).code for move in ("draw", "snap 0")] == ["not_your_turn"] * 2


def test_a_player_with_no_cards_is_in_the_result():
    game = play(ezra("2", "7", stock="7", max_turns=1), "draw, discard, snap 0")
    assert outcome(game) == ((2, 0), (1,), "turn_limit")


def test_slot_0_of_seat_0_is_a_place_like_any_other():
    game = play(with_power("look_switch"), "pick 0 0")
    assert seen(game)["picks"] == [{"owner": 0, "slot": 0}]
    assert hand(play(game, "pick 1 0, switch"), 0)[0] == "4S"

    game = play(window_on_a_seven(snap="any"), "1: grab 0 0, give 0")
    assert (hand(game, 0)[0], list(hand(game, 1))) == ("7D", [1])


def test_a_power_does_not_fire_on_a_taken_discard():
    game = play(with_power("peek"), "skip, close, take, discard")
    assert (game.phase, seen(game)["power"]) == ("snap", None)


def test_the_game_is_not_scored_before_the_last_window_closes():
    game = ezra("5 A", "9 2", stock="3 9", may_play_on=False)
    play(idle(game), "call, draw, discard")
    assert game.result is None
    assert outcome(play(game, "1: snap 0")) == ((5, -8), (1,), "called")
