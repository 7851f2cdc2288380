"""The one way in which the server says no."""

from collections.abc import Mapping
from typing import Any

from cardrules import Verdict
from cardrules.server._messages import Refusal

_LONGEST_MESSAGE = 400


class RequestRefused(Exception):
    """A request that is refused. Its body has a verdict's shape, whatever the cause."""

    def __init__(
        self, status: int, code: str, message: str, details: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(code)
        # A parser's message can quote the request.
        if len(message) > _LONGEST_MESSAGE:
            message = message[:_LONGEST_MESSAGE] + "…"
        self.status = status
        self.body = Refusal(ok=False, code=code, message=message, details=dict(details or {}))


def require_legal(verdict: Verdict) -> Verdict:
    """The engine's verdict if it allows the move, and otherwise its refusal, word for word."""
    if verdict.code is not None:
        raise RequestRefused(409, verdict.code, verdict.message, verdict.to_dict()["details"])
    return verdict
