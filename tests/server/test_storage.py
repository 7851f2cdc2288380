"""The database: what survives, what is kept out of it, and which files are refused."""

import hashlib
import json
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from cardrules import UsageError, loads, replay
from cardrules.server import _store, create_app
from server.hosting import Table, brisk_move, eventually, hosted, refusal, served

GOLDEN = Path(__file__).parents[1] / "golden" / "tables-1.db"
EXPECTED = Path(__file__).with_name("tables-1.json")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "tables.db"


def execute(db, statement, *values):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def play_until_cut_off(table, acknowledged):
    with suppress(httpx.TransportError):
        while True:
            view = table.view(table.view()["active_players"][0])
            move = brisk_move([move for move in view["legal_moves"] if move != "call"])
            response = table.post("/moves", view["player"], move=move, stamp=view["stamp"])
            assert response.status_code == 200
            acknowledged.append((view["player"], move))


def test_acknowledged_moves_survive_kill_9(db):
    with ThreadPoolExecutor(4) as pool, served(db) as host:
        tables = {host.open("ezra", snap_seconds=None): [] for _ in range(4)}
        players = [pool.submit(play_until_cut_off, *each) for each in tables.items()]
        eventually(lambda: min(map(len, tables.values())) >= 10)
        host.process.kill()
        for player in players:
            player.result()
    with hosted(db) as host:
        for table, acknowledged in tables.items():
            # The move in flight may have been stored without its answer arriving.
            assert table.at(host).view(0)["ply"] - len(acknowledged) in (0, 1)
            moves = host.services.tables.in_memory[table.id].game.moves
            assert [(seat, str(move)) for seat, move in moves[: len(acknowledged)]] == acknowledged


def set_waits(db, *, bots, snap):
    setup = "json_set(setup, '$.bot_seconds', ?, '$.snap_seconds', ?)"
    execute(db, f"UPDATE tables SET setup = {setup}", bots, snap)


def test_bots_and_timers_resume_after_kill_9_with_nobody_asking(db):
    with served(db) as host:
        bots = host.open("alfred", ["easy", "easy"], bot_seconds=10)
        timed = host.open("ezra", snap_seconds=600)
        timed.open_window()
    # The long waits kept both from finishing before the kill.
    set_waits(db, bots=0, snap=0.1)
    with hosted(db) as host:
        hall = host.referee.hall
        eventually(lambda: hall._resuming.done() and not hall._autoplay._tasks)
    # With the long waits back, only what was done unasked can be seen.
    set_waits(db, bots=10, snap=600)
    with hosted(db) as host:
        assert bots.at(host).view()["phase"] == "over"
        assert timed.at(host).view()["phase"] == "turn"


def test_tokens_are_stored_hashed_and_never_logged(db):
    with served(db) as host:
        table = host.open("ezra")
        token = table.tokens[0]
        table.play(0, "peek 0")
        host.get(f"/v1/{token}?token={token}", headers=table.headers(0))
        table.post("/moves", 0, move=token, stamp=token)
        with table.stream(0) as updates:
            next(updates)
            stored = b"".join(file.read_bytes() for file in db.parent.iterdir())
            host.process.terminate()
            assert list(updates) == []
        assert host.process.stdout.read() == ""
    assert token.encode() not in stored
    assert hashlib.sha256(token.encode()).hexdigest().encode() in stored
    assert stat.S_IMODE(db.stat().st_mode) == 0o600


def test_a_move_that_cannot_be_stored_is_not_played(own_host, monkeypatch):
    def fail(store, batch):
        raise sqlite3.OperationalError("database or disk is full")

    table = own_host.open("ezra")
    with monkeypatch.context() as patch:
        patch.setattr(_store.Store, "_commit", fail)
        assert refusal(table.send("/moves", 0, move="peek 0")) == (503, "storage_failed")
    assert table.view()["ply"] == 0
    table.play(0, "peek 0")


def test_a_damaged_table_spoils_no_other(db, caplog):
    with hosted(db) as host:
        sound, damaged = host.open("ezra"), host.open("ezra")
        damaged.play(0, "peek 0")
    execute(db, "UPDATE steps SET move = 'draw'")
    with hosted(db) as host:
        eventually(lambda: f"{damaged.id} cannot be restored" in caplog.text)
        assert refusal(damaged.at(host).get()) == (500, "server_fault")
        sound.at(host).play(0, "peek 0")


def test_a_newer_database_is_refused_untouched(db):
    shutil.copy(GOLDEN, db)
    execute(db, "PRAGMA user_version = 999")
    before = db.read_bytes()
    with pytest.raises(UsageError, match=r"schema version is 999.*upgrade cardrules"):
        create_app(db)
    assert db.read_bytes() == before


def test_other_files_are_refused(db, tmp_path):
    execute(db, "CREATE TABLE accounts (name)")
    (tmp_path / "notes.txt").write_text(100 * "no database ")
    reasons = {
        db: "belongs to another program",
        tmp_path / "notes.txt": "not a database",
        tmp_path / "missing" / "tables.db": "No such file",
    }
    for path, reason in reasons.items():
        with pytest.raises(UsageError, match=reason):
            create_app(path)


def test_two_referees_cannot_share_a_database(db):
    with hosted(db), pytest.raises(UsageError, match="another program has it open"):
        create_app(db)


def assert_holds(given, kept):
    """Later releases may add fields, and nothing else."""
    if isinstance(kept, dict):
        for key, value in kept.items():
            assert_holds(given[key], value)
    elif isinstance(kept, list):
        for pair in zip(given, kept, strict=True):
            assert_holds(*pair)
    else:
        assert given == kept


def test_the_first_releases_database_opens_whole(db):
    """Neither file may ever be made again: they stand for databases that people already have."""
    shutil.copy(GOLDEN, db)
    kinds = {kind for (kind,) in execute(db, "SELECT kind FROM steps")}
    assert kinds == {"move", "close_window", "ready", "deal", "withdraw"}
    kept_tables = json.loads(EXPECTED.read_text("utf-8"))
    assert len(kept_tables) == len(execute(db, "SELECT id FROM tables"))
    with hosted(db) as host:
        for kept in kept_tables:
            table = Table(host, kept["table"]["id"], kept["tokens"])
            update = table.first_update(0)
            assert_holds(update["table"], kept["table"])
            assert_holds(update["view"], kept["view"])
            cards = [told["event"].get("card") for told in update["events"]]
            assert [card for card in cards if card] == kept["cards_told"]
            totals = replay(loads(table.get("/record").content)).totals
            assert list(totals) == kept["table"]["scoreboard"]["totals"]
            assert table.finish_game()
