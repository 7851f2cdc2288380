"""Games played to a total."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any, Generic, Self, cast

from cardrules import _pickles
from cardrules._native import Standings, game_seed
from cardrules.engine._data import Data
from cardrules.engine._errors import UsageError
from cardrules.engine._game import Deck, Game, GameT, RulesOf
from cardrules.engine._numbers import integer, seed_or_fresh
from cardrules.engine._record import NO_LABELS, Labels, Record, relabelled
from cardrules.engine._rules import checked_rules, compiled
from cardrules.engine._text import shown

if TYPE_CHECKING:
    from cardrules.games import Rules


class Scoreboard(Data, frozen=True):
    """What everyone may know of a series. `scores` has a row for each finished game."""

    game: str
    games: int
    scores: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    seats: tuple[int, ...]
    eliminated: tuple[int, ...]
    is_over: bool
    winners: tuple[int, ...]


class Series(Generic[GameT]):
    """Games played to a total. The totals follow the games: nothing is reported back.

    Args:
        rules: The options of every game.
        seed: From 0 to 2**128 - 1. It fixes every deal.
        dealer: The first dealer's seat; by default the last in play.
        seats: The seats in play; by default all.
    """

    def __init__(
        self,
        rules: RulesOf[GameT],
        *,
        seed: int | None = None,
        dealer: int | None = None,
        seats: Iterable[int] | None = None,
    ) -> None:
        self._rules = cast("Rules", checked_rules(rules))
        self._game_class = rules._game_class()
        self._seed = seed_or_fresh(seed)
        self._labels = NO_LABELS
        self._lock = RLock()
        self._opening = self._settled = Standings(compiled(self._rules), dealer, seats)
        self._games: list[GameT] = []
        # Who withdrew, by the number of games dealt before.
        self._withdrawn: dict[int, list[int]] = {}
        # The latest game, until it is sealed and counted in `_settled`.
        self._open: GameT | None = None

    @property
    def rules(self) -> "Rules":
        """The options in force."""
        return self._rules

    @property
    def game(self) -> GameT | Any:  # `Any` spares callers a check for `None` after every deal.
        """The latest game; `None` before the first deal."""
        return self._games[-1] if self._games else None

    @property
    def games(self) -> tuple[GameT, ...]:
        """Every game dealt."""
        return tuple(self._games)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished games."""
        return self._standings().totals

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats still in."""
        return self._standings().seats

    @property
    def eliminated(self) -> tuple[int, ...]:
        """The seats that were put out or withdrew."""
        return self._standings().eliminated

    @property
    def is_over(self) -> bool:
        """Whether no more games are dealt."""
        return self._standings().is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won the series; nobody until it is over."""
        return self._standings().winners

    def deal(self, *, deck: Deck | None = None) -> GameT:
        """Start the next game and return it. The earlier ones can no longer be undone.

        Raises `UsageError` while a game is unfinished and once the series is over.
        """
        return self._deal(deck=deck)

    def withdraw(self, seat: int) -> None:
        """Take out a player who leaves between games. The last game can no longer be undone."""
        with self._between_games("withdraw") as standings:
            leaver = integer(seat)
            if leaver is None or leaver not in standings.seats:
                still_in = list(standings.seats)
                raise UsageError(
                    f"seat must be one of those still in, {still_in}, not {shown(seat)}"
                )
            self._settled, self._open = standings.without(leaver), None
            self._withdrawn.setdefault(len(self._games), []).append(leaver)

    def record(
        self, *, players: Sequence[str] | None = None, tags: Mapping[str, str] | None = None
    ) -> Record:
        """Return the series so far. It holds every card, and the seed of the deals to come.

        The arguments are those of `Game.record`.
        """
        names, tags = relabelled(self._labels, players, tags, self._rules.players)
        with self._lock:
            usual = Standings(compiled(self._rules), None, None)
            if not self._games and _seating(self._settled) != _seating(usual):
                raise UsageError("a record keeps the dealer and seats with its first game: deal it")
            games = tuple(
                game._as_recorded(first=dealt == 1, withdrawn=self._withdrawn.get(dealt, ()))
                for dealt, game in enumerate(self._games, 1)
            )
        return Record(rules=self._rules, players=names, tags=tags, seed=self._seed, games=games)

    def to_dict(self) -> dict[str, Any]:
        """Return the public scoreboard, ready for `json.dumps`."""
        with self._lock:
            standings, results = self._standings(), [game.result for game in self._games]
        return Scoreboard(
            game=self._rules.game,
            games=len(results),
            scores=tuple(result.scores for result in results if result),
            totals=standings.totals,
            seats=standings.seats,
            eliminated=standings.eliminated,
            is_over=standings.is_over,
            winners=standings.winners,
        ).to_dict()

    def _standings(self) -> Standings:
        with self._lock:
            return self._settled if self._open is None else self._settled.after(self._open)

    @contextmanager
    def _between_games(self, action: str) -> Iterator[Standings]:
        """Seal the latest game, and open it again if the block fails."""
        with self._lock:
            latest = self._open
            if latest is not None and not latest._seal(True):
                raise UsageError(f"cannot {action} while game {len(self._games)} is unfinished")
            try:
                standings = self._standings()
                if standings.is_over:
                    raise UsageError(f"cannot {action}: the series is over")
                yield standings
            except BaseException:
                if latest is not None:
                    latest._seal(False)
                raise

    def _deal(
        self,
        *,
        deck: Deck | None,
        seed: int | None = None,
        dealer: int | None = None,
        shuffles: Sequence[Deck] = (),
    ) -> GameT:
        with self._between_games("deal") as standings:
            number = len(self._games)
            game = self._game_class.__new__(self._game_class)
            game._start(
                self._rules,
                seed=game_seed(self._seed, number) if seed is None else seed,
                deck=deck,
                dealer=standings.next_dealer if dealer is None else dealer,
                seats=standings.seats,
                shuffles=shuffles,
                number=number,
                labels=self._labels,
            )
            self._settled, self._open = standings, game
            self._games.append(game)
            return game

    def _steps(self) -> list[Game | int]:
        """The games and the seats that withdrew, in order."""
        with self._lock:
            steps: list[Game | int] = [*self._withdrawn.get(0, ())]
            for dealt, game in enumerate(self._games, 1):
                steps += [game, *self._withdrawn.get(dealt, ())]
            return steps

    def _restore(self, labels: Labels, steps: Iterable[Game | int]) -> None:
        self._labels = labels
        for step in steps:
            if isinstance(step, int):
                self.withdraw(step)
                continue
            with self._between_games("deal") as standings:
                self._settled, self._open = standings, cast(GameT, step)
                self._games.append(self._open)

    def __repr__(self) -> str:
        state = f"games={len(self._games)} totals={self.totals} is_over={self.is_over}"
        return f"<{type(self).__name__} of {self._game_class.__name__} {state}>"

    def __copy__(self) -> Self:
        import copy

        # A copy that shared its games would not be a series of its own.
        return copy.deepcopy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        dealer, seats = _seating(self._opening)
        setup = {"seed": self._seed, "dealer": dealer, "seats": seats}
        names, tags = self._labels
        arguments = (type(self), self._rules, setup, (names, dict(tags)), self._steps())
        own = vars(Series(self._rules, seed=0))
        added = {name: value for name, value in vars(self).items() if name not in own}
        added.pop("__orig_class__", None)
        return _pickles.series_1, arguments, added or None


def _seating(standings: Standings) -> tuple[int, tuple[int, ...]]:
    return standings.next_dealer, standings.seats
