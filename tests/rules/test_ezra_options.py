"""Ezra's house rules, one at a time."""

import pytest

from cardrules import SPECTATOR
from rules.stacked import ezra, hand, idle, legal, news, news_types, outcome, play, seen, to_move
from rules.tables import called_by_seat_1, drained, window_on_a_seven, with_power, worth

# Cards


def test_peeks_are_capped_by_the_hand_size():
    assert play(ezra("2", "3", peeks=6), "peek 0, peek 0").phase == "turn"


def test_a_joker_is_worth_0_and_snaps_on_a_joker():
    assert worth("X1", jokers=1) == 0
    assert hand(play(ezra("2", "X1", stock="X2", jokers=2), "draw, discard, snap 0"), 1) == {}


@pytest.mark.parametrize(("card", "value"), [("KH", 1), ("KD", 2), ("KS", 3), ("TS", 4), ("X2", 5)])
def test_the_most_specific_card_key_wins(card, value):
    values = {"K": 3, "KH": 1, "red K": 2, "10": 4, "joker": 5}
    assert worth(card, jokers=2, values=values) == value


def test_any_key_given_beats_the_built_in_value():
    assert worth("QH", values={"Q": 12}) == 12


@pytest.mark.parametrize(("card", "value"), [("AS", 1), ("QH", 10), ("KH", -1), ("KS", 10)])
def test_cambio_values(card, value):
    assert worth(card, preset="cambio") == value


# take


def test_must_keep_forbids_discarding_a_taken_card():
    game = play(idle(ezra("2", "3", take="must_keep")), "take")
    assert game.check("discard").code == "must_keep"
    assert legal(game) == ["swap 0"]


def test_must_keep_forbids_a_take_with_no_cards():
    game = play(ezra("2", "7", stock="7", take="must_keep"), "draw, discard, snap 0")
    assert game.check("take").code == "must_keep"


def test_take_never():
    assert idle(ezra("2", "3", take="never")).check("take").code == "not_in_rules"


def test_a_turn_that_cannot_be_played_is_skipped_with_no_window():
    game = drained(take="never")
    assert legal(game) == ["call", "skip"]
    assert to_move(play(game, "skip")) == ("turn", 2)


# The window


def test_snap_none_has_no_windows():
    assert to_move(window_on_a_seven(snap="none")) == ("turn", 1)


def test_a_grab_needs_snap_any_and_another_players_card():
    assert window_on_a_seven().check("grab 0 0").code == "not_in_rules"
    game = window_on_a_seven(snap="any")
    codes = [game.check(move, 1).code for move in ("grab 1 0", "grab 3 0", "grab 0 2", "grab 0 1")]
    assert codes == ["bad_target", "bad_target", "no_such_card", None]


def test_a_right_grab_is_paid_with_an_unseen_card_and_the_window_goes_on():
    game = play(window_on_a_seven(snap="any"), "2: grab 0 0")
    assert (game.phase, seen(game)["gap"]) == ("give", {"owner": 0, "slot": 0})
    play(game, "give 1")
    assert (hand(game, 0), hand(game, 2)) == ({0: "4S", 1: "2S"}, {0: "7H"})
    assert hand(game, 0, player=0) == {0: None, 1: None}
    assert (game.phase, game.active_players) == ("snap", (1,))


def test_a_wrong_grab_shows_the_card_and_penalizes_the_grabber():
    game = play(window_on_a_seven(snap="any"), "2: grab 0 1")
    assert hand(game, 0, player=SPECTATOR) == {0: None, 1: "2S"}
    assert hand(game, 2) == {0: "7H", 1: "4S", 2: "9S"}


def test_by_default_everyone_may_snap_the_same_discard():
    assert seen(play(window_on_a_seven(), "snap 0, snap 0"))["discards"] == ["7H", "7D", "7S"]


def test_snap_limit_first_is_not_used_up_by_a_wrong_snap():
    assert to_move(play(window_on_a_seven(snap_limit="first"), "snap 1")) == ("snap", 2)


def test_snap_limit_first_closes_the_window_after_the_give():
    game = play(window_on_a_seven(snap="any", snap_limit="first"), "2: grab 0 0")
    assert game.phase == "give"
    assert to_move(play(game, "give 0")) == ("turn", 1)


def test_discarder_may_snap_puts_the_mover_last_in_the_window():
    assert window_on_a_seven(discarder_may_snap=True).active_players == (1, 2, 0)


@pytest.mark.parametrize("count", range(4))
def test_penalty_cards(count):
    game = play(window_on_a_seven(penalty_cards=count), "snap 1")
    assert list(hand(game, 1).values()) == ["7D", "3S", *["9S", "9H", "9D"][:count]]


# Powers


def test_the_peek_power_shows_an_own_card():
    game = with_power("peek")
    assert legal(game) == ["pick 0 0", "pick 0 1", "skip"]
    assert game.check("pick 1 0").code == "bad_target"
    assert hand(play(game, "pick 0 1"), 0, player=0) == {0: None, 1: "3S"}
    assert game.phase == "snap"


