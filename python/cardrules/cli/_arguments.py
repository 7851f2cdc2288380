"""Checking numbers on the command line."""

from cardrules import UsageError


def within(flag: str, number: int, low: int, high: int) -> int:
    """The flag's number, if it is in this range."""
    if not low <= number <= high:
        raise UsageError(f"{flag} must be a whole number from {low:,} to {high:,}, not {number}")
    return number
