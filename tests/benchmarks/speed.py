"""Print the speed of the games beside their peers. Needs a release build and an idle machine."""

import argparse
import statistics
from functools import partial

from benchmarks import footprint, peers, workloads
from cardrules import make_rules

# OpenSpiel has this very game, with the same options.
SAME_GAME = make_rules("crazy_eights", players=2)
GAMES = {"Crazy Eights": SAME_GAME, "Alfred": make_rules("alfred"), "Ezra": make_rules("ezra")}

# Name: the work, our side, and the peer's name and its side.
COMPARISONS = {
    "loop": ("Python loop, moves", workloads.python_loop, "OpenSpiel", peers.python_loop),
    "native": (
        "Whole random games, moves",
        workloads.native_games,
        "`evaluate_bots`",
        peers.native_games,
    ),
    "copy": ("`copy()`", workloads.copy, "`clone`", peers.copy),
    "fork": ("`copy()` and a move", workloads.fork, "`clone` and a move", peers.fork),
    "view": ("`view(seat)`", workloads.view, "`observation_string`", peers.view),
    "json": ("`view(seat).to_json()`", workloads.view_as_json, "`observation_string`", peers.view),
    "records": ("Text to checked replay, moves", workloads.records, "python-chess", peers.records),
    "batch": ("`Batch`, steps", workloads.batch, "RLCard", peers.batch),
}
# The same, where the peer also takes the rules.
OWN_COMPARISONS = {
    "twins": (
        "Python loop, moves",
        workloads.python_loop,
        "The tests' plain Python rules",
        workloads.twin_loop,
    ),
    "threads": (
        "Whole games on two threads",
        partial(workloads.native_games, threads=2),
        "One thread",
        workloads.native_games,
    ),
    "batches": (
        "`Batch` of 16,384 on two threads",
        partial(workloads.batch, size=16_384, steps=40, threads=2),
        "One thread",
        partial(workloads.batch, size=16_384, steps=40),
    ),
}
PARTS = ["same", *COMPARISONS, *OWN_COMPARISONS, "import", "memory", "length"]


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


def print_same_game(rounds):
    """By the game, since OpenSpiel's count of moves has chance moves that we lack."""
    print_row("Crazy Eights, games", "cardrules", "OpenSpiel", "Speed")
    print("|---" * 4 + "|")
    for work, ours, _, theirs in (COMPARISONS["loop"], COMPARISONS["native"]):
        run = interleaved(ours(SAME_GAME, by_game=True), theirs(by_game=True), rounds)
        print_row(work.removesuffix(", moves"), *map(rate, run), ratio(*run))
    print()


def print_comparisons(parts, rounds):
    print_row("Work", "Peer", *GAMES)
    print("|---" * 5 + "|")
    for name, (work, ours, peer, theirs) in (COMPARISONS | OWN_COMPARISONS).items():
        if name not in parts:
            continue
        is_own = name in OWN_COMPARISONS
        runs = [
            interleaved(ours(rules), theirs(rules) if is_own else theirs(), rounds)
            for rules in GAMES.values()
        ]
        peer_rate = "" if is_own else f", {rate([each for run in runs for each in run[1]])}"
        cells = [f"{rate(run[0])}, {ratio(*run)}" for run in runs]
        print_row(work, peer + peer_rate, *cells)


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
    if "same" in args.parts:
        print_same_game(args.rounds)
    print_comparisons(args.parts, args.rounds)
    print_footprint(args.parts, args.rounds)


if __name__ == "__main__":
    main()
