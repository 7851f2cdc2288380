"""No line of `golden/surface.txt` may go or change, and a new one is added on purpose.

The server's routes are pinned with its own tests.
"""

from pathlib import Path

from promises.surface import surface

PINNED = Path(__file__).parents[1] / "golden" / "surface.txt"


def test_the_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text("utf-8").splitlines()
