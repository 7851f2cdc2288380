"""Judging the moves of a series on what each player knew."""

import math
from typing import Any, NamedTuple

from cardrules import Game, Move, ObservedGame, Series, UsageError, View
from cardrules.bots import RankedMove, rank_moves
from cardrules.cli._screen import progress_bar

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


class Analysis(NamedTuple):
    """The mistakes in the order of play, and how many moves were judged and skipped."""

    mistakes: list[Mistake]
    judged: int
    skipped: int


def analysis_of(series: Series, only: int | None, iterations: int, seed: int) -> Analysis:
    """Judge every move, or `only` one seat's."""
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
    return Analysis(list(filter(None, judged)), len(judged), skipped)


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