def test_the_spy_power_shows_another_players_card_to_the_mover_alone():
    game = with_power("spy")
    assert game.check("pick 0 0").code == "bad_target"
    play(game, "pick 1 1")
    looks = [(look["owner"], look["slot"], look["card"]) for s in (0, 1) for look in news(game, s)]
    assert looks == [(1, 1, "5S"), (1, 1, None)]


def test_the_switch_power_exchanges_two_players_cards_unseen():
    game = play(with_power("switch"), "pick 1 0")
    assert game.check("pick 1 1").code == "bad_target"
    assert news_types(play(game, "pick 2 1")) == ["picked", "switched"]
    assert (hand(game, 1)[0], hand(game, 2)[1]) == ("7S", "4S")
    assert hand(game, 1, player=0) == {0: None, 1: None}


@pytest.mark.parametrize(("choice", "cards"), [("switch", ("4S", "2S")), ("skip", ("2S", "4S"))])
def test_the_look_switch_power_shows_both_cards_and_then_asks(choice, cards):
    game = play(with_power("look_switch"), "pick 0 0")
    assert game.check("switch").code == "wrong_phase"
    assert play(game, "pick 1 0").check("pick 2 0").code == "wrong_phase"
    play(game, choice)
    assert (hand(game, 0, player=0)[0], hand(game, 1, player=0)[0]) == cards


def test_a_power_can_be_given_up_halfway():
    game = play(with_power("switch"), "pick 0 0, skip")
    assert (game.phase, hand(game, 0)[0]) == ("snap", "2S")


def test_a_power_card_swapped_out_of_a_hand_does_not_fire():
    game = ezra("9", "3", stock="9", powers={"9": "peek"})
    assert play(game, "draw, swap 0").phase == "snap"


# Calling


def test_a_locked_caller_is_in_no_window_and_cannot_be_touched():
    options = {"lock_caller": True, "snap": "any", "powers": {"9": "spy"}}
    game = play(idle(ezra("2", "3", "4", stock="5 9", **options)), "call, draw, discard")
    assert game.check("pick 1 0").code == "caller_locked"
    assert play(game, "skip").active_players == (0,)
    assert game.check("grab 1 0").code == "caller_locked"


def test_the_lock_ends_with_the_call():
    game = idle(play(called_by_seat_1("2", "3", lock_caller=True), "continue"))
    assert play(game, "draw, discard").active_players == (1,)


def test_without_may_play_on_the_last_lap_ends_the_game():
    assert outcome(called_by_seat_1("9", "3", may_play_on=False)) == ((9, -7), (1,), "called")


def test_an_empty_hand_calls_and_is_scored_with_its_bonus_and_no_decision():
    game = ezra("2", "3", "7", stock="7", empty_hand_calls=True)
    play(game, "draw, discard, 2: snap 0, close")
    assert news(game)[-1] == {"type": "called", "ply": 4, "actor": 2, "automatic": True}
    assert seen(game)["last_lap"] == [1, 0]
    assert outcome(idle(game, turns=2)) == ((2, 3, -10), (2,), "called")


def test_of_several_empty_hands_the_first_from_the_mover_calls():
    game = ezra("7", "2", "7", stock="5 7", empty_hand_calls=True)
    assert seen(play(idle(game), "draw, discard, 0: snap 0, 2: snap 0"))["caller"] == 2


def test_an_empty_handed_mover_calls_before_any_other():
    game = ezra("7", "7", stock="7", empty_hand_calls=True, discarder_may_snap=True)
    assert seen(play(game, "draw, discard, 1: snap 0, 0: snap 0"))["caller"] == 0


def test_without_caller_wins_ties_the_others_in_the_tie_win():
    game = play(called_by_seat_1("5", "5", "5", caller_wins_ties=False), "end")
    assert outcome(game) == ((5, 10, 5), (0, 2), "called")


@pytest.mark.parametrize(("card", "score"), [("2", 2 - 30), ("9", 9 + 40)])
def test_caller_bonus_and_penalty(card, score):
    game = called_by_seat_1("5", card, caller_bonus=30, caller_penalty=40)
    assert play(game, "end").result.scores == (5, score)


# max_turns


def test_the_turn_limit_scores_the_game_with_no_caller():
    game = idle(ezra("5", "5", "6", max_turns=2))
    assert not game.is_over
    assert outcome(idle(game)) == ((5, 5, 6), (0, 1), "turn_limit")


@pytest.mark.parametrize("limit", [2, 3])
def test_a_standing_call_plays_out_its_lap_past_the_limit_with_no_decision(limit):
    assert outcome(called_by_seat_1("9", "3", max_turns=limit)) == ((9, -7), (1,), "called")


def test_a_call_counts_as_a_turn_but_continue_does_not():
    game = play(called_by_seat_1("9", "3", max_turns=4), "continue")
    assert not game.is_over
    assert idle(game).result.reason == "turn_limit"


def test_an_empty_hand_calls_even_on_the_last_turn():
    game = ezra("2", "7", "3", stock="7", empty_hand_calls=True, max_turns=1)
    assert to_move(play(game, "draw, discard, snap 0, close")) == ("turn", 2)
