"""Find the moves of a record that cost most, judged on what each player knew."""

import argparse
import math
from typing import Any, NamedTuple

from cardrules import Game, Move, ObservedGame, UsageError, View
from cardrules.bots import RankedMove, rank_moves
from cardrules.cli._arguments import within
from cardrules.cli._record_input import add_record_argument, replay_file
from cardrules.cli._reporting import add_json_flag, print_json
from cardrules.cli._screen import Screen, progress_bar
from cardrules.text import counted

# The best of many noisy estimates is too high, so a suspect is judged again, on more and other
# worlds. Only a difference of this many standard errors in that second run is reported.
_SUSPECT_ERRORS = 1.0
_PROVEN_ERRORS = 3.0
_SECOND_RUN = 4


class Mistake(NamedTuple):
    """A move, by its game from 1 and the ply that it made, a better one, and what was known."""

    game: int
    ply: int
    player: int
    move: str
    better: str
    cost: float
    standard_error: float
    view: "View[Any]"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_record_argument(parser)
    parser.add_argument("--player", metavar="WHO", help="only this name's or seat's moves")
    parser.add_argument("--top", type=int, default=10, metavar="N", help="list at most so many")
    about = "sampled worlds for each move; more find smaller mistakes (default: 300)"
    parser.add_argument("--iterations", type=int, default=300, metavar="N", help=about)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the sampled worlds")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    top = within("--top", args.top, 1, 10**6)
    iterations, seed = within("--iterations", args.iterations, 30, 10**8), args.seed
    record, series = replay_file(args.file, args.max_bytes)
    only = None if args.player is None else record.seat_of(args.player)
    decisions = [
        (number, game, ply, seat, move)
        for number, game in enumerate(series.games, 1)
        for ply, (seat, move) in enumerate(game.moves)
        if only in (None, seat)
    ]
    judged, skipped = [], 0
    with progress_bar() as bar:
        for number, game, ply, seat, move in bar.track(decisions, description="Analyzing"):
            try:
                judged.append(
                    _judged(number, _faced(game, seat, ply), seat, move, iterations, seed)
                )
            except UsageError:
                skipped += 1
    mistakes = sorted(filter(None, judged), key=lambda mistake: -mistake.cost)[:top]
    if args.json:
        listed = [m._asdict() | {"view": m.view.to_dict()} for m in mistakes]
        print_json({"ok": True, "moves": len(judged), "skipped": skipped, "mistakes": listed})
    else:
        _report(Screen(record.players), mistakes, len(judged), skipped)
    return 0


def _faced(game: Game, seat: int, ply: int) -> Game:
    """The position of a decision. Later notes may tell what the player had seen by then."""
    if not isinstance(game, ObservedGame):
        return game.at(ply)
    seen = game.seen_by(seat, ply=ply)
    noted, whole = (
        each.view(seat, recall=True).to_json() for each in (seen, seen.complete(seed=0))
    )
    if noted.count("null") > whole.count("null") and len(seen.legal_moves(seat)) > 1:
        raise UsageError("the player had seen a card that no note names")
    return seen


def _judged(
    number: int, game: Game, seat: int, move: Move, iterations: int, seed: int
) -> Mistake | None:
    if len(game.legal_moves(seat)) < 2:
        return None
    first = {r.move: r for r in rank_moves(game, seat, iterations=iterations, seed=seed)}
    better = next(iter(first))
    cost, error = _difference(first[better], first[move])
    if cost <= _SUSPECT_ERRORS * error:
        return None
    again = rank_moves(game, seat, iterations=iterations * _SECOND_RUN, seed=seed ^ 1)
    second = {ranked.move: ranked for ranked in again}
    cost, error = _difference(second[better], second[move])
    if cost <= _PROVEN_ERRORS * error:
        return None
    return Mistake(
        number,
        game.ply + 1,
        seat,
        str(move),
        str(better),
        cost,
        error,
        game.view(seat, recall=True),
    )


def _difference(better: RankedMove, played: RankedMove) -> tuple[float, float]:
    error = math.hypot(better.standard_error, played.standard_error)
    return better.expected_score - played.expected_score, error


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
