"""Print the speed of both games beside their peers. Needs a release build and an idle machine."""

import argparse
import statistics
from functools import partial

from benchmarks import footprint, peers, workloads
from cardrules import make_rules

GAMES = {"Alfred": make_rules("alfred"), "Ezra": make_rules("ezra")}

# Name: the work, our side, the peer's name and its side, and the target for each game.
COMPARISONS = {
    "loop": ("Python loop, moves", workloads.python_loop, "OpenSpiel", peers.python_loop, "2×"),
    "native": (
        "Whole games on one thread, moves",
        workloads.native_games,
        "OpenSpiel `evaluate_bots`",
        peers.native_games,
        "10×, 8×",
    ),
    "copy": ("`copy()` at ply 30", workloads.copy, "OpenSpiel `clone`", peers.copy, "3×"),
    "fork": (
        "`copy()` and a move on the copy",
        workloads.fork,
        "OpenSpiel `clone` and a move",
        peers.fork,
        "",
    ),
    "records": (
        "Text to checked replay, moves",
        workloads.records,
        "python-chess",
        peers.records,
        "10×",
    ),
    "view": ("`view(seat)`", workloads.view, "OpenSpiel `observation_string`", peers.view, "0.5×"),
    "batch": ("`Batch`, steps", workloads.batch, "RLCard `uno`", peers.batch, "100×"),
}
# The same, where the peer also takes the rules.
OWN_COMPARISONS = {
    "twins": (
        "Python loop, moves",
        workloads.python_loop,
        "Our plain Python twins",
        workloads.twin_loop,
        "",
    ),
    "threads": (
        "Whole games on two threads, moves",
        partial(workloads.native_games, threads=2),
        "One thread",
        workloads.native_games,
        "1.8×",
    ),
}
PARTS = [*COMPARISONS, *OWN_COMPARISONS, "import", "memory", "length"]


def interleaved(ours, theirs, rounds):
    """Our rates and the peer's, taken in turns after a round to warm up."""
    return list(zip(*[(ours(), theirs()) for _ in range(rounds + 1)][1:], strict=True))


def rate(rates):
    median = statistics.median(rates)
    return f"{median / 1e6:.3g} M/s" if median >= 1e6 else f"{median / 1e3:.3g} k/s"


def ratio(ours, theirs):
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    digits = 0 if min(ratios) >= 30 else 1 if min(ratios) >= 3 else 2
    median, low, high = (f"{f(ratios):.{digits}f}" for f in (statistics.median, min, max))
    return f"**{median}×** ({low}–{high})"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_comparisons(parts, rounds):
    print_row("Work", "Peer", *GAMES, "Target")
    print("|---" * 5 + "|")
    for name, (work, ours, peer, theirs, target) in (COMPARISONS | OWN_COMPARISONS).items():
        if name not in parts:
            continue
        is_own = name in OWN_COMPARISONS
        runs = [
            interleaved(ours(rules), theirs(rules) if is_own else theirs(), rounds)
            for rules in GAMES.values()
        ]
        peer_rates = (
            " and ".join(rate(run[1]) for run in runs) if is_own else rate(runs[0][1] + runs[1][1])
        )
        cells = [f"{rate(run[0])}, {ratio(*run)}" for run in runs]
        print_row(work, f"{peer}, {peer_rates}", *cells, target)


def print_footprint(parts, rounds):
    if "import" in parts:
        run = interleaved(*map(footprint.import_rate, ("cardrules", "chess")), rounds)
        ours, theirs = (1000 / statistics.median(rates) for rates in run)
        print(f"\nImport: cardrules {ours:.1f} ms, chess {theirs:.1f} ms; {ratio(*run)} as fast.")
    if "memory" in parts:
        # Alfred for two is over before ply 100.
        tables = {name: rules.replace(players=4) for name, rules in GAMES.items()}
        sizes = (f"{name} {footprint.bytes_per_game(r):,.0f} bytes" for name, r in tables.items())
        print(f"\nA live game at ply 100: {', '.join(sizes)}.")
    if "length" in parts:
        # Only Ezra can last so long. With no penalties its hands stay the size that they were.
        rules = make_rules("ezra", penalty_cards=0, snap="none")
        game = workloads.game_at(rules, 10_000 + footprint.WINDOW)
        print("\n| Ezra | Ply 100 | Ply 10,000 | Speed at 10,000 |\n|---|---|---|---|")
        for member in ("play", "undo", "view", "stamp", "events(since=…)"):
            late, early = interleaved(
                *(footprint.member_rate(game, ply, member) for ply in (10_000, 100)), rounds
            )
            print_row(f"`{member}`", rate(early), rate(late), ratio(late, early))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    print_comparisons(args.parts, args.rounds)
    print_footprint(args.parts, args.rounds)


if __name__ == "__main__":
    main()
