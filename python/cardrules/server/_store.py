"""Reading and writing tables, away from the event loop."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardrules.server._database import Database

_REMOVE_ABANDONED = """
    DELETE FROM snapshots WHERE id = (
        SELECT id FROM snapshots WHERE used_at < ? AND id NOT IN (SELECT value FROM json_each(?))
        ORDER BY used_at LIMIT 1
    )
"""

_Result = TypeVar("_Result")
_Write: TypeAlias = tuple[str, tuple[object, ...], asyncio.Future[None]]


class Listing(NamedTuple):
    """What the server knows of a table and `Table` does not. It never changes."""

    id: str
    preset: str
    token_hashes: list[str | None]


class Store:
    """The database, on a thread of its own. A write has reached the disk when it returns."""

    def __init__(self, database: Database) -> None:
        self._database, self._db = database, database.connect()
        self.count_at_start: int = self._db.execute("SELECT count(*) FROM snapshots").fetchone()[0]
        self._thread = ThreadPoolExecutor(1, "cardrules-store")
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])
        self._thread.shutdown()
        self._database.close()

    def keep_the_file_whole(self) -> None:
        """From now on leave nothing in the write-ahead log, as the process may end unannounced."""
        statements = "PRAGMA wal_autocheckpoint = 1; PRAGMA wal_checkpoint(TRUNCATE)"
        self._thread.submit(self._db.executescript, statements).exception()

    async def ids_with_work(self) -> list[str]:
        """The tables at which a bot or a clock is due, the last used first."""
        rows = await self._rows("SELECT id FROM snapshots WHERE has_work ORDER BY used_at DESC")
        return [table_id for (table_id,) in rows]

    async def load(self, table_id: str) -> tuple[Listing, str] | None:
        query = "SELECT preset, token_hashes, snapshot FROM snapshots WHERE id = ?"
        for preset, token_hashes, snapshot in await self._rows(query, table_id):
            return Listing(table_id, preset, json.loads(token_hashes)), snapshot
        return None

    async def add(self, listing: Listing, snapshot: str, *, has_work: bool) -> None:
        row = (listing.id, listing.preset, json.dumps(listing.token_hashes), time.time())
        statement = "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)"
        await self._write(statement, *row, has_work, snapshot)

    async def save(self, table_id: str, snapshot: str, *, has_work: bool) -> None:
        statement = "UPDATE snapshots SET used_at = ?, has_work = ?, snapshot = ? WHERE id = ?"
        await self._write(statement, time.time(), has_work, snapshot, table_id)

    async def remove(self, table_id: str) -> None:
        await self._write("DELETE FROM snapshots WHERE id = ?", table_id)

    async def remove_abandoned(self, *, before: float, keep: Sequence[str]) -> bool:
        """Remove the table unused for longest, if it was last used `before`. Say if one went."""

        def remove() -> bool:
            with self._db:
                return self._db.execute(_REMOVE_ABANDONED, (before, json.dumps(keep))).rowcount > 0

        return await self._run(remove)

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def _run(self, work: Callable[..., _Result], *arguments: object) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def _write(self, statement: str, *values: object) -> None:
        written = asyncio.get_running_loop().create_future()
        self._waiting.append((statement, values, written))
        self._writer = self._writer or asyncio.create_task(self._write_waiting())
        await written

    async def _write_waiting(self) -> None:
        # Writes that arrive during one commit share the next, and so share its wait for the disk.
        while self._waiting:
            batch, self._waiting = self._waiting, []
            failure = None
            try:
                await self._run(self._commit, batch)
            except sqlite3.Error as error:
                failure = error
            for *_, written in batch:
                if written.cancelled():
                    continue
                if failure:
                    written.set_exception(failure)
                else:
                    written.set_result(None)
        self._writer = None

    def _commit(self, batch: list[_Write]) -> None:
        with self._db:
            for statement, values, _ in batch:
                self._db.execute(statement, values)
