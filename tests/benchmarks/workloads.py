"""Our side of each comparison, through the public API. Each function returns one timed run."""

from itertools import count
from random import Random
from time import perf_counter

import numpy as np

from cardrules import dumps, loads, new_game, replay
from cardrules.bots import Bot, simulate
from cardrules.envs import Batch
from reference.series import new_twin


def game_at(rules, ply, seed=0):
    """A random game that is still going at this ply. Nobody calls, or few would last."""
    rng = Random(seed)
    while True:
        game = new_game(rules, seed=rng.getrandbits(64))
        while game.ply < ply and not game.is_over:
            moves = game.legal_moves()
            game.play(rng.choice(moves[1:] if moves[0].kind == "call" else moves))
        if not game.is_over:
            return game


def python_loop(rules, by_game=False):
    dealt, choice = [new_game(rules, seed=seed) for seed in range(3000)], Random(2).choice

    def run():
        games = [game.copy() for game in dealt]
        start = perf_counter()
        for game in games:
            while not game.is_over:
                game.play(choice(game.legal_moves()))
        seconds = perf_counter() - start
        return (len(games) if by_game else sum(game.ply for game in games)) / seconds

    return run


def twin_loop(rules):
    choice = Random(2).choice

    def run():
        twins = [new_twin(rules.to_dict(), seed=seed) for seed in range(30)]
        start = perf_counter()
        for twin in twins:
            while not twin.is_over:
                seat = twin.current_player
                twin.play(choice(twin.legal_moves(seat)), seat)
        seconds = perf_counter() - start
        return sum(twin.ply for twin in twins) / seconds

    return run


def native_games(rules, threads=1, by_game=False):
    """Each move is drawn from the legal ones, so none is verified, and no history is kept."""
    seeds = count()

    def run():
        start = perf_counter()
        moves = simulate(rules, games=200_000, seed=next(seeds), threads=threads).moves
        return (200_000 if by_game else moves) / (perf_counter() - start)

    return run


def copy(rules):
    game = game_at(rules, 30)

    def run():
        start = perf_counter()
        for _ in range(500_000):
            game.copy()
        return 500_000 / (perf_counter() - start)

    return run


def fork(rules):
    """A copy shares its history until it moves, so this is the whole price of one."""
    game = game_at(rules, 30)
    move = game.legal_moves()[-1]

    def run():
        start = perf_counter()
        for _ in range(300_000):
            game.copy().play(move)
        return 300_000 / (perf_counter() - start)

    return run


def view(rules):
    game = game_at(rules, 30)

    def run():
        start = perf_counter()
        for _ in range(150_000):
            game.view(0)
        return 150_000 / (perf_counter() - start)

    return run


def view_as_json(rules):
    game = game_at(rules, 30)

    def run():
        start = perf_counter()
        for _ in range(60_000):
            game.view(0).to_json()
        return 60_000 / (perf_counter() - start)

    return run


def records(rules):
    """Games among `medium` bots. Only written moves count, not the declines that are filled in."""
    bot, texts, moves = Bot("medium", seed=1), [], 0
    for seed in range(1000):
        game = new_game(rules, seed=seed)
        while (seat := game.current_player) is not None:
            game.play(bot.choose(game, seat))
        record = game.record(players=["Ann", "Bob", "Cy", "Dee"][: rules.players])
        texts.append(dumps(record))
        moves += len(record.games[0].moves)

    def run():
        start = perf_counter()
        for text in texts:
            replay(loads(text))
        return moves / (perf_counter() - start)

    return run


def batch(rules, size=2048, steps=150, **settings):
    """The random actions are chosen beforehand: choosing is the learner's work."""
    games, rng, script = Batch(rules, size, seed=1, **settings), np.random.default_rng(1), []
    masks = games.observe().masks
    for _ in range(steps):
        script.append((masks * (1 + rng.random(masks.shape, np.float32))).argmax(axis=1))
        masks = games.step(script[-1]).masks

    def run():
        games.reset(seed=1)
        start = perf_counter()
        for actions in script:
            games.step(actions)
        return size * steps / (perf_counter() - start)

    return run
