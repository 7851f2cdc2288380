"""Many whole games among bots."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from cardrules._native import play_games
from cardrules.bots._bot import Level, checked_level
from cardrules.engine._data import Data
from cardrules.engine._errors import UsageError
from cardrules.engine._numbers import seed_or_fresh, within
from cardrules.engine._rules import BaseRules, checked_rules, compiled
from cardrules.text import quoted

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Interval: TypeAlias = tuple[float, float]
# Games, moves, draws and unfinished games; then by seat, wins, scores and squared scores.
_Tally: TypeAlias = tuple[int, int, int, int, list[int], list[int], list[int]]
_Progress: TypeAlias = Callable[[int], object]

_Z_95 = 1.959963984540054
_MOST_GAMES = 10**12
_MOST_THREADS = 1024
# An executor's tasks cannot be interrupted, so each is at most a few seconds of work.
_LARGEST_TASK: dict[Level, int] = {"random": 500_000, "easy": 20_000, "medium": 20_000, "hard": 4}
_TASKS_WANTED = 64
_TASKS_IN_FLIGHT = 1024


class Simulation(Data, frozen=True):
    """What a set of games came to. Each tuple has one entry for each seat.

    Attributes:
        games: Games played: the wins, the draws and the unfinished together.
        moves: Moves played in all of them.
        wins: Games that the seat won alone.
        win_intervals: The 95% Wilson interval of `wins / games`.
        mean_scores: The mean score over the finished games, or 0 if there is none.
        score_intervals: The 95% interval of that mean; `None` with fewer than two such games.
        draws: Games with no winner, or with a shared win.
        unfinished: Games cut off after 20,000 moves.
    """

    games: int
    moves: int
    wins: tuple[int, ...]
    win_intervals: tuple[Interval, ...]
    mean_scores: tuple[float, ...]
    score_intervals: tuple[Interval | None, ...]
    draws: int
    unfinished: int


def simulate(
    rules: BaseRules,
    *,
    games: int,
    bots: str | Sequence[str] = "random",
    seed: int | None = None,
    threads: int | None = None,
    executor: "Executor | None" = None,
    progress: _Progress | None = None,
) -> Simulation:
    """Play whole games among bots. The result is the same for any `threads` or `executor`.

    Args:
        rules: The options. The last seat deals every game, so seat 0 moves first.
        games: How many games to play.
        bots: A level, or one for each seat.
        seed: It fixes the deals, which are the same whatever the bots.
        threads: By default one for each core, or one in each of an executor's tasks.
        executor: Where to run the games, such as `client.get_executor()` of Dask.
        progress: Called now and then, on this thread, with the number of games played.
    """
    levels = _levels(bots, checked_rules(rules).players)
    games, seed = within("games", games, 1, _MOST_GAMES), seed_or_fresh(seed)
    threads = None if threads is None else within("threads", threads, 1, _MOST_THREADS)
    if executor is None:
        tallies: Iterable[_Tally] = [_play(rules, levels, seed, (0, games), threads, progress)]
    else:
        tallies = _play_on(executor, rules, levels, seed, games, threads or 1)
    zeros = [0] * len(levels)
    total: _Tally = (0, 0, 0, 0, zeros, zeros, zeros)
    for tally in tallies:
        total = _added(total, tally)
        if progress:
            progress(total[0])
    return _summary(total)


def _levels(bots: object, players: int) -> list[Level]:
    if isinstance(bots, str):
        return [checked_level(bots)] * players
    if not isinstance(bots, Sequence) or len(bots) != players:
        raise UsageError(f"bots must be a level, or {players}, one a seat, not {quoted(bots)}")
    return [checked_level(level) for level in bots]


def _play(
    rules: BaseRules,
    levels: list[Level],
    seed: int,
    games: tuple[int, int],
    threads: int | None,
    progress: _Progress | None = None,
) -> _Tally:
    return play_games(compiled(rules), levels, seed, games, threads, progress)


def _play_on(
    executor: "Executor", rules: BaseRules, levels: list[Level], seed: int, games: int, threads: int
) -> Iterator[_Tally]:
    size = min(-(-games // _TASKS_WANTED), *(_LARGEST_TASK[level] for level in levels))
    waiting: deque[Future[_Tally]] = deque()
    try:
        for start in range(0, games, size):
            span = (start, min(start + size, games))
            waiting.append(executor.submit(_play, rules, levels, seed, span, threads))
            if len(waiting) == _TASKS_IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for task in waiting:
            task.cancel()


def _added(a: _Tally, b: _Tally) -> _Tally:
    wins, scores, squares = (
        list(map(int.__add__, x, y)) for x, y in zip(a[4:], b[4:], strict=True)
    )
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], wins, scores, squares


def _summary(tally: _Tally) -> Simulation:
    games, moves, draws, unfinished, wins, scores, squares = tally
    finished = games - unfinished
    return Simulation(
        games=games,
        moves=moves,
        wins=tuple(wins),
        win_intervals=tuple(_wilson_interval(won, games) for won in wins),
        mean_scores=tuple(total / max(finished, 1) for total in scores),
        score_intervals=tuple(
            _mean_interval(total, square, finished)
            for total, square in zip(scores, squares, strict=True)
        ),
        draws=draws,
        unfinished=unfinished,
    )


def _wilson_interval(successes: int, trials: int) -> Interval:
    z_squared = _Z_95 * _Z_95
    centre = (successes + z_squared / 2) / (trials + z_squared)
    spread = math.sqrt(successes * (trials - successes) / trials + z_squared / 4)
    margin = _Z_95 * spread / (trials + z_squared)
    return centre - margin if successes else 0.0, centre + margin if successes < trials else 1.0


def _mean_interval(total: int, squares: int, count: int) -> Interval | None:
    if count < 2:
        return None
    variance = (count * squares - total * total) / (count * (count - 1))
    margin = _Z_95 * math.sqrt(variance / count)
    return total / count - margin, total / count + margin
