"""Tables on disk, in SQLite: how each was set up, and every step since.

The engine keeps a seed's deals and the text of moves from release to release, so these rows
are all that it takes to play a table back to where it stood.
"""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import msgspec

from cardrules import UsageError
from cardrules.server._messages import Occupant

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"CRul")
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        setup TEXT NOT NULL,
        opened_at REAL NOT NULL
    );
    CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        seat INTEGER,
        move TEXT,
        taken_at REAL NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE shown (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        game INTEGER NOT NULL,
        ply INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {SCHEMA_VERSION};
    COMMIT;
"""
_REMOVE_ABANDONED = """
    DELETE FROM tables WHERE id = (
        SELECT id FROM (
            SELECT id, coalesce(
                (SELECT taken_at FROM steps WHERE table_id = id ORDER BY number DESC LIMIT 1),
                opened_at
            ) AS used_at FROM tables
        ) WHERE used_at < ? AND id NOT IN (SELECT value FROM json_each(?))
        ORDER BY used_at LIMIT 1
    )
"""

_Result = TypeVar("_Result")
_Write: TypeAlias = tuple[str, tuple[object, ...], asyncio.Future[None]]


class Setup(msgspec.Struct, frozen=True):
    """How a table was opened. Seeds are decimal, and tokens are their SHA-256 in hexadecimal."""

    preset: str
    rules: dict[str, Any]
    seats: list[Occupant]
    names: list[str] | None
    snap_seconds: float | None
    bot_seconds: float
    seed: str
    bot_seed: str
    token_hashes: list[str | None]


class Step(NamedTuple):
    """One change to a table."""

    kind: Literal["move", "close_window", "ready", "deal", "withdraw"]
    seat: int | None = None
    move: str | None = None


class Place(NamedTuple):
    """A moment of a series."""

    game: int
    ply: int


class Saved(NamedTuple):
    """All that is stored of a table. `shown` is how far each seat has been shown its cards."""

    setup: Setup
    steps: Sequence[Step]
    shown: dict[int, Place]


class Store:
    """The database, on a thread of its own. A write has reached the disk when it returns."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self._db = _connect(os.fspath(path))
        except (OSError, sqlite3.Error, UsageError) as error:
            locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            reason = "another program has it open" if locked else getattr(error, "strerror", error)
            raise UsageError(f"cannot use the database {os.fspath(path)!r}: {reason}") from None
        self._thread = ThreadPoolExecutor(1, "cardrules-store")
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._run(self._db.close)
        self._thread.shutdown()

    async def ids(self) -> list[str]:
        """Every table, the newest first."""
        query = "SELECT id FROM tables ORDER BY opened_at DESC"
        return await self._run(lambda: [table_id for (table_id,) in self._db.execute(query)])

    async def load(self, table_id: str) -> Saved | None:
        def rows(query: str) -> list[Any]:
            return self._db.execute(query, (table_id,)).fetchall()

        def read() -> Saved | None:
            if not (found := rows("SELECT setup FROM tables WHERE id = ?")):
                return None
            steps = rows("SELECT kind, seat, move FROM steps WHERE table_id = ? ORDER BY number")
            shown = rows("SELECT seat, game, ply FROM shown WHERE table_id = ?")
            return Saved(
                msgspec.json.decode(found[0][0], type=Setup),
                [Step(*step) for step in steps],
                {seat: Place(game, ply) for seat, game, ply in shown},
            )

        return await self._run(read)

    async def remove_abandoned(self, *, before: float, keep: Sequence[str]) -> bool:
        """Remove the table unused for longest, if it was last used `before`. Say if one went."""

        def remove() -> bool:
            with self._db:
                return self._db.execute(_REMOVE_ABANDONED, (before, _json(keep))).rowcount > 0

        return await self._run(remove)

    async def add_table(self, table_id: str, setup: Setup) -> None:
        await self._write(
            "INSERT INTO tables VALUES (?, ?, ?)", table_id, _json(setup), time.time()
        )

    async def set_setup(self, table_id: str, setup: Setup) -> None:
        await self._write("UPDATE tables SET setup = ? WHERE id = ?", _json(setup), table_id)

    async def add_step(self, table_id: str, number: int, step: Step) -> None:
        # A commit can fail and still have reached the disk. The step that follows overwrites it.
        statement = "REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?)"
        await self._write(statement, table_id, number, *step, time.time())

    async def set_shown(self, table_id: str, seat: int, place: Place) -> None:
        await self._write("REPLACE INTO shown VALUES (?, ?, ?, ?)", table_id, seat, *place)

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


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _connect(path: str) -> sqlite3.Connection:
    if path != ":memory:" and not Path(path).exists():
        Path(path).touch(0o600)  # It holds the seeds, and so every card.
    with ExitStack() as on_failure:
        db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        on_failure.callback(db.close)
        # Tables live in one process's memory, so a second referee must not share the file.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        is_new = _is_new(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        # Writing the version again finds out now whether the file can be written.
        db.executescript(_SCHEMA if is_new else f"PRAGMA user_version = {SCHEMA_VERSION}")
        on_failure.pop_all()
    return db


def _is_new(db: sqlite3.Connection) -> bool:
    """Whether the database is empty. One that is neither that nor ours is refused untouched."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not (application or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        return True
    if application != _APPLICATION_ID:
        raise UsageError("it belongs to another program")
    if version != SCHEMA_VERSION:
        raise UsageError(
            f"its schema version is {version}, and this release reads {SCHEMA_VERSION};"
            " upgrade cardrules"
        )
    return False
