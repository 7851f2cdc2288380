"""Putting the referee together."""

import logging
import os
import sqlite3
import traceback
from collections.abc import Awaitable, Callable, Iterable

from litestar import Litestar, get
from litestar.config.cors import CORSConfig
from litestar.datastructures import State
from litestar.exceptions import ClientException

from cardrules import UsageError
from cardrules.server import _limits, _record_routes, _table_routes
from cardrules.server._guard import Guard, checked_hosts, checked_origins
from cardrules.server._hall import Hall
from cardrules.server._openapi import document
from cardrules.server._page import page_routes
from cardrules.server._refusal import Refusal
from cardrules.server._requests import Answer, AnyRequest, answer
from cardrules.server._store import Store
from cardrules.server._streams import Streams

_ROUTES = (*_table_routes.ROUTES, *_record_routes.ROUTES)
_ROUTING_FAULTS = {
    404: ("no_such_route", "There is no such route; /v1/openapi.json lists them."),
    405: ("wrong_method", "This route does not take that method."),
}
_log = logging.getLogger("cardrules.server")


def create_app(
    db: str | os.PathLike[str],
    *,
    allow_origins: Iterable[str] = (),
    allow_hosts: Iterable[str] = (),
    max_tables: int = _limits.TABLES,
) -> Callable[..., Awaitable[None]]:
    """Return the referee and its page as an ASGI application, for one process with lifespan events.

    Args:
        db: The SQLite file, which is made if it is missing, or `":memory:"`.
        allow_origins: Origins of other pages that may call the referee, or `"*"`.
        allow_hosts: Host names that it answers to besides `localhost` and addresses, or `"*"`.
        max_tables: How many tables the database may hold.

    Raises `UsageError` for a wrong argument, or a database that cannot be used.
    """
    return Referee(db, allow_origins, allow_hosts, max_tables).app


class Referee:
    """The application, with the parts that a server needs in order to stop it."""

    def __init__(
        self,
        db: str | os.PathLike[str],
        allow_origins: Iterable[str],
        allow_hosts: Iterable[str],
        max_tables: int,
    ) -> None:
        origins, hosts = checked_origins(allow_origins), checked_hosts(allow_hosts)
        if type(max_tables) is not int or max_tables < 1:
            raise UsageError(f"the most tables must be a whole number from 1, not {max_tables!r}")
        self.hall, self.streams = Hall(Store(db), max_tables), Streams()
        litestar = Litestar(
            [*_ROUTES, get_openapi, *page_routes()],
            state=State({"hall": self.hall, "streams": self.streams, "openapi": document(_ROUTES)}),
            on_startup=[self.hall.start],
            on_shutdown=[self.hall.close],
            cors_config=_cors(origins) if origins else None,
            exception_handlers={Exception: _refuse},
            request_max_body_size=_limits.BODY_BYTES,
            openapi_config=None,
            logging_config=None,
            debug=False,
        )
        self.app = Guard(litestar, hosts, origins)


@get("/v1/openapi.json")
async def get_openapi(request: AnyRequest) -> Answer:
    return answer(request.app.state.openapi)


def _cors(origins: list[str]) -> CORSConfig:
    return CORSConfig(
        allow_origins=origins,
        allow_methods=["GET", "POST", "PUT"],
        allow_headers=["Authorization", "Content-Type"],
    )


def _refuse(request: AnyRequest, error: Exception) -> Answer:
    refusal = error if isinstance(error, Refusal) else _as_refusal(error)
    response = answer(refusal.verdict.to_dict(), refusal.status)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, ClientException):
        response.headers.update(error.headers or {})
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, ClientException):
        code, message = _ROUTING_FAULTS.get(error.status_code, ("bad_request", error.detail))
        return Refusal(error.status_code, code, message)
    if isinstance(error, sqlite3.Error):
        _log.error("The database failed: %s", error)
        return Refusal(503, "storage_failed", "The database failed, so this was not done.")
    # Where it happened, but not its message, which may hold a card or a token.
    place = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s at:\n%s", type(error).__name__, place)
    return Refusal(500, "server_fault", "The server failed; its log says where.")
