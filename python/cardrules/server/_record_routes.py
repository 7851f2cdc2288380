"""The routes of uploaded records. Nothing of them is kept."""

import asyncio

from litestar import post

from cardrules import Observer, Record, RecordError, Series, loads, replay
from cardrules.server import _limits
from cardrules.server import _messages as messages
from cardrules.server._openapi import JSON, TEXT, Contract
from cardrules.server._refusal import Refusal
from cardrules.server._requests import Answer, AnyRequest, answer, read_bytes, read_query
from cardrules.server._table import names_or_seats

_EITHER_SPELLING = {TEXT: str, JSON: messages.Record}


@post(
    "/v1/records/check",
    status_code=200,
    request_max_body_size=_limits.RECORD_BYTES,
    contract=Contract({JSON: messages.CheckedRecord}, _EITHER_SPELLING, refusals=(422,)),
)
async def check_record(request: AnyRequest) -> Answer:
    """Check every move and score of a record, in either spelling."""
    return answer(await asyncio.to_thread(_summary, await read_bytes(request)))


@post(
    "/v1/records/replay",
    status_code=200,
    request_max_body_size=_limits.RECORD_BYTES,
    contract=Contract(
        {JSON: messages.Replay}, _EITHER_SPELLING, query=messages.ReplayQuery, refusals=(422,)
    ),
)
async def replay_record(request: AnyRequest) -> Answer:
    """The positions of one game of a record, through one viewer's eyes, a page at a time."""
    query = read_query(request, messages.ReplayQuery)
    return answer(await asyncio.to_thread(_frames, await read_bytes(request), query))


def _replayed(data: bytes) -> tuple[Record, Series]:
    try:
        record = loads(data)
        return record, replay(record)
    except RecordError as error:
        place = {"line": error.line, "game": error.game, "ply": error.ply}
        raise Refusal(422, error.code, str(error), place) from None


def _summary(data: bytes) -> messages.CheckedRecord:
    record, series = _replayed(data)
    return messages.CheckedRecord(
        ok=True,
        rules=record.rules.to_dict(),
        names=names_or_seats(record.players, record.rules.players),
        scoreboard=series.to_dict(),
        plies=[game.ply for game in series.games],
    )


def _frames(data: bytes, query: messages.ReplayQuery) -> messages.Replay:
    record, series = _replayed(data)
    _require_below("game", query.game, len(series.games))
    whole = series.games[query.game]
    _require_below("start", query.start, whole.ply + 1)
    viewer = int(query.viewer) if query.viewer.isdigit() else Observer(query.viewer)
    if isinstance(viewer, int):
        _require_below("viewer", viewer, record.rules.players)
    game = whole.at(query.start)

    def frame() -> messages.Frame:
        events = game.events(viewer, since=max(0, game.ply - 1))
        told = [messages.Told(each.to_dict(), each.describe(record.players)) for each in events]
        return messages.Frame(told, game.view(viewer, recall=True).to_dict())

    frames = [frame()]
    for seat, move in whole.moves[query.start : query.start + _limits.FRAMES_PER_REPLAY - 1]:
        game.play(move, seat)
        frames.append(frame())
    return messages.Replay(frames)


def _require_below(name: str, value: int, end: int) -> None:
    if value >= end:
        raise Refusal(422, "out_of_range", f"{name} must be below {end} here, not {value}.")


ROUTES = (check_record, replay_record)
