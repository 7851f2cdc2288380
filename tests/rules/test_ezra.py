"""Ezra as published: its worked examples and our rulings."""

import pytest

from cardrules import SPECTATOR, Ezra, EzraRules
from reference.cards import ordered_deck
from rules.stacked import (
    ezra,
    hand,
    idle,
    legal,
    news,
    news_types,
    outcome,
    play,
    seen,
    to_move,
)
from rules.tables import called_by_seat_1, drained, worth

# The published examples


@pytest.mark.parametrize(
    ("card", "value"),
    {
        "AS": 0,
        "TS": 10,
        "JH": 10,
        "QS": 10,
        "QC": 10,
        "KH": 10,
        "QH": -1,
        "QD": -1,
        **{f"{number}H": number for number in range(2, 10)},
    }.items(),
)
def test_card_values(card, value):
    assert worth(card) == value


def test_a_right_call_scores_10_less():
    assert outcome(play(called_by_seat_1("9 8", "2 3"), "end")) == ((17, -5), (1,), "called")


def test_a_wrong_call_scores_5_more():
    assert outcome(play(called_by_seat_1("2 3", "9 8"), "end")) == ((5, 22), (0,), "called")


# The deal and the peeks


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    game = Ezra(EzraRules(players=4, hand_size=2), deck=ordered_deck(), dealer=1, seats=[0, 1, 3])
    hands = [hand(game, seat) for seat in range(4)]
    assert hands == [{0: "AD", 1: "2C"}, {0: "AH", 1: "2D"}, {}, {0: "AC", 1: "AS"}]
    assert game.active_players == (3, 0, 1)
    assert (seen(game)["stock"][0], seen(game)["discard_top"]) == ("2H", None)


def test_players_peek_in_any_order_at_two_different_cards():
    game = play(ezra("2S 3 4 5", "6 7 8 9", peeks=2), "1: peek 3, 0: peek 0")
    assert [news(game, seat)[0]["card"] for seat in (0, 1)] == ["2S", None]
    assert game.check("peek 3", 1).code == "already_peeked"
    assert play(game, "1: peek 2").check("peek 1", 1).code == "not_your_turn"
    assert to_move(play(game, "0: peek 1")) == ("turn", 0)


def test_a_plain_view_does_not_remember_a_peek():
    game = play(ezra("2S 3", "6 7", peeks=1), "peek 0")
    assert seen(game, 0)["hands"][0][0] == {"slot": 0, "card": None}
    assert hand(game, 0, player=0) == {0: "2S", 1: None}


# Drawing


def test_the_first_turn_is_a_draw():
    game = ezra("2", "3")
    assert legal(game) == ["draw"]
    codes = [game.check(move).code for move in ("take", "call", "skip")]
    assert codes == ["nothing_to_take", "cannot_call", "must_play"]


def test_only_the_drawer_sees_a_drawn_card_but_all_see_a_taken_one():
    game = play(ezra("2", "3", stock="9S"), "draw")
    assert [seen(game, who)["held"]["card"] for who in (0, 1, SPECTATOR)] == ["9S", None, None]
    play(game, "discard, close, take")
    assert seen(game, SPECTATOR)["held"] == {"source": "discard", "card": "9S"}


def test_a_taken_discard_may_be_discarded_again():
    assert legal(play(idle(ezra("2", "3")), "take")) == ["discard", "swap 0"]


def test_an_empty_stock_is_refilled_with_all_discards_but_the_top():
    game = idle(ezra("2", "3"), turns=50)
    top, *others = seen(game)["discards"]
    assert seen(game)["stock_size"] == 0
    assert news_types(play(game, "draw")) == ["reshuffled", "drew"]
    assert seen(game)["discards"] == [top]
    assert sorted([seen(game)["held"]["card"], *seen(game)["stock"]]) == sorted(others)
    assert set(seen(game, 0, recall=True)["stock"]) == {None}


