"""Upgrading a database of version 1, which held each table's setup and every step since."""

import json
import logging
import sqlite3
from typing import Any

from cardrules import SPECTATOR, Table, Verdict, make_rules

_log = logging.getLogger("cardrules.server")


def upgrade(db: sqlite3.Connection) -> None:
    """Play each table back and store its snapshot, within the caller's transaction."""
    for table_id, setup_text, opened_at in db.execute("SELECT id, setup, opened_at FROM tables"):
        steps, shown = (
            db.execute(query, (table_id,)).fetchall()
            for query in (
                "SELECT kind, seat, move, taken_at FROM steps WHERE table_id = ? ORDER BY number",
                "SELECT seat, game, ply FROM shown WHERE table_id = ?",
            )
        )
        try:
            setup = json.loads(setup_text)
            table = _played_back(setup, steps, shown)
            access = setup["preset"], json.dumps(setup["token_hashes"])
            state = table.due is not None, table.snapshot()
        except (ValueError, TypeError, LookupError) as error:
            # Only its kind: the engine's sentence may name a card.
            _log.error("Table %s cannot be restored: %s", table_id, type(error).__name__)
            rows = {"setup": setup_text, "steps": steps, "shown": shown}
            access, state = ("", "[]"), (False, json.dumps({"version_1": rows}, default=repr))
        row = (table_id, *access, steps[-1][-1] if steps else opened_at, *state)
        db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)", row)
    for name in ("shown", "steps", "tables"):
        db.execute(f"DROP TABLE {name}")


def _played_back(setup: dict[str, Any], steps: list[Any], shown: list[Any]) -> Table:
    settings = {name: setup[name] for name in ("seats", "names", "snap_seconds", "bot_seconds")}
    table: Table = Table(make_rules(**setup["rules"]), seed=int(setup["seed"]), now=0, **settings)
    # A table deals at the last request, but here the deal is a step of its own. So requests wait.
    ready = []
    for kind, seat, move, _ in steps:
        game = table.series.game
        match kind:
            case "move":
                _require(table.submit(seat, move, game.stamp, now=0))
            case "close_window":
                for silent in game.active_players:
                    _require(table.submit(silent, "decline", game.stamp, now=0))
            case "ready":
                ready.append(seat)
            case "withdraw":
                _require(table.withdraw(seat, game.stamp, now=0))
            case "deal":
                for asker in table.waiting_for or [SPECTATOR]:
                    _require(table.ask_for_deal(asker, game.stamp, now=0))
                ready.clear()
            case _:
                raise ValueError(kind)
    for seat in ready:
        if seat in table.waiting_for:
            _require(table.ask_for_deal(seat, table.series.game.stamp, now=0))
    for seat, number, ply in shown:
        dealt_at = sum(game.ply + 1 for game in table.series.games[:number])
        _require(table.acknowledge(seat, dealt_at + ply))
    return table


def _require(verdict: Verdict) -> None:
    if not verdict:
        raise ValueError(verdict.code)
