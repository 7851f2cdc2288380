"""Keeping other web sites out of a referee that a browser can reach."""

import ipaddress
import re
from collections.abc import Iterable

import msgspec
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from cardrules import UsageError
from cardrules.server._refusal import Refusal

_NAME = r"[a-z0-9._-]+|\[[0-9a-f:.]+\]"
_HOST = re.compile(rf"({_NAME})(:[0-9]+)?")
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_HOST.pattern}")
_POLICY = b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
)


def checked_origins(origins: Iterable[str]) -> list[str]:
    return _checked(origins, _ORIGIN, "an origin is like https://example.org:8443, with no path")


def checked_hosts(hosts: Iterable[str]) -> list[str]:
    return _checked(hosts, re.compile(_NAME), "a host is like example.org, with no scheme or port")


def _checked(values: Iterable[str], form: re.Pattern[str], advice: str) -> list[str]:
    if isinstance(values, str):
        raise UsageError(f"allowed origins and hosts are lists, not one string like {values!r}")
    checked = [value.lower().removesuffix("/") for value in values]
    for value in checked:
        if value != "*" and not form.fullmatch(value):
            raise UsageError(f"cannot allow {value!r}: {advice}")
    return checked


class Guard:
    """Refuses unknown hosts and origins, and puts the security headers on every answer."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], origins: Iterable[str]) -> None:
        self._app = app
        self._hosts = {"localhost", *hosts}
        self._origins = set(origins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        if scope["type"] == ScopeType.HTTP and (refusal := self._refusal(dict(scope["headers"]))):
            body = msgspec.json.encode(refusal.verdict.to_dict())
            app = ASGIResponse(body=body, status_code=refusal.status, media_type="application/json")
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: dict[bytes, bytes]) -> Refusal | None:
        host, origin = (headers.get(h, b"").decode("latin-1").lower() for h in (b"host", b"origin"))
        if not self._is_known(host):
            message = "This server does not answer to that host name; --allow-host adds one."
            return Refusal(403, "bad_host", message)
        # CORS only hides the answer: a foreign page's plain POST would still open a table.
        if origin and origin.partition("://")[2] != host and not {origin, "*"} & self._origins:
            message = "Pages of that origin may not use this server; --allow-origin adds one."
            return Refusal(403, "bad_origin", message)
        return None

    def _is_known(self, host: str) -> bool:
        """A stranger's DNS name can be pointed at this machine, but an address cannot."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        if {parts[1], "*"} & self._hosts:
            return True
        try:
            ipaddress.ip_address(parts[1].strip("[]"))
        except ValueError:
            return False
        return True
