"""Time reading and checking observed records beside python-chess, and at ten times the length."""

import argparse
import subprocess
import sys
from random import Random
from time import perf_counter

from benchmarks import peers
from benchmarks.speed import interleaved, print_row, ratio
from cardrules import SPECTATOR, dumps, loads, make_rules, new_game, replay
from cardrules.bots import Bot
from observed.notes import blurred, replayed

GAMES = ("alfred", "ezra", "cambio", "crazy_eights")
# Random snaps would put the whole stock into the hands, and leave nothing to reshuffle.
ENDLESS = make_rules("ezra", penalty_cards=0, snap="none")
LENGTHS = (100, 1000, 10_000, 100_000)
# The growth of a process that holds this many moves, in copies of one record.
MEMORY = """
import sys
from pathlib import Path
from cardrules import loads, replay
def pages(): return int(Path("/proc/self/statm").read_text().split()[1])
text, copies = sys.stdin.read(), int(sys.argv[1])
kept = [replay(loads(text))]
before = pages()
kept += [replay(loads(text)) for _ in range(copies)]
print(4096 * (pages() - before) / copies)
"""


def notes(game, rng):
    """A seat's or a spectator's text, in which each card is as vague as chance makes it."""
    series = replayed(blurred(game, rng.choice([0, SPECTATOR]), rng))
    return dumps(series.game.record(players=["Ann", "Bob", "Cy", "Dee", "Ed"][: len(game.seats)]))


def usual_games(name):
    rules, bot, rng = make_rules(name), Bot("medium", seed=1), Random(1)
    for seed in range(200):
        game = new_game(rules, seed=seed)
        while (seat := game.current_player) is not None:
            game.play(bot.choose(game, seat))
        yield notes(game, rng)


def long_game(plies):
    game, rng = new_game(ENDLESS, seed=1), Random(1)
    while game.ply < plies:
        game.play(rng.choice([move for move in game.legal_moves() if move.kind != "call"]))
    return notes(game, rng), len(game.record().games[0].shuffles)


def checking(texts):
    """Only written moves count: neither `has` lines nor the declines that are filled in."""
    moves = sum(len(loads(text).games[0].moves) for text in texts)

    def run():
        start = perf_counter()
        for text in texts:
            replay(loads(text))
        return moves / (perf_counter() - start)

    return run


def bytes_held(text, copies):
    command = [sys.executable, "-c", MEMORY, str(copies)]
    return float(subprocess.run(command, input=text.encode(), capture_output=True).stdout)


def rate(rates):
    return f"{sorted(rates)[len(rates) // 2] / 1e3:.3g} k/s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    print_row("Game", "Moves", "python-chess", "Speed")
    print("|---" * 4 + "|")
    for name in GAMES:
        run = interleaved(checking([*usual_games(name)]), peers.records(), rounds)
        print_row(name, *map(rate, run), ratio(*run))
    print()
    print_row("Ezra, moves", "Reshuffles", "Moves", "Against a tenth as long", "Bytes a move")
    print("|---" * 5 + "|")
    shorter = None
    for plies in LENGTHS:
        text, reshuffles = long_game(plies)
        copies = LENGTHS[-1] // plies
        timed = checking([text] * copies)
        run = interleaved(timed, shorter or timed, rounds)
        growth, memory = ratio(*run) if shorter else "", bytes_held(text, 3 * copies) / plies
        print_row(f"{plies:,}", f"{reshuffles:,}", rate(run[0]), growth, f"{memory:.0f}")
        shorter = timed


if __name__ == "__main__":
    main()