def test_with_nothing_to_reshuffle_a_draw_is_illegal():
    assert drained().check("draw").code == "nothing_to_draw"


def test_with_nothing_to_reshuffle_a_penalty_is_waived():
    game = play(drained(), "take, discard, snap 0")
    assert news_types(game) == ["snapped"]
    assert news(game)[0]["right"] is False


def test_a_reshuffle_of_one_card_can_be_followed():
    game = play(drained(), "take, discard, 3: snap 0, close, draw")
    assert news(game)[0]["count"] == 1
    assert seen(game, SPECTATOR)["held"]["card"] is None
    assert seen(game, SPECTATOR, recall=True)["held"]["card"] == "KS"


# The window


def test_all_but_the_mover_answer_once_in_any_order():
    game = play(idle(ezra("2", "3", "4", "5")), "draw, discard")
    assert game.active_players == (2, 3, 0)
    assert play(game, "0: decline").check("snap 0", 0).code == "not_your_turn"
    assert to_move(play(game, "3: decline, 2: decline")) == ("turn", 2)


def test_a_right_snap_leaves_a_gap_and_opens_no_new_window():
    game = play(ezra("7 2", "7S 3S", stock="7"), "draw, discard, snap 0")
    assert (hand(game, 1), seen(game)["discard_top"]) == ({1: "3S"}, "7S")
    assert to_move(game) == ("turn", 1)


def test_a_king_does_not_go_on_a_ten():
    assert news(play(ezra("2", "K", stock="T"), "draw, discard, snap 0"))[0]["right"] is False


def test_a_wrong_snap_is_legal_shows_the_card_and_costs_an_unseen_one():
    game = play(ezra("2", "KS", stock="7 9S"), "draw, discard, snap 0")
    assert hand(game, 1) == {0: "KS", 1: "9S"}
    assert hand(game, 1, player=0) == hand(game, 1, player=1) == {0: "KS", 1: None}


def test_a_penalty_card_takes_the_lowest_free_slot():
    game = play(ezra("2 2 2", "3 7 4", stock="7 8 9 JS"), "draw, discard, snap 1")
    play(idle(game), "draw, discard, snap 0")
    assert hand(game, 1)[1] == "JS"


def test_a_player_with_no_cards_keeps_taking_turns_but_is_in_no_window():
    game = play(ezra("2", "7", stock="7"), "draw, discard, snap 0")
    assert legal(play(game, "draw")) == ["discard"]
    assert to_move(play(game, "discard, decline, draw, discard")) == ("turn", 1)


# Calling


def test_after_a_call_all_others_have_one_turn_and_the_caller_is_in_the_windows():
    game = play(idle(ezra("2", "3", "4")), "call")
    assert seen(game)["last_lap"] == [2, 0]
    assert game.check("call").code == "cannot_call"
    assert play(game, "draw, discard").active_players == (0, 1)
    assert to_move(idle(play(game, "close"))) == ("decision", 1)
    assert legal(game) == ["continue", "end"]


def test_after_continue_the_caller_has_an_ordinary_turn_with_no_call():
    game = play(called_by_seat_1("2", "3"), "continue")
    assert (*to_move(game), seen(game)["caller"]) == ("turn", 1, None)
    assert game.check("call").code == "cannot_call"
    assert idle(game).check("call", 0)
    assert idle(game).check("call", 1)


def test_a_caller_who_ties_for_lowest_wins_alone():
    assert outcome(play(called_by_seat_1("5", "5"), "end")) == ((5, -5), (1,), "called")


def test_the_lowest_hands_share_a_win_over_a_wrong_caller():
    assert outcome(play(called_by_seat_1("5", "6", "5"), "end"))[:2] == ((5, 11, 5), (0, 2))


def test_all_hands_are_shown_at_the_end():
    game = play(called_by_seat_1("5S", "6S"), "end")
    assert [cards[0]["card"] for cards in seen(game, SPECTATOR)["hands"]] == ["5S", "6S"]
