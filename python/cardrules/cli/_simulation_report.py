"""What `simulate` found, as a table, as JSON and as a plot."""

import argparse
from string import ascii_uppercase

from cardrules import Rules
from cardrules.bots import Simulation
from cardrules.cli._plots import plot_simulations
from cardrules.cli._reporting import print_json
from cardrules.cli._screen import Screen
from cardrules.text import counted, printable

_SIDE_BY_SIDE = 2


def report(
    args: argparse.Namespace,
    rule_sets: list[Rules],
    results: list[Simulation],
    names: list[str],
    seed: int,
) -> None:
    letters = [f"{letter}: " for letter in ascii_uppercase] if len(results) > 1 else [""]
    titles = [f"{letter}{rules!r}" for letter, rules in zip(letters, rule_sets, strict=False)]
    bots = [
        printable(f"{'Bot' if args.rotate else 'Seat'} {seat}, {names[seat % len(names)]}")
        for seat in range(max(rules.players for rules in rule_sets))
    ]
    if args.json:
        shared = {"bots": names, "seed": str(seed), "rotate": args.rotate}
        first, *others = (
            {"rules": rules.to_dict(), **shared, **result.to_dict()}
            for rules, result in zip(rule_sets, results, strict=True)
        )
        print_json(first | {"compared": others[0] if others else None, "comparisons": others})
    else:
        screen = Screen()
        for title in titles:
            screen.say(title, "bold")
        seating = "Each bot has every seat of each deal" if args.rotate else "Seat 0 moves first"
        screen.say(
            f"{counted(results[0].games, 'game')}, seed {seed}. {seating}. Intervals are 95%."
        )
        for start in range(0, len(results), _SIDE_BY_SIDE):
            screen.say()
            _draw(
                screen,
                dict(zip(letters[start:], results[start:][:_SIDE_BY_SIDE], strict=False)),
                bots,
            )
    if args.plot:
        plot_simulations(args.plot, dict(zip(titles, results, strict=True)), bots)


def _draw(screen: Screen, lettered: dict[str, Simulation], bots: list[str]) -> None:
    results = lettered.values()
    rows = [
        [bot, *(cell for result in results for cell in _bot_cells(result, place))]
        for place, bot in enumerate(bots)
    ]
    rows.append(["Draws", *(c for r in results for c in (f"{r.draws / r.games:.1%}", ""))])
    rows.append(["Moves a game", *(c for r in results for c in (f"{r.moves / r.games:.1f}", ""))])
    if any(result.unfinished for result in results):
        rows.append(["Unfinished", *(c for r in results for c in (f"{r.unfinished:,}", ""))])
    screen.draw_grid(
        ["", *(letter + h for letter in lettered for h in ("Wins", "Mean score"))], rows
    )


def _bot_cells(result: Simulation, place: int) -> tuple[str, str]:
    if place >= len(result.wins):
        return "", ""
    low, high = result.win_intervals[place]
    wins = f"{result.wins[place] / result.games:.1%} ({low * 100:.1f}-{high * 100:.1f})"
    mean, interval = result.mean_scores[place], result.score_intervals[place]
    return wins, f"{mean:.2f}" + (f" ±{interval[1] - mean:.2f}" if interval else "")
