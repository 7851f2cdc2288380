"""Play many games among bots or your own agents, and report their wins and scores."""

import argparse
import secrets
import sys
from contextlib import redirect_stdout
from typing import Any

from cardrules import PRESETS, Rules, UsageError, dump_lines
from cardrules.bots import Agent, Simulation, name_of, self_play, simulate
from cardrules.cli._comparing import compared_rules
from cardrules.cli._players import PLAYERS_HELP, players_named
from cardrules.cli._plots import add_plot_flag, check_plot
from cardrules.cli._reporting import add_json_flag, print_json
from cardrules.cli._rule_flags import add_rule_arguments, chosen_rules, flagged_options
from cardrules.cli._screen import progress_bar
from cardrules.cli._simulation_report import report
from cardrules.text import counted, joined, printable

_GAMES = 10_000
_GAMES_WITH_AGENTS = 1000
_GAMES_WITH_HARD = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rule_arguments(parser)
    usual = f"{_GAMES:,}; {_GAMES_WITH_AGENTS:,} with an agent, {_GAMES_WITH_HARD} with hard"
    parser.add_argument("--games", type=int, metavar="N", help=f"how many (default: {usual})")
    about = f"{PLAYERS_HELP}; or one for each seat, with commas between (default: random)"
    parser.add_argument("--bots", default="random", metavar="BOTS", help=about)
    about = "play each deal again until every bot has had every seat, and report by bot"
    parser.add_argument("--rotate", action="store_true", help=about)
    about = (
        "also play the rules with this OPTION=VALUE, TOML file or preset; changes of different"
        " options go together, and each value of one option is played"
    )
    parser.add_argument("--compare", action="append", default=[], metavar="CHANGE", help=about)
    add_plot_flag(parser)
    about = "write the games as JSON Lines instead of a report; - is standard output"
    parser.add_argument("--records", metavar="FILE", help=about)
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same result")
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.records is not None and (args.compare or args.plot):
        raise UsageError(
            "--records writes the games of one rule set: leave out --compare and --plot"
        )
    check_plot(args.plot)
    output = sys.stdout
    # What an agent prints must not end up in a result.
    with redirect_stdout(sys.stderr):
        bots = players_named(args.bots)
        rule_sets, study = _rule_sets(args, len(bots)), _study(args, bots)
        if args.records is None:
            results = [_simulated(rules, study, args.threads) for rules in rule_sets]
        else:
            file = output.buffer if args.records == "-" else args.records
            written = _written(rule_sets[0], study, file)
    if args.records is None:
        report(args, rule_sets, results, list(map(name_of, bots)), study["seed"])
    elif args.records != "-" and args.json:
        print_json({"file": args.records, "games": written, "seed": str(study["seed"])})
    elif args.records != "-":
        print(printable(f"Wrote {counted(written, 'game')}, seed {study['seed']}, to {file}."))
    return 0


def _rule_sets(args: argparse.Namespace, bots: int) -> list[Rules]:
    rules = chosen_rules(args)
    if bots > 1 and "players" not in flagged_options(args) and args.rules is None:
        rules = rules.replace(players=bots)
    rule_sets = [rules, *compared_rules(rules, args.compare)]
    for each in rule_sets:
        if bots not in (1, each.players):
            raise UsageError(f"--bots names {bots} for {each.players} seats: name one, or one each")
    if idle := _series_options(args, rule_sets):
        cause = "simulate plays single games, not series"
        print(f"cardrules: {cause}, so nothing comes of {joined(idle, 'or')}", file=sys.stderr)
    return rule_sets


def _series_options(args: argparse.Namespace, rule_sets: list[Rules]) -> list[str]:
    """The options of a series that were flagged, or that differ from those of the presets named."""
    named = {*flagged_options(args), *(c.partition("=")[0].replace("-", "_") for c in args.compare)}
    bases = [PRESETS[name] for name in (args.game, *args.compare) if name in PRESETS]
    found = []
    for rules in rule_sets:
        usual = [base for base in bases if base.game == rules.game] or [PRESETS[rules.game]]
        for name, option in rules.options().items():
            is_usual = any(getattr(base, name) == getattr(rules, name) for base in usual)
            if option.of_series and (name in named or not is_usual):
                found.append(name)
    return list(dict.fromkeys(found))


def _study(args: argparse.Namespace, bots: list[str | Agent]) -> dict[str, Any]:
    """The arguments that `simulate` and `self_play` share."""
    levels = [bot for bot in bots if isinstance(bot, str)]
    usual = _GAMES if len(levels) == len(bots) else _GAMES_WITH_AGENTS
    usual = _GAMES_WITH_HARD if "hard" in levels else usual
    return {
        "games": usual if args.games is None else args.games,
        "bots": bots[0] if len(bots) == 1 else bots,
        "seed": secrets.randbelow(10**9) if args.seed is None else args.seed,
        "rotate": args.rotate,
    }


def _simulated(rules: Rules, study: dict[str, Any], threads: int | None) -> Simulation:
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=study["games"])
        return simulate(
            rules, threads=threads, progress=lambda n: bar.update(task, completed=n), **study
        )


def _written(rules: Rules, study: dict[str, Any], file: Any) -> int:
    records, shifts = self_play(rules, **study), rules.players if study["rotate"] else 1
    games: int = -(-study["games"] // shifts) * shifts
    with progress_bar() as bar:
        dump_lines(bar.track(records, total=games, description="Playing"), file)
    return games
