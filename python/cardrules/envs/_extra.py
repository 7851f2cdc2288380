"""Saying what to install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_the_extra() -> Iterator[None]:
    """A block of imports that only the `envs` extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'run pip install ".[envs]" in a clone of cardrules'
        message = f"cardrules.envs needs {error.name}, which the extra 'envs' has: {advice}"
        raise ModuleNotFoundError(message, name=error.name) from None
