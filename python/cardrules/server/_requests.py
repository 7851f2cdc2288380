"""Reading requests strictly, and writing answers.

Litestar's own parsing takes `"2"` for 2 and fails on deep nesting, so msgspec is used directly.
"""

import asyncio
from typing import Any, TypeAlias, TypeVar

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from cardrules.server import _limits, _tokens
from cardrules.server._refusal import Refusal
from cardrules.server._table import LiveTable

AnyRequest: TypeAlias = Request[Any, Any, Any]
Answer: TypeAlias = Response[bytes]
_Shape = TypeVar("_Shape")


def answer(body: object, status: int = 200) -> Answer:
    return Response(msgspec.json.encode(body), status_code=status, media_type="application/json")


async def read_bytes(request: AnyRequest) -> bytes:
    try:
        async with asyncio.timeout(_limits.BODY_SECONDS):
            return await request.body()
    except TimeoutError:
        message = f"The body did not arrive within {_limits.BODY_SECONDS} seconds."
        raise Refusal(408, "too_slow", message) from None
    except HTTPException as error:
        if error.status_code != 413:
            raise Refusal(400, "bad_request", "The body could not be read to its end.") from None
        limit = request.route_handler.resolve_request_max_body_size()
        raise Refusal(413, "too_large", f"The body is larger than {limit:,} bytes.") from None


async def read_body(request: AnyRequest, shape: type[_Shape]) -> _Shape:
    data = await read_bytes(request)
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=shape)
    except msgspec.ValidationError as error:
        message = str(error)
    except msgspec.DecodeError as error:
        message = f"The body must be JSON. {error}"
    except UnicodeError:
        message = "The body must be UTF-8."
    except RecursionError:
        message = "The body is nested too deeply."
    raise Refusal(400, "bad_request", message)


def read_query(request: AnyRequest, shape: type[_Shape]) -> _Shape:
    given = {k: v[0] if len(v) == 1 else v for k, v in request.query_params.dict().items()}
    try:
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(400, "bad_request", f"In the query: {error}") from None


async def read_viewer(request: AnyRequest) -> tuple[LiveTable, int | None]:
    """The table, and the token's seat. No token makes a spectator, but a wrong one never does."""
    table: LiveTable = await request.app.state.hall.table(request.path_params["id"])
    if (header := request.headers.get("authorization")) is None:
        return table, None
    scheme, _, token = header.partition(" ")
    seat = _tokens.seat_of(token.strip(), table.setup.token_hashes)
    if scheme.lower() != "bearer" or seat is None:
        raise Refusal(401, "bad_token", "This is not the bearer token of a seat at this table.")
    return table, seat


async def read_player(request: AnyRequest) -> tuple[LiveTable, int]:
    table, seat = await read_viewer(request)
    return table, require_seat(seat)


def require_seat(seat: int | None) -> int:
    if seat is None:
        raise Refusal(401, "no_token", "Send your seat's token as `Authorization: Bearer TOKEN`.")
    return seat
