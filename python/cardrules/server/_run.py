"""Running the referee under uvicorn."""

import socket

import uvicorn

from cardrules import UsageError
from cardrules.server._app import Referee

_GRACE_SECONDS = 3
# Longer than clients keep an idle connection, or it may close just as a move is sent on it.
_KEEP_ALIVE_SECONDS = 75


class Server(uvicorn.Server):
    """Uvicorn, set up for a referee."""

    def __init__(self, referee: Referee) -> None:
        config = uvicorn.Config(
            referee.app,
            lifespan="on",
            ws="none",
            log_level="warning",
            # A careless client may put its token in a URL.
            access_log=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._referee = referee

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._referee.streams.end()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any free one."""
    if not 0 <= port <= 65535:
        raise UsageError(f"the port must be from 0 to 65535, not {port}")
    if not host:
        raise UsageError("the host is empty; 0.0.0.0 means every address of this machine")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise UsageError(
            f"cannot listen on {host!r}, port {port}: {reason}; try another --host or --port"
        ) from None
    # Asyncio sets this only on sockets that name their protocol. Without it answers lag by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """A URL at which this machine reaches the socket."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
