"""A table in memory: a series, changed only by steps that are already on disk."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import structs

from cardrules import Ezra, EzraPhase, Game, Move, Record, Series, Verdict, make_rules
from cardrules.bots import Level
from cardrules.server import _limits
from cardrules.server._messages import Occupant, Table
from cardrules.server._refusal import Refusal, require_legal
from cardrules.server._store import Place, Saved, Step, Store


def names_or_seats(names: Sequence[str] | None, players: int) -> list[str]:
    return list(names or (f"Seat {seat}" for seat in range(players)))


class LiveTable:
    """A series and who sits at it. Each change is checked, then stored, and only then made."""

    def __init__(
        self, table_id: str, saved: Saved, store: Store, on_change: Callable[["LiveTable"], None]
    ) -> None:
        self.id = table_id
        self.setup = saved.setup
        self.shown = saved.shown
        self.rules = make_rules(**self.setup.rules)
        self.series: Series = Series(self.rules, seed=int(self.setup.seed))
        self.game: Game = self.series.deal()
        self.steps = 0
        self.streams: Counter[int | None] = Counter()
        # Set, and replaced, at every change.
        self.changed = asyncio.Event()
        self._on_change = on_change
        self._store = store
        self._lock = asyncio.Lock()
        self._ready: set[int] = set()
        for step in saved.steps:
            self._apply(step)
        # When the present decision began. Its stamp is public, so no clock follows a hidden card.
        self.stamped_at = time.monotonic()

    @property
    def window_closes_at(self) -> float | None:
        """When the timer ends the snap window, if one is open and the table has a timer."""
        if self.game.phase is not EzraPhase.SNAP or self.setup.snap_seconds is None:
            return None
        return self.stamped_at + self.setup.snap_seconds

    @property
    def is_full(self) -> bool:
        """No rule forces a game to end, so this is what bounds a table's rows on disk."""
        return self.steps >= _limits.STEPS_PER_TABLE

    def is_human(self, seat: int) -> bool:
        return self.setup.seats[seat] == "human"

    def summary(self) -> Table:
        setup, closes_at = self.setup, self.window_closes_at
        return Table(
            id=self.id,
            preset=setup.preset,
            rules=setup.rules,
            seats=setup.seats,
            names=names_or_seats(setup.names, len(setup.seats)),
            snap_seconds=setup.snap_seconds,
            bot_seconds=setup.bot_seconds,
            scoreboard=self.series.to_dict(),
            waiting_for=self._waiting_for(),
            snap_seconds_left=closes_at and round(max(0.0, closes_at - time.monotonic()), 3),
        )

    def finished_record(self) -> Record:
        """The finished games. Their decks and reshuffles replay them, so no seed is given out."""
        record = self.series.record(players=self.setup.names)
        games = record.games if self.game.is_over else record.games[:-1]
        if not games:
            raise Refusal(409, "no_finished_game", "No game at this table is finished yet.")
        unseeded = tuple(structs.replace(game, seed=None) for game in games)
        return Record(rules=record.rules, players=record.players, games=unseeded)

    async def wait_for_change(self, until: float) -> bool:
        """Wait until the table changes, or until that time. Say whether it changed."""
        changed = self.changed
        with suppress(TimeoutError):
            async with asyncio.timeout(until - time.monotonic()):
                await changed.wait()
        return changed.is_set()

    async def play(self, seat: int, move: str, stamp: str) -> Verdict:
        async with self._lock:
            verdict = require_legal(self.game.check(move, seat, stamp=stamp))
            self._require_room()
            await self._take(Step("move", seat, str(Move.parse(move))))
            return verdict

    async def close_window(self, stamp: str) -> None:
        async with self._lock:
            if self.window_closes_at is not None and self.game.stamp == stamp:
                await self._take(Step("close_window"))

    async def ask_for_deal(self, seat: int | None, stamp: str) -> None:
        """Deal the next game, once every person still in the series has asked for it."""
        async with self._lock:
            self._require_between_games(stamp)
            self._require_room()
            if seat in self._waiting_for():
                await self._take(Step("ready", seat))
            if not self._waiting_for():
                await self._take(Step("deal"))

    async def withdraw(self, seat: int, stamp: str) -> None:
        async with self._lock:
            self._require_between_games(stamp)
            if seat not in self.series.seats:
                raise Refusal(409, "not_in_series", "You are already out of this series.")
            await self._take(Step("withdraw", seat))
            if self._ready and not self._waiting_for() and not self.series.is_over:
                await self._take(Step("deal"))

    async def set_level(self, level: Level) -> None:
        async with self._lock:
            seats: list[Occupant] = [o if o == "human" else level for o in self.setup.seats]
            setup = structs.replace(self.setup, seats=seats)
            await self._store.set_setup(self.id, setup)
            self.setup = setup
            self.announce()

    async def mark_shown(self, seat: int, place: Place) -> None:
        """Note that a seat's cards up to here are being sent, never to be sent again."""
        async with self._lock:
            if place > self.shown.get(seat, Place(0, 0)):
                await self._store.set_shown(self.id, seat, place)
                self.shown[seat] = place

    def announce(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()
        self._on_change(self)

    def _waiting_for(self) -> list[int]:
        if not self.game.is_over or self.series.is_over:
            return []
        return [s for s in self.series.seats if self.is_human(s) and s not in self._ready]

    def _require_between_games(self, stamp: str) -> None:
        if self.series.is_over:
            raise Refusal(409, "series_over", "The series is over.")
        if stamp != self.game.stamp:
            raise Refusal(409, "stale_move", "The table has moved on since you chose that.")
        if not self.game.is_over:
            raise Refusal(409, "game_unfinished", "The game is not over yet.")

    def _require_room(self) -> None:
        if self.is_full:
            message = f"This table has had its {_limits.STEPS_PER_TABLE:,} moves; open a new one."
            raise Refusal(409, "too_many_moves", message)

    async def _take(self, step: Step) -> None:
        await self._store.add_step(self.id, self.steps, step)
        stamp = self.game.stamp
        self._apply(step)
        if self.game.stamp != stamp:
            self.stamped_at = time.monotonic()
        self.announce()

    def _apply(self, step: Step) -> None:
        match step:
            case ("move", int(seat), str(move)):
                self.game.play(move, seat)
            case ("close_window", _, _) if isinstance(self.game, Ezra):
                self.game.close_window()
            case ("ready", int(seat), _):
                self._ready.add(seat)
            case ("withdraw", int(seat), _):
                self.series.withdraw(seat)
                self._ready.discard(seat)
            case ("deal", _, _):
                self.game = self.series.deal()
                self._ready.clear()
            case _:
                raise ValueError(f"step {self.steps} of table {self.id} is not understood")
        self.steps += 1
