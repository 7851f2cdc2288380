"""How a series of each game goes on, and how it ends."""

import pytest

from cardrules import AlfredRules, EzraRules, Series, UsageError
from reference.game import clockwise_after
from rules.stacked import alfred_deck, ezra_deck, play

# Hands of one card, and games of one turn, so that a game scores the cards as dealt.
ONE_TURN = {"hand_size": 1, "peeks": 0, "snap": "none", "max_turns": 1}
VALUES = {"K": 70, "J": 69}


def ezra_series(players, **options):
    return Series(EzraRules(players=players, values=VALUES, **ONE_TURN, **options), seed=0)


def deal_and_score(series, cards):
    """Play a game in which the seats still in hold these cards, in seat order."""
    by_seat = dict(zip(series.seats, cards.split(), strict=True))
    order = series.seats
    if series.games:
        dealer = clockwise_after(series.game.dealer, series.seats)[0]
        order = clockwise_after(dealer, series.seats)
    play(series.deal(deck=ezra_deck([by_seat[seat] for seat in order])), "draw, discard")
    return series


def alfred_series(**options):
    return Series(AlfredRules(piles=2, **options), seed=0)


def starter_wins_one_point(series):
    """One card is placed, and then nothing fits."""
    play(series.deal(deck=alfred_deck("2 K", ["K Q", "Q Q"])), "place 0, pass, pass, pass")
    return series


def test_a_total_of_70_is_out_and_69_is_not():
    series = deal_and_score(ezra_series(3), "K J 2")
    assert (series.totals, series.eliminated, series.seats) == ((70, 69, 2), (0,), (1, 2))
    assert (series.is_over, series.winners) == (False, ())


def test_the_deal_passes_to_the_next_seat_still_in_and_a_seat_that_is_out_scores_0():
    series = deal_and_score(deal_and_score(ezra_series(3), "K 3 2"), "4 5")
    assert [game.dealer for game in series.games] == [2, 1]
    assert series.game.result.scores == (0, 4, 5)


def test_the_last_player_left_wins():
    series = deal_and_score(deal_and_score(ezra_series(3), "K J 2"), "2 3")
    assert (series.is_over, series.winners) == (True, (2,))


def test_if_all_go_out_together_the_lowest_of_the_last_game_s_players_wins():
    series = deal_and_score(deal_and_score(ezra_series(3), "K J J"), "3 2")
    assert (series.totals, series.seats, series.winners) == ((70, 72, 71), (), (2,))


def test_elimination_score():
    assert deal_and_score(ezra_series(3, elimination_score=5), "4 5 3").eliminated == (1,)


def test_stop_at_first_out():
    series = deal_and_score(ezra_series(3, stop_at_first_out=True), "K 2 3")
    assert (series.is_over, series.winners) == (True, (1,))


def test_max_games_ends_a_series_and_equal_totals_share():
    series = deal_and_score(ezra_series(3, max_games=2), "2 3 9")
    assert not series.is_over
    assert deal_and_score(series, "3 2 9").winners == (0, 1)


def test_a_player_who_withdraws_is_out_and_cannot_win():
    series = deal_and_score(ezra_series(3, stop_at_first_out=True), "2 3 4")
    series.withdraw(0)
    assert (series.eliminated, series.is_over) == ((0,), False)
    series.withdraw(1)
    assert (series.is_over, series.winners) == (True, (2,))
    with pytest.raises(UsageError):
        series.withdraw(2)


@pytest.mark.parametrize("go_on", [Series.deal, lambda series: series.withdraw(0)])
def test_a_new_deal_or_a_withdrawal_seals_the_game_before_it(go_on):
    series = deal_and_score(ezra_series(3), "2 3 4")
    game = series.game
    go_on(series)
    with pytest.raises(UsageError):
        game.undo()


def test_in_alfred_the_deal_passes_after_every_game_until_a_total_reaches_the_target():
    series = alfred_series(target_score=2)
    for totals in (1, 0), (1, 1), (2, 1):
        assert not series.is_over
        assert starter_wins_one_point(series).totals == totals
    assert [game.dealer for game in series.games] == [1, 0, 1]
    assert (series.is_over, series.winners) == (True, (0,))


def test_in_alfred_max_games_ends_a_series_and_equal_totals_share():
    series = starter_wins_one_point(starter_wins_one_point(alfred_series(max_games=2)))
    assert (series.is_over, series.winners) == (True, (0, 1))
