"""Alfred: the published examples, the rulings and the options."""

import pytest

from cardrules import SPECTATOR, Alfred, AlfredRules
from rules.stacked import alfred, legal, news, outcome, play, seen, to_move

SCRAP_PILE = 15


def challenged_with_seven(card, **options):
    """Seat 1 is to answer 7 with that card, on piles of A, 4, 10, 3 and K."""
    return play(alfred("6 4 T 3 K", "A", card, **options), "place 0")


def short_game(*stacks):
    """Every card fits everywhere; piles 0 to 3 hold 6, 4, 2 and 8."""
    return alfred("6 4 2 8" + " _" * 12, *stacks, max_sum=26)


def shed(game, seat, *, down_to):
    """The seat places cards on a pile of no importance, and nobody answers."""
    while seen(game)["stack_sizes"][seat] > down_to:
        game.play(f"place {SCRAP_PILE}" if game.current_player == seat else "pass")
    return game


def at_depth(depth, cards):
    return "_ " * depth + cards


# The published examples


def test_a_3_on_a_6_challenges_9():
    game = play(alfred("6", "3", "_"), "place 0")
    assert (seen(game)["target"], seen(game)["challenger"]) == (9, 0)
    assert to_move(game) == ("answer", 1)


def test_against_7_a_3_matches_on_a_4_or_a_10():
    assert legal(challenged_with_seven("3")) == ["pass", "place 1", "place 2"]


def test_against_7_a_10_on_a_3_does_not_match():
    assert challenged_with_seven("T").check("place 3").code == "not_a_match"


def test_0_cards_against_6_scores_6():
    game = short_game(at_depth(11, "3"), at_depth(11, "5"))
    play(shed(game, 0, down_to=7), "pass, place 0, place 1")
    shed(game, 1, down_to=0)
    while not game.is_over:
        game.play("pass")
    assert seen(game)["stack_sizes"] == [6, 0]
    assert outcome(game) == ((0, 6), (1,), "out")


# The deal


@pytest.mark.parametrize("sizes", [[21, 21], [14, 14, 14], [11, 11, 10, 10]])
def test_all_cards_left_after_the_piles_are_dealt(sizes):
    assert seen(Alfred(AlfredRules(players=len(sizes)), seed=0))["stack_sizes"] == sizes


def test_the_deal_and_the_play_start_on_the_dealers_left_and_skip_empty_seats():
    game = Alfred(AlfredRules(players=4, piles=9), seed=0, dealer=1, seats=[0, 1, 3])
    assert seen(game)["stack_sizes"] == [14, 14, 0, 15]
    assert to_move(game) == ("challenge", 3)


def test_only_the_mover_sees_a_top_card():
    game = alfred("6", "3S", "4S")
    assert [seen(game, who)["top_card"] for who in (0, 1, SPECTATOR)] == ["3S", None, None]


def test_a_passed_card_goes_unseen_under_the_stack():
    game = play(challenged_with_seven("9S"), "pass")
    assert [news(game, seat)[0]["card"] for seat in (0, 1)] == [None, "9S"]
    assert [seen(game, seat, recall=True)["stacks"][1][-1] for seat in (0, 1)] == [None, "9S"]


# Challenges and answers


def test_a_challenge_must_fit_under_20():
    game = alfred("7 8", "K", "_")
    assert legal(game) == ["place 0"]
    assert game.check("place 1").code == "sum_too_high"
    assert game.check("place 2").code == "no_such_pile"


def test_a_match_needs_no_fit():
    game = play(alfred("2 K", "A", "T"), "place 0, place 1")
    assert to_move(game) == ("run", 1)


def test_nobody_may_pass_up_a_possible_challenge():
    assert alfred("6", "3", "_").check("pass").code == "must_play"
    assert play(challenged_with_seven("3 9"), "place 1").check("pass").code == "must_play"


def test_a_match_may_be_overlooked_in_an_answer():
    game = play(challenged_with_seven("3"), "pass")
    assert to_move(game) == ("challenge", 0)
    assert seen(game)["target"] is None


