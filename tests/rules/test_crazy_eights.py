"""Crazy Eights agrees move for move with OpenSpiel's, and scores as its own page says."""

from random import Random

import pyspiel
import pytest

from cardrules import REFEREE, Card, CrazyEights, Move, Suit, make_rules
from rules.stacked import crazy_eights, legal, outcome, play, to_move

THEIR_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
THEIR_MOVES = [f"play {card}" for card in THEIR_CARDS] + ["draw", "pass"]
THEIR_MOVES += [f"name {suit}" for suit in "CDHS"]


def their_hands(state):
    """An observation opens with two numbers for each card: for having none of it, and one."""
    tensors = map(state.observation_tensor, range(state.num_players()))
    return [{card for n, card in enumerate(THEIR_CARDS) if tensor[2 * n + 1]} for tensor in tensors]


def dealt_alike(game):
    """Their cards come by chance as they are needed, so they are given ours."""
    rules = game.rules
    parameters = {
        "players": rules.players,
        "max_draw_cards": rules.max_draws,
        "use_special_cards": rules.special_cards,
        "reshuffle": rules.reshuffle,
        "max_turns": rules.max_turns,
    }
    state = pyspiel.load_game("crazy_eights", parameters).new_initial_state()
    state.apply_action(state.legal_actions()[game.dealer])
    for card in game.record().games[0].deck:
        if state.is_chance_node():
            state.apply_action(THEIR_CARDS.index(str(card)))
    return state


def test_in_lockstep_with_openspiel():
    rng, met = Random(8), set()
    for seed in range(300):
        rules = make_rules(
            "crazy_eights",
            players=rng.randint(2, 5),
            max_draws=rng.choice([1, 2, 5, 52]),
            special_cards=rng.random() < 0.7,
            reshuffle=rng.random() < 0.5,
            max_turns=rng.choice([10, 40, 100]),
        )
        game = CrazyEights(rules, seed=seed, dealer=rng.randrange(rules.players))
        state, greed = dealt_alike(game), rng.choice([0, 0.3, 0.8])
        while not game.is_over:
            assert state.current_player() == game.current_player
            assert sorted(THEIR_MOVES[a] for a in state.legal_actions()) == sorted(legal(game))
            move = legal(game)[0] if rng.random() < greed else rng.choice(legal(game))
            game.play(move)
            state.apply_action(THEIR_MOVES.index(move))
            for event in game.events(REFEREE, since=game.ply - 1):
                met.add(getattr(event, "effect", None) or event.type)
                if event.type == "drew":
                    state.apply_action(THEIR_CARDS.index(str(event.card)))
            assert their_hands(state) == [set(map(str, hand)) for hand in game.view(REFEREE).hands]
        assert state.is_terminal()
        met.add(game.result.reason)
    assert met >= {"skip", "reverse", "draw_two", "reshuffled", "out", "stalemate", "turn_limit"}


def test_an_eight_at_the_deal_goes_under_the_stock():
    game = crazy_eights("2C", "3C", turned="8H 8S 5D")
    view = game.view(0, recall=True)
    assert (str(view.discard_top), view.suit, view.stock_size) == ("5D", Suit.DIAMONDS, 37)
    assert [card and str(card) for card in view.stock[-3:]] == [None, "8H", "8S"]


def test_the_player_of_an_eight_names_the_suit():
    game = play(crazy_eights("8C", "3H", turned="5D"), "play 8C")
    assert to_move(game) == ("naming", 0)
    assert legal(game) == ["name C", "name D", "name H", "name S"]
    assert "play 3H" in legal(play(game, "name ♥"))


def test_each_player_scores_their_own_cards():
    hands = "5C 8C KD AD 7D 2D TD", "8H 8S JH QH AH 9H 3H"
    game = play(crazy_eights(*hands, turned="5S", max_turns=1), "play 5C")
    assert outcome(game) == ((80, 133), (0,), "turn_limit")


def test_a_move_s_argument_is_a_card_or_a_suit():
    assert Move.parse("PLAY 10♥").args == (Card.parse("TH"),)
    assert Move.parse("name spades").args == (Suit.SPADES,)
    assert Move("play", [Card.parse("7H")]) == Move("play", ["7h"]) == Move.parse("play 7H")


@pytest.mark.parametrize("move", ["play 7", "play", "name 1", "name 7H", "play H", "place 0"])
def test_what_is_no_move(move):
    assert CrazyEights().check(move).code == "malformed_move"
