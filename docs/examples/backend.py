"""Tables with bots and clocks in FastAPI and SQLAlchemy. Nothing stays in memory between requests.

uvicorn backend:app
DATABASE_URL=postgresql+psycopg://localhost/cards uvicorn backend:app --workers 4
"""

import hashlib
import logging
import os
import secrets
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Annotated, TypeVar

import sqlalchemy as sa
from fastapi import Body, Depends, FastAPI, Header, HTTPException
from pydantic import BaseModel

from cardrules import SPECTATOR, CardRulesError, Observer, Rules, Table, Update, Verdict, restore

HEAD_START, LEASE = 0.4, 3  # Seconds: see `keep_time`.
T = TypeVar("T")

database = sa.create_engine(os.environ.get("DATABASE_URL", "sqlite:///backend.db"))
tables = sa.Table(
    "card_tables",
    sa.MetaData(),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("logins", sa.JSON, nullable=False),  # The hash of each seat's token.
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("due", sa.Double, index=True),
)


def columns(table: Table) -> dict[str, object]:
    return {"state": table.snapshot(), "version": table.version, "due": table.due}


def row_of(id: str) -> sa.Row:
    with database.connect() as db:
        row = db.execute(tables.select().where(tables.c.id == id)).first() if id.isalnum() else None
    if row is None:
        raise HTTPException(404, "There is no such table.")
    return row


def with_table(id: str, call: Callable[[Table], T]) -> T:
    """Restore, call and save. If another worker saved first, do it all again."""
    while True:
        row = row_of(id)
        table = restore(row.state, Table)
        result = call(table)
        if table.version == row.version:
            return result
        unchanged = tables.update().where(tables.c.id == id, tables.c.version == row.version)
        with database.begin() as db:
            if db.execute(unchanged.values(columns(table))).rowcount:
                return result


def advance_on_time(table: Table) -> None:
    """Think early and save on time, or how long a bot takes would tell of its cards."""
    if table.due is not None and table.due <= time.time() + HEAD_START:
        moment = max(table.due, time.time())
        table.advance(now=moment)
        time.sleep(max(0, moment - time.time()))


def keep_time(stop: threading.Event) -> None:
    """Every worker takes the tables that are due. If it dies, they are due again after `LEASE`."""
    with ThreadPoolExecutor(16) as threads:
        while not stop.wait(0.05):
            soon = sa.select(tables.c.id).where(tables.c.due <= time.time() + HEAD_START)
            take = tables.update().where(tables.c.id.in_(soon.with_for_update(skip_locked=True)))
            try:
                with database.begin() as db:
                    ids = db.scalars(take.values(due=time.time() + LEASE).returning(tables.c.id))
                    for id in ids.all():
                        threads.submit(with_table, id, advance_on_time)
            except sa.exc.DatabaseError:
                logging.exception("The tables that are due could not be read.")


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        tables.create(database, checkfirst=True)
    except sa.exc.DatabaseError:  # Another worker was creating it.
        tables.create(database, checkfirst=True)
    stop = threading.Event()
    threading.Thread(target=keep_time, args=[stop], daemon=True).start()
    yield
    stop.set()


app = FastAPI(lifespan=lifespan)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def seat_of(id: str, x_seat_token: Annotated[str | None, Header()] = None) -> int | Observer:
    """Your own login goes here. The seat never comes from the message."""
    if x_seat_token is None:
        return SPECTATOR
    logins: list[str | None] = row_of(id).logins
    if hashed(x_seat_token) not in logins:
        raise HTTPException(401, "This is no token of this table.")
    return logins.index(hashed(x_seat_token))


Seat = Annotated[int | Observer, Depends(seat_of)]
Text = Annotated[str, Body(embed=True)]


class NewTable(BaseModel):
    rules: Rules
    seats: list[str]
    snap_seconds: float | None = 5
    turn_seconds: float | None = 60
    bot_seconds: float = 1


class OpenedTable(BaseModel):
    id: str
    tokens: list[str | None]


@app.post("/tables")
def open_table(wanted: NewTable) -> OpenedTable:
    try:
        table = Table(**dict(wanted), now=time.time())
    except CardRulesError as error:
        raise HTTPException(422, str(error)) from None
    id = secrets.token_hex(16)
    tokens = [secrets.token_urlsafe() if each == "human" else None for each in table.seats]
    logins = [token and hashed(token) for token in tokens]
    with database.begin() as db:
        db.execute(tables.insert().values(id=id, logins=logins, **columns(table)))
    return OpenedTable(id=id, tokens=tokens)


@app.get("/tables/{id}")
def get_update(id: str, seat: Seat) -> Update:
    return with_table(id, lambda table: table.update(seat, now=time.time()))


@app.post("/tables/{id}/moves")
def submit(id: str, seat: Seat, move: Text, stamp: Text) -> Verdict:
    return with_table(id, lambda table: table.submit(seat, move, stamp, now=time.time()))


@app.post("/tables/{id}/acknowledge")
def acknowledge(id: str, seat: Seat, cursor: Annotated[int, Body(embed=True)]) -> Verdict:
    return with_table(id, lambda table: table.acknowledge(seat, cursor))


@app.post("/tables/{id}/deal")
def ask_for_deal(id: str, seat: Seat, stamp: Text) -> Verdict:
    return with_table(id, lambda table: table.ask_for_deal(seat, stamp, now=time.time()))
