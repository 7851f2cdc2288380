"""Find the moves of a record that cost most, judged on what each player knew."""

import argparse
from pathlib import Path
from typing import Any

from cardrules import Record, Series, UsageError
from cardrules.cli._arguments import within
from cardrules.cli._mistakes import Mistake, analysis_of
from cardrules.cli._plots import add_plot_flag, check_plot, plot_costs
from cardrules.cli._record_input import add_size_flag, files_in, replay_file
from cardrules.cli._reporting import (
    REFUSED,
    WRONG_CALL,
    Refused,
    add_json_flag,
    describe_os_error,
    print_json,
)
from cardrules.cli._screen import Screen
from cardrules.text import counted, printable, quoted


class _Costs:
    """Each name's mistakes, placed among all the moves that were read."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[tuple[int, float]]] = {}
        self.moves = 0

    def add(self, names: dict[int, str], series: Series, mistakes: list[Mistake]) -> None:
        for name in names.values():
            self.by_name.setdefault(name, [])
        for number, game in enumerate(series.games, 1):
            for m in (m for m in mistakes if m.game == number):
                self.by_name[names[m.player]].append((self.moves + m.ply, m.cost))
            self.moves += game.ply


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a record, a folder to search for .txt and .json files, or - for standard input"
    parser.add_argument("file", metavar="FILE", help=about)
    add_size_flag(parser)
    parser.add_argument("--player", metavar="WHO", help="only this name's or seat's moves")
    parser.add_argument("--top", type=int, default=10, metavar="N", help="list at most so many")
    about = "sampled worlds for each move; more find smaller mistakes (default: 300)"
    parser.add_argument("--iterations", type=int, default=300, metavar="N", help=about)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the sampled worlds")
    add_plot_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    within("--top", args.top, 1, 10**6)
    within("--iterations", args.iterations, 30, 10**8)
    check_plot(args.plot)
    costs, status = _Costs(), 0
    result: object
    if args.file != "-" and Path(args.file).is_dir():
        result, status = _analyze_folder(args, costs)
    else:
        result = _analyze(args, *replay_file(args.file, args.max_bytes), costs)
    if args.json:
        print_json(result)
    if args.plot:
        plot_costs(args.plot, costs.by_name, costs.moves)
    return status


def _analyze_folder(args: argparse.Namespace, costs: _Costs) -> tuple[list[dict[str, Any]], int]:
    """A bad file is reported and passed over, and so is one in which `--player` did not play."""
    files = list(files_in(args.file))
    if not files:
        raise UsageError("there is no .txt or .json file to analyze")
    results, worst = [], 0
    say = (lambda _: None) if args.json else print
    for file in files:
        try:
            record, series = replay_file(file, args.max_bytes)
        except Refused as refused:
            results.append(refused.to_dict())
            worst = max(worst, REFUSED)
            say(f"{refused}\n")
        except OSError as error:
            results.append(
                {"file": file, "ok": False, "code": "unreadable", "message": error.strerror}
            )
            worst = WRONG_CALL
            say(f"{describe_os_error(error)}\n")
        else:
            if args.player is None or _has_player(record, args.player):
                say(printable(f"{file}:"))
                results.append({"file": file} | _analyze(args, record, series, costs))
                say("")
    if not results:
        raise UsageError(f"no record in the folder has the player {quoted(args.player)}")
    return results, worst


def _has_player(record: Record, player: str) -> bool:
    try:
        record.seat_of(player)
    except UsageError:
        return False
    return True


def _analyze(
    args: argparse.Namespace, record: Record, series: Series, costs: _Costs
) -> dict[str, Any]:
    only, screen = (
        None if args.player is None else record.seat_of(args.player),
        Screen(record.players),
    )
    found = analysis_of(series, only, args.iterations, args.seed)
    seats = range(series.rules.players) if only is None else [only]
    costs.add({seat: screen.seat(seat) for seat in seats}, series, found.mistakes)
    worst = sorted(found.mistakes, key=lambda mistake: -mistake.cost)[: args.top]
    if not args.json:
        _report(screen, worst, found.judged, found.skipped)
    listed = [m._asdict() | {"view": m.view.to_dict()} for m in worst]
    return {"ok": True, "moves": found.judged, "skipped": found.skipped, "mistakes": listed}


def _report(screen: Screen, mistakes: list[Mistake], judged: int, skipped: int) -> None:
    if skipped:
        screen.say(f"Skipped {counted(skipped, 'move')}: the notes do not say what was seen.")
    if not mistakes:
        screen.say(f"Of {counted(judged, 'move')}, none cost more than the noise.")
        return
    screen.say(f"The costliest of {counted(judged, 'move')}, in points against the others:\n")
    rows = [
        [
            *(screen.seat(m.player), m.move, m.better, str(m.game), str(m.ply)),
            f"{m.cost:.1f} ±{2 * m.standard_error:.1f}",
        ]
        for m in mistakes
    ]
    screen.draw_grid(["Player", "Played", "Better", "Game", "Ply", "Cost"], rows, left=3)
    for m in mistakes:
        screen.say()
        choice = f"{m.better}, not {m.move}"
        screen.draw_table(
            m.view, f"Game {m.game}, ply {m.ply}, as {screen.seat(m.player)} knew it: {choice}"
        )
