"""Adding up simulated games, and the intervals of their means."""

import math
import operator
from collections.abc import Sequence
from typing import TypeAlias

import msgspec

from cardrules.engine._game import Game

Interval: TypeAlias = tuple[float, float]
# A player's wins and their square, and their score and its square, each summed over the deals.
Sums: TypeAlias = tuple[int, ...]

_Z_95 = 1.959963984540054


class Tally(msgspec.Struct, frozen=True):
    """The core's `Tally`. The games of one deal are not independent, so their sum is squared."""

    games: int
    moves: int
    draws: int
    unfinished: int
    scored_deals: int
    by_player: Sequence[Sums]

    @staticmethod
    def empty(players: int) -> "Tally":
        return Tally(0, 0, 0, 0, 0, [(0, 0, 0, 0)] * players)

    @staticmethod
    def of_core(counts: Sequence[int], by_player: Sequence[Sums]) -> "Tally":
        games, moves, draws, unfinished, scored_deals = counts
        return Tally(games, moves, draws, unfinished, scored_deals, by_player)

    @staticmethod
    def of_deal(games: Sequence[Game]) -> "Tally":
        """The games of one deal, in each of which the players sit one seat further on."""
        seats = games[0].rules.players
        results = {shift: result for shift, game in enumerate(games) if (result := game.result)}
        is_scored, by_player = len(results) == len(games), []
        for player in range(seats):
            seated = [(result, (player + shift) % seats) for shift, result in results.items()]
            wins = sum(result.winners == (seat,) for result, seat in seated)
            score = is_scored * sum(result.scores[seat] for result, seat in seated)
            by_player.append((wins, wins * wins, score, score * score))
        moves, unfinished = sum(game.ply for game in games), len(games) - len(results)
        draws = sum(len(result.winners) != 1 for result in results.values())
        return Tally(len(games), moves, draws, unfinished, int(is_scored), by_player)

    def __add__(self, other: "Tally") -> "Tally":
        (*counts, sums), (*more_counts, more_sums) = map(msgspec.structs.astuple, (self, other))
        return Tally.of_core(_added(counts, more_counts), list(map(_added, sums, more_sums)))


def _added(these: Sequence[int], those: Sequence[int]) -> Sums:
    return tuple(map(operator.add, these, those))


def share_interval(wins: int, squares: int, deals: int, shifts: int) -> Interval:
    """Wilson's interval, with the spread between deals in place of the binomial's.

    With one game to a deal, the two are the same.
    """
    z_squared, won = _Z_95 * _Z_95, wins / shifts
    deviations = (deals * squares - wins * wins) / (deals * shifts * shifts)
    centre = (won + z_squared / 2) / (deals + z_squared)
    margin = _Z_95 * math.sqrt(deviations + z_squared / 4) / (deals + z_squared)
    return centre - margin if wins else 0.0, centre + margin if won < deals else 1.0


def mean_interval(total: int, squares: int, deals: int, shifts: int) -> Interval | None:
    """The interval of the mean score of a game."""
    if deals < 2:
        return None
    variance = (deals * squares - total * total) / (deals * (deals - 1))
    mean, margin = total / (deals * shifts), _Z_95 * math.sqrt(variance / deals) / shifts
    return mean - margin, mean + margin
