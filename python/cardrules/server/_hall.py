"""All the tables: opening them, and bringing them into memory when they are wanted."""

import asyncio
import logging
import re
import secrets
import time
from collections import OrderedDict
from typing import Any
from weakref import WeakValueDictionary

from cardrules import Rules, RulesError, make_rules
from cardrules.server import _limits, _tokens
from cardrules.server._autoplay import Autoplay
from cardrules.server._messages import NewTable, OpenedTable
from cardrules.server._refusal import Refusal
from cardrules.server._store import Saved, Setup, Store
from cardrules.server._table import LiveTable

_TABLE_ID = re.compile("[0-9a-f]{32}")
_log = logging.getLogger("cardrules.server")


def fresh_seed() -> int:
    return secrets.randbits(128)


class Hall:
    """The referee's tables.

    One stays in memory while a request, a stream, a bot or a timer holds it, or while it is among
    the last few used. So there are never two copies of a table, and idle ones fall away.
    """

    def __init__(self, store: Store, max_tables: int) -> None:
        self.in_memory: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: OrderedDict[str, LiveTable] = OrderedDict()
        self._store = store
        self._max_tables = max_tables
        self._count = 0
        self._autoplay = Autoplay()
        self._loading = asyncio.Lock()
        self._resuming: asyncio.Task[None] | None = None

    async def start(self) -> None:
        table_ids = await self._store.ids()
        self._count = len(table_ids)
        self._resuming = asyncio.create_task(self._resume(table_ids))

    async def close(self) -> None:
        if self._resuming:
            self._resuming.cancel()
        await self._autoplay.close()
        await self._store.close()

    async def open_table(self, request: NewTable) -> OpenedTable:
        tokens = [_tokens.new_token() if each == "human" else None for each in request.seats]
        rules = _checked_rules(request)
        setup = Setup(
            preset=request.rules["game"],
            rules=rules.to_dict(),
            seats=request.seats,
            names=request.names,
            snap_seconds=request.snap_seconds,
            bot_seconds=request.bot_seconds,
            seed=str(fresh_seed()),
            bot_seed=str(fresh_seed()),
            token_hashes=[token and _tokens.hashed(token) for token in tokens],
        )
        table_id = secrets.token_hex(16)
        table = LiveTable(table_id, Saved(setup, (), {}), self._store, self._autoplay.wake)
        await self._reserve_room()
        try:
            await self._store.add_table(table_id, setup)
        except BaseException:
            self._count -= 1
            raise
        self._keep(self._admit(table))
        return OpenedTable(table_id, tokens)

    async def table(self, table_id: str) -> LiveTable:
        table = self.in_memory.get(table_id)
        if table is None and _TABLE_ID.fullmatch(table_id):
            table = await self._load(table_id)
        if table is None:
            raise Refusal(404, "no_such_table", "There is no table with this id.")
        return self._keep(table)

    async def _load(self, table_id: str) -> LiveTable | None:
        async with self._loading:
            if table := self.in_memory.get(table_id):
                return table
            if (saved := await self._store.load(table_id)) is None:
                return None
            wake = self._autoplay.wake
            table = await asyncio.to_thread(LiveTable, table_id, saved, self._store, wake)
            return self._admit(table)

    def _admit(self, table: LiveTable) -> LiveTable:
        self.in_memory[table.id] = table
        self._autoplay.wake(table)
        return table

    def _keep(self, table: LiveTable) -> LiveTable:
        self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _limits.IDLE_TABLES_IN_MEMORY:
            self._recent.popitem(last=False)
        return table

    async def _resume(self, table_ids: list[str]) -> None:
        """Wake the bots and timers that a restart cut off."""
        for table_id in table_ids:
            try:
                await self._load(table_id)
            except Exception as error:
                # Only its kind: the engine's sentence may name a card.
                _log.error("Table %s cannot be restored: %s", table_id, type(error).__name__)

    async def _reserve_room(self) -> None:
        if self._count < self._max_tables:
            self._count += 1
            return
        before = time.time() - _limits.ABANDONED_DAYS * 24 * 3600
        async with self._loading:
            if await self._store.remove_abandoned(before=before, keep=list(self.in_memory)):
                return
        message = f"This server is at its limit of {self._max_tables:,} tables."
        raise Refusal(429, "too_many_tables", message)


def _checked_rules(request: NewTable) -> Rules:
    seats = len(request.seats)
    if "game" not in request.rules:
        raise Refusal(400, "bad_request", "Object missing required field `game` - at `$.rules`")
    options: dict[str, Any] = {"players": seats} | request.rules
    try:
        rules: Rules = make_rules(**options)
    except RulesError as error:
        raise Refusal(422, "bad_rules", str(error)) from None
    if rules.players != seats:
        raise Refusal(422, "bad_rules", f"players is {rules.players}, but seats lists {seats}")
    if request.names is not None and len(request.names) != seats:
        raise Refusal(422, "bad_names", f"names lists {len(request.names)}, but seats {seats}")
    return rules
