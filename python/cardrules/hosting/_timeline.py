"""A series as one line, on which each move and each deal adds one to a cursor."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardrules.engine._game import Game
from cardrules.engine._viewers import Observer
from cardrules.games import Event

_MOVES_AT_ONCE = 2000


class Timeline:
    """The games so far, of which only the last may still be played."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = list(games)
        self.dealt_at = list(accumulate((game.ply + 1 for game in games[:-1]), initial=0))

    @property
    def cursor(self) -> int:
        return self.dealt_at[-1] + self.games[-1].ply

    def add(self, game: Game) -> None:
        self.dealt_at.append(self.cursor + 1)
        self.games.append(game)

    def place(self, cursor: int) -> tuple[int, int]:
        """The number of a cursor's game, and its ply."""
        number = bisect_right(self.dealt_at, cursor) - 1
        return number, cursor - self.dealt_at[number]

    def events(self, viewer: int | Observer, since: int, last_game: int) -> Iterator[Event]:
        for number in range(self.place(since)[0], last_game + 1):
            game = self.games[number]
            # A stretch at a time, so that a long game does not keep the GIL from other threads.
            for start in range(max(0, since - self.dealt_at[number]), game.ply, _MOVES_AT_ONCE):
                end = start + _MOVES_AT_ONCE
                yield from (game.at(end) if end < game.ply else game).events(viewer, since=start)
