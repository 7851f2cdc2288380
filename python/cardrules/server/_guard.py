"""Keeping other web sites out of a server that a browser can reach.

Litestar's check of hosts takes a fixed list with ports, and cannot admit every IP address. Its
CORS, like any, only hides the answer: a foreign page's plain POST would still open a table.
"""

import ipaddress
import re
from collections.abc import Iterable

import msgspec
from litestar.datastructures import MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from cardrules import UsageError
from cardrules.server._refusal import RequestRefused

_NAME = r"[a-z0-9._-]+|\[[0-9a-f:.]+\]"
_HOST = re.compile(rf"({_NAME})(:[0-9]+)?")
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_HOST.pattern}")
_POLICY = b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)


def checked_origins(origins: Iterable[str]) -> list[str]:
    """The origins as a browser writes them, which is without their scheme's own port."""
    advice = "an origin is like https://example.org:8443, with no path"
    return [_without_default_port(origin) for origin in _checked(origins, _ORIGIN, advice)]


def _without_default_port(origin: str) -> str:
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition(":")[0], ""))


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
                MutableScopeHeaders.from_message(message).setdefault("Cache-Control", "no-store")
            await send(message)

        app = self._app
        if scope["type"] == ScopeType.HTTP and (refusal := self._refusal(dict(scope["headers"]))):
            body = msgspec.json.encode(refusal.body)
            app = ASGIResponse(body=body, status_code=refusal.status, media_type="application/json")
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: dict[bytes, bytes]) -> RequestRefused | None:
        names = (b"host", b"origin", b"sec-fetch-site")
        host, origin, site = (headers.get(name, b"").decode("latin-1").lower() for name in names)
        if not self._is_known(host):
            message = "This server does not answer to that host name; --allow-host adds one."
            return RequestRefused(403, "bad_host", message)
        if origin and not ({origin, "*"} & self._origins or _is_own(origin, host, site)):
            message = "Pages of that origin may not use this server; --allow-origin adds one."
            return RequestRefused(403, "bad_origin", message)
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


def _is_own(origin: str, host: str, site: str) -> bool:
    """Whether a request comes from this server's page, though a proxy may have changed `Host`."""
    parts = _ORIGIN.fullmatch(origin)
    if site == "same-origin" or origin == _without_default_port(f"{origin.split(':')[0]}://{host}"):
        return True
    # Over plain HTTP a browser does not say, and a proxy may have dropped the port.
    return not site and parts is not None and parts[1] == host
