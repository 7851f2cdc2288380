"""Each viewer's live updates, as server-sent events.

A card that a player looks at is sent once: to the streams that their seat has open, or else to
the next one it opens. After that, the seat gets the event as a spectator saw it.
"""

import logging
import sqlite3
import time
from collections.abc import AsyncIterator

import msgspec

from cardrules import SPECTATOR
from cardrules.server import _limits
from cardrules.server._messages import Told, Update
from cardrules.server._refusal import Refusal
from cardrules.server._store import Place
from cardrules.server._table import LiveTable

# Keeps proxies from closing a quiet stream, and finds out that a client has gone.
_HEARTBEAT_SECONDS = 15.0
_log = logging.getLogger("cardrules.server")


class Streams:
    """The open streams. They hold no queue: a slow reader gets several moves in one update."""

    def __init__(self) -> None:
        self._open: list[LiveTable] = []
        self._is_ending = False

    def open(self, table: LiveTable, seat: int | None) -> AsyncIterator[bytes]:
        if not self._has_room(table, seat):
            raise Refusal(429, "too_many_streams", "Too many streams are open; close one first.")
        return self._messages(table, seat)

    def end(self) -> None:
        """End every stream, so that a server can stop without waiting for its clients."""
        self._is_ending = True
        for table in set(self._open):
            table.announce()

    def _has_room(self, table: LiveTable, seat: int | None) -> bool:
        most = _limits.SPECTATORS_PER_TABLE if seat is None else _limits.STREAMS_PER_SEAT
        return len(self._open) < _limits.STREAMS and table.streams[seat] < most

    async def _messages(self, table: LiveTable, seat: int | None) -> AsyncIterator[bytes]:
        if not self._has_room(table, seat):  # Others were opened in the same instant.
            return
        self._open.append(table)
        table.streams[seat] += 1
        reader = _Reader(table, seat)
        try:
            while not self._is_ending:
                changed = table.changed
                yield b"data: %s\n\n" % msgspec.json.encode(await reader.next_update())
                while not (changed.is_set() or reader.is_behind):
                    if not await table.wait_for_change(time.monotonic() + _HEARTBEAT_SECONDS):
                        yield b":\n\n"
        except sqlite3.Error as error:
            _log.error("A stream was ended, since its progress could not be stored: %s", error)
        finally:
            table.streams[seat] -= 1
            self._open.remove(table)


class _Reader:
    """How far one stream has got."""

    def __init__(self, table: LiveTable, seat: int | None) -> None:
        self._table, self._seat = table, seat
        self._place = Place(len(table.series.games) - 1, 0)
        self._shown_before = Place(0, 0) if seat is None else table.shown.get(seat, Place(0, 0))
        self.is_behind = False

    async def next_update(self) -> Update:
        table, games, (number, since) = self._table, self._table.series.games, self._place
        if number + 1 < len(games) and since == games[number].ply:
            number, since = number + 1, 0
        game, viewer = games[number], SPECTATOR if self._seat is None else self._seat
        told, shows_a_card = [], False
        public_events = game.events(SPECTATOR, since=since)
        for own, public in zip(game.events(viewer, since=since), public_events, strict=True):
            event = own if Place(number, own.ply) > self._shown_before else public
            shows_a_card |= event != public
            told.append(Told(event.to_dict(), public.describe(table.setup.names)))
        update = Update(table.summary(), number, since, told, game.view(viewer).to_dict())
        self._place, self.is_behind = Place(number, game.ply), number + 1 < len(games)
        if shows_a_card and self._seat is not None:
            await table.mark_shown(self._seat, self._place)
        return update
