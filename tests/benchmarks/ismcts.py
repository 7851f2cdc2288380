"""Play `hard` against OpenSpiel's IS-MCTS, which gets at least as much time for each move."""

import argparse
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from benchmarks.strength import PRESETS, Z_95
from cardrules.bots import Bot
from cardrules.envs import Encoding
from cardrules.envs.openspiel import register


def play(preset, simulations, seed, hard_seat):
    """`hard`'s share of the win, and the seconds that each side's real choices took."""
    register()
    game, rng = pyspiel.load_game(f"cardrules_{preset}(players=2)"), np.random.RandomState(seed)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.randint(256))
    # Rewards are points, so exploration is weighed on the scale of a usual margin.
    rival = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, rng), 10.0, simulations, random_state=rng
    )
    rival.set_resampler(lambda each, player: each.resample_from_infostate(player, rng.rand))
    hard, encoding, times = Bot("hard", seed=seed), Encoding(state.game.rules), ([], [])
    while not state.is_terminal():
        is_rival, start = state.current_player() != hard_seat, process_time()
        action = (
            rival.step(state) if is_rival else encoding.action(hard.choose(state.game, hard_seat))
        )
        if len(state.legal_actions()) > 1:
            times[is_rival].append(process_time() - start)
        state.apply_action(action)
    winners = state.game.result.winners
    return (float(hard_seat in winners) if len(winners) == 1 else 0.5), *times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=PRESETS)
    parser.add_argument("--deals", type=int, default=50)
    parser.add_argument("--simulations", type=int, default=80)
    args = parser.parse_args()
    print("| Game | `hard` wins | `hard`, a move | IS-MCTS, a move |\n|---|---|---|---|")
    for preset in args.presets:
        games = product([preset], [args.simulations], range(args.deals), (0, 1))
        with ProcessPoolExecutor() as pool:
            shares, *times = zip(*pool.map(play, *zip(*games, strict=True)), strict=True)
        ours, theirs = (1000 * statistics.mean(t for game in side for t in game) for side in times)
        assert theirs >= ours, "give IS-MCTS more simulations"
        margin = Z_95 * statistics.stdev(shares) / math.sqrt(len(shares))
        wins = f"{statistics.mean(shares):.0%} ± {margin:.0%}"
        print(f"| {preset.title()} | {wins} | {ours:.0f} ms | {theirs:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
