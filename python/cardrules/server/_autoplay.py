"""What happens at a table with nobody asking: bots move, and the snap window closes."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias

from cardrules.bots import Bot
from cardrules.server._refusal import Refusal
from cardrules.server._table import LiveTable

_RETRY_SECONDS = 1.0
_log = logging.getLogger("cardrules.server")

_Job: TypeAlias = Callable[[LiveTable], Awaitable[None]]


class Autoplay:
    """Runs each table's bots and its timer, apart, so that no bot's thinking holds up a timer."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(os.cpu_count(), "cardrules-bot")
        self._tasks: dict[tuple[str, _Job], asyncio.Task[None]] = {}
        self._jobs: dict[_Job, Callable[[LiveTable], bool]] = {
            self._move_bot: _has_bot_to_move,
            _time_window: _has_timed_window,
        }

    def wake(self, table: LiveTable) -> None:
        """Start whatever the table's position calls for and is not yet running."""
        for job, is_needed in self._jobs.items():
            if (table.id, job) not in self._tasks and is_needed(table):
                self._tasks[table.id, job] = asyncio.create_task(self._repeat(job, table))

    async def close(self) -> None:
        tasks, self._jobs = list(self._tasks.values()), {}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._threads.shutdown(cancel_futures=True)

    async def _repeat(self, job: _Job, table: LiveTable) -> None:
        try:
            while self._jobs[job](table):
                try:
                    await job(table)
                except sqlite3.Error as error:
                    _log.error("A move could not be stored and will be tried again: %s", error)
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            del self._tasks[table.id, job]

    async def _move_bot(self, table: LiveTable) -> None:
        game = table.game.copy()
        seat = next(seat for seat in game.active_players if not table.is_human(seat))
        # Not the deal's seed, or a bot's choices would tell of the cards.
        bot = Bot(table.setup.seats[seat], seed=int(table.setup.bot_seed) ^ table.steps)
        # Thinking comes before the pause, which then hides how long it took.
        loop = asyncio.get_running_loop()
        move = await loop.run_in_executor(self._threads, bot.choose, game, seat)
        while table.game.stamp == game.stamp and time.monotonic() < _bots_due(table):
            await table.wait_for_change(_bots_due(table))
        with suppress(Refusal):  # A person or the timer came first.
            await table.play(seat, str(move), game.stamp)


def _bots_due(table: LiveTable) -> float:
    pause = table.setup.bot_seconds
    if (closes_at := table.window_closes_at) is not None:
        # People get the first half of a window to themselves, and bots never sleep through it.
        half = (closes_at - table.stamped_at) / 2
        pause = half if any(map(table.is_human, table.game.active_players)) else min(pause, half)
    return table.stamped_at + pause


async def _time_window(table: LiveTable) -> None:
    stamp, closes_at = table.game.stamp, table.window_closes_at
    if closes_at is not None and not await table.wait_for_change(closes_at):
        await table.close_window(stamp)


def _has_bot_to_move(table: LiveTable) -> bool:
    return not table.is_full and not all(map(table.is_human, table.game.active_players))


def _has_timed_window(table: LiveTable) -> bool:
    return table.window_closes_at is not None
