"""Threads that share a game get only the documented errors, and leave a game that replays."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from cardrules import REFEREE, IllegalMove, Series, UsageError, make_rules, new_game, replay
from cardrules.bots import Bot


@pytest.fixture(autouse=True)
def frequent_switches():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def together(work, threads=4):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads)))


@pytest.mark.parametrize("preset", ["alfred", "ezra", "cambio", "crazy_eights"])
def test_threads_that_do_everything_to_one_series(preset):
    series = Series(make_rules(preset, players=4, max_games=None), seed=1)
    series.deal()

    def meddle(seat):
        rng, bot, played = Random(seat), Bot("medium"), 0
        for _ in range(1500):
            game = series.game
            with suppress(IllegalMove, UsageError):
                mover = game.current_player
                game.play(bot.choose(game, mover), mover)
                played += 1
            with suppress(IllegalMove, UsageError):
                rng.choice(
                    [
                        game.undo,
                        series.deal,
                        series.to_dict,
                        lambda game=game: game.sample(seat).view(seat, recall=True),
                        lambda game=game: game.events(REFEREE),
                        lambda game=game: replay(game.record()),
                        lambda game=game: pickle.loads(pickle.dumps(game)),
                    ]
                )()
        return played

    assert sum(together(meddle)) > 0
    assert replay(series.record()).to_dict() == series.to_dict()


def test_of_threads_that_send_the_same_click_one_gets_through():
    games = [new_game(make_rules("alfred"), seed=seed) for seed in range(500)]
    clicks = [(game, game.legal_moves()[0], game.stamp) for game in games]

    def click(_):
        for game, move, stamp in clicks:
            with suppress(IllegalMove):
                game.play(move, 0, stamp=stamp)

    together(click)
    assert {game.ply for game in games} == {1}
