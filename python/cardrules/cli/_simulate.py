"""Play many games among bots, and report wins and scores by seat."""

import argparse
import secrets
from pathlib import Path

from cardrules import PRESETS, Rules
from cardrules.bots import Simulation, simulate
from cardrules.cli._reporting import add_json_flag, print_json
from cardrules.cli._rule_files import rules_from_file
from cardrules.cli._rule_flags import (
    add_rule_arguments,
    chosen_rules,
    flagged_options,
    with_setting,
)
from cardrules.cli._screen import Screen, progress_bar
from cardrules.text import counted

_GAMES = 10_000
_GAMES_WITH_HARD = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rule_arguments(parser)
    about = f"how many (default: {_GAMES:,}, or {_GAMES_WITH_HARD} with a hard bot)"
    parser.add_argument("--games", type=int, metavar="N", help=about)
    about = "random (default), easy, medium or hard; or one for each seat, with commas between"
    parser.add_argument("--bots", default="random", metavar="LEVELS", help=about)
    parser.add_argument(
        "--compare",
        action="append",
        metavar="CHANGE",
        help="also play the rules with this OPTION=VALUE, TOML file or preset; may be repeated",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same result")
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    levels = args.bots.lower().replace(",", " ").split()
    rules = chosen_rules(args)
    if len(levels) > 1 and "players" not in flagged_options(args) and args.rules is None:
        rules = rules.replace(players=len(levels))
    rule_sets = [rules, *([_changed(rules, args.compare)] if args.compare else [])]
    usual_games = _GAMES_WITH_HARD if "hard" in levels else _GAMES
    games = usual_games if args.games is None else args.games
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    results = [_simulated(each, games, levels, seed, args.threads) for each in rule_sets]
    if args.json:
        first, *others = (
            {"rules": each.to_dict(), "bots": levels, "seed": str(seed), **result.to_dict()}
            for each, result in zip(rule_sets, results, strict=True)
        )
        print_json(first | {"compared": others[0] if others else None})
    else:
        _report(rule_sets, results, levels, seed)
    return 0


def _changed(rules: Rules, changes: list[str]) -> Rules:
    for change in changes:
        if change.lower() in PRESETS:
            rules = PRESETS[change.lower()].replace(players=rules.players)
        elif "=" in change and not Path(change).is_file():
            rules = with_setting(rules, change)
        else:
            rules = rules_from_file(change, None, base=rules)
    return rules


def _simulated(
    rules: Rules, games: int, levels: list[str], seed: int, threads: int | None
) -> Simulation:
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        return simulate(
            rules,
            games=games,
            bots=levels[0] if len(levels) == 1 else levels,
            seed=seed,
            threads=threads,
            progress=lambda played: bar.update(task, completed=played),
        )


def _report(
    rule_sets: list[Rules], results: list[Simulation], levels: list[str], seed: int
) -> None:
    screen = Screen()
    labels = ["A: ", "B: "] if len(results) > 1 else [""]
    for label, rules in zip(labels, rule_sets, strict=True):
        screen.say(f"{label}{rules!r}", "bold")
    games = counted(results[0].games, "game")
    screen.say(f"{games}, seed {seed}. Seat 0 moves first. Intervals are 95%.\n")
    rows = [
        [f"Seat {seat}, {levels[seat % len(levels)]}"]
        + [cell for result in results for cell in _seat_cells(result, seat)]
        for seat in range(max(rules.players for rules in rule_sets))
    ]
    rows.append(["Draws", *(c for r in results for c in (f"{r.draws / r.games:.1%}", ""))])
    rows.append(["Moves a game", *(c for r in results for c in (f"{r.moves / r.games:.1f}", ""))])
    if any(result.unfinished for result in results):
        rows.append(["Unfinished", *(c for r in results for c in (f"{r.unfinished:,}", ""))])
    screen.draw_grid(["", *(label + h for label in labels for h in ("Wins", "Mean score"))], rows)


def _seat_cells(result: Simulation, seat: int) -> tuple[str, str]:
    if seat >= len(result.wins):
        return "", ""
    low, high = result.win_intervals[seat]
    wins = f"{result.wins[seat] / result.games:.1%} ({low * 100:.1f}-{high * 100:.1f})"
    mean, interval = result.mean_scores[seat], result.score_intervals[seat]
    return wins, f"{mean:.2f}" + (f" ±{interval[1] - mean:.2f}" if interval else "")