def test_a_match_may_be_overlooked_in_a_run():
    game = play(challenged_with_seven("3 4"), "place 2, place 1")
    assert (seen(game)["target"], seen(game)["challenger"]) == (8, 1)


def test_a_placement_that_matches_is_always_a_match():
    game = play(challenged_with_seven("3 4"), "place 2, place 3")
    assert news(game)[0]["type"] == "matched"
    assert to_move(game) == ("run", 1)


def test_a_run_that_can_place_nothing_lets_the_target_lapse():
    game = play(alfred("4", "3", "4 K", max_sum=10), "place 0, place 0")
    assert legal(game) == ["pass"]
    assert to_move(play(game, "pass")) == ("challenge", 0)
    assert seen(game)["target"] is None


def test_a_challenge_travels_round_the_table():
    game = play(alfred("6", "3", "_", "_", "_"), "place 0")
    for seat in (1, 2, 3):
        assert (*to_move(game), seen(game)["target"]) == ("answer", seat, 9)
        game.play("pass")
    assert to_move(game) == ("challenge", 0)


# The end


def test_a_match_that_empties_a_stack_ends_the_game_at_once():
    game = short_game(at_depth(16, "3 7"), at_depth(16, "5 K"))
    play(shed(game, 0, down_to=2), "pass, place 0, place 1, place 2, place 3")
    assert outcome(game) == ((16, 0), (0,), "out")


def test_a_last_challenge_is_answered_by_a_closing_run():
    game = short_game(at_depth(17, "3"), at_depth(17, "5"))
    play(shed(game, 0, down_to=1), "pass, place 0")
    assert to_move(game) == ("closing", 1)
    assert to_move(play(game, "place 1")) == ("closing", 1)
    assert outcome(play(game, "pass")) == ((17, 0), (0,), "out")


def test_going_out_in_the_closing_run_draws_the_game():
    game = short_game(at_depth(16, "3 7"), at_depth(15, "K 5"))
    play(shed(game, 0, down_to=2), "pass, place 0, place 1")
    play(shed(game, 1, down_to=1), "pass, place 2, place 3")
    assert outcome(game) == ((0, 0), (), "out")


def test_with_more_players_the_winner_scores_the_sum_of_the_differences():
    game = play(shed(short_game("_", "_", "_"), 0, down_to=0), "pass, pass")
    assert outcome(game) == ((24, 0, 0), (0,), "out")


def test_a_round_of_failed_challenges_is_a_stalemate_and_a_tie_is_a_draw():
    game = play(alfred("KS", "Q", "Q", "Q"), "pass, pass")
    assert not game.is_over
    assert outcome(play(game, "pass")) == ((0, 0, 0), (), "stalemate")


def test_a_pass_in_an_answer_is_no_failed_challenge():
    game = play(alfred("2 K", "K Q", "Q Q"), "place 0, pass, pass")
    assert not game.is_over
    assert outcome(play(game, "pass")) == ((1, 0), (0,), "stalemate")


def test_a_placed_card_starts_the_count_of_failed_challenges_again():
    game = play(alfred("T", "K K", "9 K"), "pass, place 0, pass, pass")
    assert to_move(game) == ("challenge", 0)


# Options


def test_max_sum_moves_the_limit():
    assert legal(alfred("4 5", "6", "_", max_sum=10)) == ["place 0"]


def test_without_subtraction_only_sums_match():
    assert legal(challenged_with_seven("3", subtraction=False)) == ["pass", "place 1"]


def test_must_match_leaves_only_matches():
    game = challenged_with_seven("3 4", must_match=True)
    assert [game.check(move).code for move in ("pass", "place 0")] == ["must_match"] * 2
    assert legal(play(game, "place 2")) == ["place 2", "place 3"]


def test_must_match_lets_a_card_that_matches_nowhere_pass():
    assert legal(challenged_with_seven("9", must_match=True)) == ["pass"]
