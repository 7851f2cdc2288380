"""An HTTP referee for any frontend, and a browser table that uses it. Needs the extra `server`."""

from cardrules.server._app import create_app

__all__ = ["create_app"]
