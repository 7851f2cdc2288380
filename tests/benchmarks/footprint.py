"""Memory, import time, and whether a long game slows down."""

import multiprocessing
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.workloads import game_at
from cardrules import new_game

# Going back replays from a checkpoint, so a fair sample spans the distance between two.
WINDOW = 128


def resident_bytes():
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith("VmRSS"))


def grow_games(rules, count):
    model = game_at(rules, 100)
    seed, moves = model.record().games[0].seed, model.moves
    before, games = resident_bytes(), []
    for _ in range(count):
        games.append(game := new_game(rules, seed=seed))
        for seat, move in moves:
            game.play(move, seat)
    return (resident_bytes() - before) / count


def bytes_per_game(rules, count=100_000):
    """The growth of a fresh process for each live game, played move by move to ply 100."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(grow_games, (rules, count))


def import_rate(module):
    """A timed run that gives imports a second, each in a fresh interpreter."""
    program = (
        f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    )
    # Both sides get cached bytecode, as they do after `pip install`.
    cache = TemporaryDirectory()

    def run():
        command = [sys.executable, "-E", "-X", f"pycache_prefix={cache.name}", "-c", program]
        times = [float(subprocess.check_output(command)) for _ in range(3)]
        return 1 / statistics.median(times)

    return run


def member_rate(game, ply, member):
    """A timed run of one member, at each of the plies from `ply` on."""
    moves = game.moves[ply : ply + WINDOW]
    positions = [game.at(ply + step) for step in range(WINDOW)]
    read = {
        "view": lambda each: each.view(0),
        "stamp": lambda each: each.stamp,
        "events(since=…)": lambda each: each.events(0, since=each.ply - 1),
    }.get(member)
    walker = game.at(ply)

    def walk():
        start = perf_counter()
        for seat, move in moves:
            walker.play(move, seat)
        turn = perf_counter()
        for _ in moves:
            walker.undo()
        return turn - start if member == "play" else perf_counter() - turn

    def look():
        start = perf_counter()
        for each in positions:
            read(each)
        return perf_counter() - start

    return lambda: 100 * WINDOW / sum((look if read else walk)() for _ in range(100))
