"""The example records, and ways to look at a record's fault."""

import json
from pathlib import Path

import pytest

from cardrules import RecordError, loads, replay

EXAMPLES = Path(__file__).parent.parent / "golden" / "examples"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text("utf-8"))
GOOD = [name for name, result in EXPECTED.items() if "totals" in result]
# It says format 2, which was unknown to the release that the examples are from.
ONCE_NEWER = "refused/newer-format.txt"
REFUSED = [name for name, result in EXPECTED.items() if "code" in result and name != ONCE_NEWER]
BASE = "game = ezra\nplayers = Ann, Bob\nseed = 7\nAnn: peek 2\nBob: peek 1\n"


def example(name):
    return (EXAMPLES / name).read_text("utf-8")


def fault(data):
    """The error that reading or replaying gives."""
    with pytest.raises(RecordError) as caught:
        replay(loads(data))
    return caught.value
