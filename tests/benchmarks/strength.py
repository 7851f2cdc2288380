"""Print how each level of bot does against the one below, and how long `hard` thinks."""

import argparse
import math
import statistics
import time
from itertools import pairwise

from cardrules import make_rules, new_game, title_of
from cardrules.bots import LEVELS, Bot, simulate

PRESETS = ("alfred", "ezra", "cambio", "golf", "cabo", "dutch", "crazy_eights")
Z_95 = 1.96


def share(rules, stronger, weaker, deals, seed=1):
    """The stronger level's share of the wins and its 95% margin. A draw is half a win.

    Each deal is played from both seats. The margin treats the two as independent games.
    """
    first = simulate(rules, games=deals, bots=[stronger, weaker], seed=seed)
    second = simulate(rules, games=deals, bots=[weaker, stronger], seed=seed)
    assert first.unfinished == second.unfinished == 0
    games, wins, draws = 2 * deals, first.wins[0] + second.wins[1], first.draws + second.draws
    mean = (wins + draws / 2) / games
    variance = (wins + draws / 4) / games - mean**2
    return mean, Z_95 * math.sqrt(variance / games)


def thinking_times(rules, games):
    """The seconds that each of `hard`'s real choices took."""
    bot, times = Bot("hard", seed=1), []
    for seed in range(games):
        game = new_game(rules, seed=seed)
        while (seat := game.current_player) is not None:
            start = time.perf_counter()
            move = bot.choose(game, seat)
            if len(game.legal_moves(seat)) > 1:
                times.append(time.perf_counter() - start)
            game.play(move, seat)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=PRESETS)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--hard-deals", type=int, default=300)
    args = parser.parse_args()
    pairs = list(pairwise(LEVELS))
    print(
        "| Game |",
        *(f"`{b}` against `{a}` |" for a, b in pairs),
        "`hard`, mean and 99th percentile |",
    )
    print("|---" * (len(pairs) + 2) + "|")
    for preset in args.presets:
        rules, cells = make_rules(preset, players=2), []
        for weaker, stronger in pairs:
            deals = args.hard_deals if stronger == "hard" else args.deals
            cells.append("{:.1%} ± {:.1%}".format(*share(rules, stronger, weaker, deals)))
        times = [1000 * each for each in thinking_times(rules, games=10)]
        slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
        cells.append(f"{statistics.mean(times):.0f} ms, {slow:.0f} ms")
        print(f"| {title_of(rules)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
