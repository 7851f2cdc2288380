"""Saying what to install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_the_extra(extra: str) -> Iterator[None]:
    """A block of imports that only this extra provides, and `envs`, which has them all."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'run pip install ".[{extra}]" in a clone of cardrules, or ".[envs]" for all'
        message = f"cardrules.envs needs {error.name}, which the extra '{extra}' has: {advice}"
        raise ModuleNotFoundError(message, name=error.name) from None
