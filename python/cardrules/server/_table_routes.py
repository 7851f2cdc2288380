"""The routes of tables."""

import asyncio
from typing import Any

import msgspec
from litestar import Response, get, post, put
from litestar.response import Stream

from cardrules import SPECTATOR, dumps
from cardrules.server import _messages as messages
from cardrules.server._openapi import EVENTS, JSON, TEXT, Contract
from cardrules.server._refusal import require_legal
from cardrules.server._requests import (
    Answer,
    AnyRequest,
    answer,
    read_body,
    read_player,
    read_query,
    read_viewer,
    require_seat,
)


def _for_anyone(gives: Any) -> Contract:
    return Contract({JSON: gives}, token="optional")


def _for_a_seat(takes: Any, gives: Any) -> Contract:
    return Contract({JSON: gives}, {JSON: takes}, token="required", refusals=(409,))


@post(
    "/v1/tables",
    contract=Contract({JSON: messages.OpenedTable}, {JSON: messages.NewTable}, refusals=(422, 429)),
)
async def open_table(request: AnyRequest) -> Answer:
    """Open a table, which is a series, and deal its first game."""
    wanted = await read_body(request, messages.NewTable)
    return answer(await request.app.state.hall.open_table(wanted), 201)


@get("/v1/tables/{id:str}", contract=_for_anyone(messages.Table))
async def get_table(request: AnyRequest) -> Answer:
    """The table's rules, seats, names, scoreboard and timer."""
    table, _ = await read_viewer(request)
    return answer(table.summary())


@get("/v1/tables/{id:str}/view", contract=_for_anyone(messages.View))
async def get_view(request: AnyRequest) -> Answer:
    """What the token's seat may see of the latest game, or with no token what a spectator may."""
    table, seat = await read_viewer(request)
    return answer(table.game.view(SPECTATOR if seat is None else seat).to_dict())


@get("/v1/tables/{id:str}/scoreboard", contract=_for_anyone(messages.Scoreboard))
async def get_scoreboard(request: AnyRequest) -> Answer:
    """Each game's scores, the totals, who is out and who has won."""
    table, _ = await read_viewer(request)
    return answer(table.series.to_dict())


@get(
    "/v1/tables/{id:str}/stream",
    contract=Contract({EVENTS: messages.Update}, token="optional", refusals=(429,)),
)
async def stream_updates(request: AnyRequest) -> Stream:
    """Server-sent events, each an update: the game so far, and then every change."""
    updates = request.app.state.streams.open(*await read_viewer(request))
    return Stream(updates, media_type=EVENTS, headers={"X-Accel-Buffering": "no"})


@post(
    "/v1/tables/{id:str}/moves",
    status_code=200,
    contract=_for_a_seat(messages.MoveToPlay, messages.Verdict),
)
async def play_move(request: AnyRequest) -> Answer:
    """Play a move for the token's seat. It is on disk when the answer comes."""
    table, seat = await read_player(request)
    body = await read_body(request, messages.MoveToPlay)
    return answer((await table.play(seat, body.move, body.stamp)).to_dict())


@post(
    "/v1/tables/{id:str}/check",
    status_code=200,
    contract=_for_a_seat(messages.MoveToCheck, messages.Verdict),
)
async def check_move(request: AnyRequest) -> Answer:
    """Get the answer that playing a move would get, and change nothing."""
    table, seat = await read_player(request)
    body = await read_body(request, messages.MoveToCheck)
    stamp = table.game.stamp if body.stamp is msgspec.UNSET else body.stamp
    return answer(require_legal(table.game.check(body.move, seat, stamp=stamp)).to_dict())


@post(
    "/v1/tables/{id:str}/deal",
    status_code=200,
    contract=_for_a_seat(messages.AfterGame, messages.Table)._replace(token="optional"),
)
async def ask_for_deal(request: AnyRequest) -> Answer:
    """Ask for the next game. It is dealt once every person still in the series has asked."""
    table, seat = await read_viewer(request)
    if "human" in table.setup.seats:  # A table of bots has no token to show.
        require_seat(seat)
    await table.ask_for_deal(seat, (await read_body(request, messages.AfterGame)).stamp)
    return answer(table.summary())


@post(
    "/v1/tables/{id:str}/withdraw",
    status_code=200,
    contract=_for_a_seat(messages.AfterGame, messages.Table),
)
async def withdraw(request: AnyRequest) -> Answer:
    """Leave the series between games, so that the others can go on."""
    table, seat = await read_player(request)
    await table.withdraw(seat, (await read_body(request, messages.AfterGame)).stamp)
    return answer(table.summary())


@put(
    "/v1/tables/{id:str}/level",
    contract=Contract({JSON: messages.Table}, {JSON: messages.NewLevel}, token="required"),
)
async def set_level(request: AnyRequest) -> Answer:
    """Set the level of every bot at the table."""
    table, _ = await read_player(request)
    await table.set_level((await read_body(request, messages.NewLevel)).level)
    return answer(table.summary())


@get(
    "/v1/tables/{id:str}/record",
    contract=Contract(
        {JSON: messages.Record, TEXT: str},
        query=messages.RecordQuery,
        token="optional",
        refusals=(409,),
    ),
)
async def get_record(request: AnyRequest) -> Answer:
    """The finished games, with all their cards and no seed."""
    table, _ = await read_viewer(request)
    spelling = read_query(request, messages.RecordQuery).format
    text = await asyncio.to_thread(dumps, table.finished_record(), format=spelling)
    return Response(text.encode(), media_type=JSON if spelling == "json" else TEXT)


ROUTES = (
    open_table,
    get_table,
    get_view,
    get_scoreboard,
    stream_updates,
    play_move,
    check_move,
    ask_for_deal,
    withdraw,
    set_level,
    get_record,
)
