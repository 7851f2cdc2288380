"""Seat tokens, of which only hashes are kept."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence

TOKEN_HEADER = "X-Seat-Token"


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    # A token is 256 random bits, so neither salt nor a slow hash would add anything.
    return hashlib.sha256(token.encode()).hexdigest()


def seat_of(token: str, hashes: Sequence[str | None]) -> int | None:
    given = hashed(token)
    for seat, known in enumerate(hashes):
        if known and hmac.compare_digest(given, known):
            return seat
    return None
