"""Serving the browser table's files."""

from pathlib import Path

from litestar import Response
from litestar.handlers import HTTPRouteHandler

from cardrules.server._requests import get_or_head

_FOLDER = Path(__file__).with_name("page")
# Stated here because the system's own table can call a module plain text, which browsers refuse.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def page_routes() -> list[HTTPRouteHandler]:
    """A route for each file, so that no request's path ever reaches the file system."""
    return [_route(file) for file in sorted(_FOLDER.rglob("*")) if file.suffix in _MEDIA_TYPES]


def _route(file: Path) -> HTTPRouteHandler:
    name, content = file.relative_to(_FOLDER).as_posix(), file.read_bytes()

    @get_or_head("/" if name == "index.html" else f"/page/{name}")
    async def serve() -> Response[bytes]:
        return Response(content, media_type=_MEDIA_TYPES[file.suffix])

    return serve
