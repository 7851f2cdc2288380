"""Checking callers' integers and seeds."""

import operator
import os

from cardrules.engine._errors import CardRulesError, RulesError, UsageError
from cardrules.text import quoted

SEED_BYTES = 16
SEED_LIMIT = 1 << 8 * SEED_BYTES


def integer(value: object) -> int | None:
    """The value of an integer of Python's or NumPy's. `True` is none."""
    try:
        return None if isinstance(value, bool) else int(operator.index(value))  # type: ignore[arg-type]
    except Exception:  # A foreign `__index__` may raise anything.
        return None


def within(
    name: str, value: object, low: int, high: int, error: type[CardRulesError] = UsageError
) -> int:
    """The value, if it is an integer in this range."""
    number = integer(value)
    if number is None or not low <= number <= high:
        raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}")
    return number


def seed_or_fresh(seed: object) -> int:
    """The caller's seed, or one from the operating system for `None`."""
    if seed is None:
        return int.from_bytes(os.urandom(SEED_BYTES))
    number = integer(seed)
    if number is None or not 0 <= number < SEED_LIMIT:
        raise RulesError(f"seed must be a whole number from 0 to 2**128 - 1, not {quoted(seed)}")
    return number
