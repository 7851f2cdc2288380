"""Reading a JSON record."""

import json
import re
from itertools import accumulate
from typing import Any

from cardrules.engine._errors import RecordError
from cardrules.engine._record import Record
from cardrules.text import quoted

MAX_DEPTH = 32

# It takes an unclosed string too, so that no text makes it start again.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_json(text: str) -> Record:
    """The record that a JSON text spells."""
    # Neither json nor msgspec takes a limit on depth, and where they give up varies with Python.
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    if any(depth > MAX_DEPTH for depth in accumulate(map(_NESTING.__getitem__, brackets))):
        raise RecordError("too_large", f"the JSON is nested more than {MAX_DEPTH} deep")
    try:
        # msgspec would let a repeated key replace the first one unnoticed.
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        found = quoted(text[error.pos : error.pos + 12]) if error.pos < len(text) else "the end"
        message = (
            f"not valid JSON at column {error.colno}, {found}: {error.msg.removesuffix(' at')}"
        )
        raise RecordError("syntax", message, line=error.lineno) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("syntax", "the JSON has a number with too many digits") from None
    return Record.from_dict(document)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = {}
    for key, value in pairs:
        if key in entries:
            raise RecordError("syntax", f"the key {quoted(key)} is given twice")
        entries[key] = value
    return entries
