"""The values that many views share are made once, whatever a process has done before."""

from itertools import combinations
from random import Random

from cardrules import make_rules, new_game


def test_many_games_with_rare_hands_leave_room_for_the_usual_ones():
    rng = Random(1)
    for rules in (make_rules("crazy_eights", players=2), make_rules("alfred", piles=16)):
        for seed in range(3000):
            game = new_game(rules, seed=seed)
            while moves := game.legal_moves():
                game.play(rng.choice(moves))
    shared = 0
    for slots in combinations(range(6), 3):
        game = new_game(make_rules("ezra", hand_size=6, peeks=6), seed=1)
        for slot in slots:
            game.play(f"peek {slot}", 0)
        shared += game.legal_moves(0) is game.legal_moves(0)
    # Of the twenty, a few may collide with others.
    assert shared >= 15
