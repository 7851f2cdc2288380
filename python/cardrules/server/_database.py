"""The SQLite file: opening, upgrading and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from cardrules import UsageError
from cardrules.server import _version_1

IN_MEMORY = ":memory:"
SCHEMA_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"CRul")
_SCHEMA = """
    CREATE TABLE snapshots (
        id TEXT PRIMARY KEY,
        preset TEXT NOT NULL,
        token_hashes TEXT NOT NULL, -- A JSON list, with null for each bot.
        used_at REAL NOT NULL,
        has_work INTEGER NOT NULL, -- Whether a bot or a clock is due.
        snapshot TEXT NOT NULL
    )
"""


class Database:
    """A file that this server alone writes. It is opened at once, and again after `close`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        self._resources = ExitStack()
        self._connection: sqlite3.Connection | None = None
        self.connect()

    def connect(self) -> sqlite3.Connection:
        if self._connection is None:
            with _explained(f"cannot use the database {self._path!r}"), ExitStack() as resources:
                if self._path != IN_MEMORY:
                    resources.enter_context(_claimed(Path(self._path)))
                db = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
                _prepare(resources.enter_context(closing(db)))
                self._connection, self._resources = db, resources.pop_all()
        return self._connection

    def close(self) -> None:
        if self._path != IN_MEMORY:  # Closing that would lose its tables.
            self._connection = None
            self._resources.close()


def back_up(db: str | os.PathLike[str], copy: str | os.PathLike[str]) -> None:
    """Copy a server's database, also while it runs, to a new file that only its owner can read.

    Raises `UsageError` if `db` is no such database, or if `copy` exists or cannot be written.
    """
    source, target = Path(db).resolve(), Path(copy)
    with _explained(f"cannot back up {os.fspath(db)!r} to {os.fspath(copy)!r}"):
        if not source.is_file():
            raise UsageError("there is no such database")
        with closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as original:
            _checked_version(original)
            target.touch(0o600, exist_ok=False)
            with ExitStack() as on_failure, closing(sqlite3.connect(target.resolve())) as duplicate:
                on_failure.callback(target.unlink)
                original.backup(duplicate)
                on_failure.pop_all()


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, UsageError) as error:
        locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        reason = "another program has it open" if locked else getattr(error, "strerror", error)
        raise UsageError(f"{failure}: {reason}") from None


@contextmanager
def _claimed(path: Path) -> Iterator[None]:
    """Keep a second server out, since tables live in one process's memory.

    The lock is on a file of its own, so that a backup can read the database meanwhile.
    """
    if not path.exists():
        path.touch(0o600)  # It holds the seeds, and so every card.
    path = path.resolve()
    with closing(_open_without_a_trace(path)) as db:
        _checked_version(db)
    with closing(sqlite3.connect(f"{path}-lock", timeout=1, check_same_thread=False)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _open_without_a_trace(path: Path) -> sqlite3.Connection:
    """An ordinary connection would fold another program's write-ahead log into its file."""
    has_log, has_index = (Path(f"{path}-{suffix}").exists() for suffix in ("wal", "shm"))
    query = f"mode=ro&readonly_shm={int(has_index)}" if has_log else "immutable=1"
    return sqlite3.connect(f"{path.as_uri()}?{query}", timeout=1, uri=True)


def _checked_version(db: sqlite3.Connection) -> int:
    """The version of the schema, or 0 for an empty database."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not (application or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        return 0
    if application != _APPLICATION_ID:
        raise UsageError("it belongs to another program")
    if not 1 <= version <= SCHEMA_VERSION:
        raise UsageError(
            f"its schema version is {version}, and this release reads up to {SCHEMA_VERSION};"
            " upgrade cardrules"
        )
    return int(version)


def _prepare(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = _checked_version(db)
        if version < SCHEMA_VERSION:
            db.execute(_SCHEMA)
        if version == 1:
            _version_1.upgrade(db)
        # Writing these every time finds out now whether the file can be written.
        db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
