"""Names and tags in a text record: plain where they can be, and otherwise JSON strings."""

import json
import re
from itertools import accumulate, pairwise

from cardrules.engine._errors import UsageError
from cardrules.text import printable, quoted

# A quotation mark inside a word, as in 6", opens no string.
_JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
_MARKS = "“”„«»‹›「」『』＂"
_TYPOGRAPHIC = f'[{_MARKS}][^"{_MARKS}]*+["{_MARKS}]'
# These are apostrophes too, so they quote only a whole item.
_SINGLE = r"['‘’‚](?:[^'‘’‚]|(?<=\w)['’](?=\w))*+['‘’](?=\s*+(?:[,;:#]|$))"
STRING = rf"(?<![^\s.,;=)])(?:{_JSON_STRING}|{_TYPOGRAPHIC})|(?<![^,;=])\s*+{_SINGLE}"
_STRING = re.compile(STRING)
_QUOTED_NAME = re.compile(f"{_TYPOGRAPHIC}|{_SINGLE}")
_HAS_A_QUOTE = re.compile(f"[\"'‘’‚{_MARKS}]").search
_PLAIN_NAME = re.compile(r"[^\W\d][\w'.-]*+(?: [\w'.-]++)*+")
_PLAIN_TEXT = re.compile(r'[^\s"#=,]++(?: [^\s"#=,]++)*+')


def masked(text: str) -> str:
    """The text with its strings blanked out, so that only punctuation outside them is found."""
    if not _HAS_A_QUOTE(text):
        return text
    return _STRING.sub(lambda string: "_" * len(string[0]), text)


def split_list(text: str, most: int) -> list[str]:
    """The items between commas or semicolons, still quoted: at most `most` and then the rest."""
    items = masked(text).replace(";", ",").split(",", most)
    if _HAS_A_QUOTE(text):
        starts = accumulate((len(item) + 1 for item in items), initial=0)
        items = [text[start : end - 1] for start, end in pairwise(starts)]
    items = list(map(str.strip, items))
    return items if items[-1] else items[:-1]


def read_text(written: str) -> str:
    """A tag's text, from a string or from plain words."""
    if not written.startswith('"'):
        return written
    try:
        text: str = json.loads(written, strict=False)
    except ValueError:
        message = f"{quoted(written)} begins with a quotation mark, but is not one JSON string"
        raise UsageError(message) from None
    return text


def read_name(written: str) -> str:
    """A name, in which any run of plain spaces or tabs is one space."""
    if written.startswith('"'):
        return read_text(written)
    if quotation := _QUOTED_NAME.match(written):
        written = written[1:-1] if quotation[0] == written else written
    elif written.startswith(("“", "„", "«")):
        raise UsageError(f"{quoted(written)} begins with a quotation mark that is not closed")
    return " ".join(written.split())


def as_json(value: object) -> str:
    """JSON that keeps other scripts readable, and that is safe to print."""
    return printable(json.dumps(value, ensure_ascii=False))


def is_plain(name: str) -> bool:
    """Whether a name reads back as itself with no quotation marks."""
    return name.isalpha() or (name.isprintable() and _PLAIN_NAME.fullmatch(name) is not None)


def write_name(name: str) -> str:
    return name if is_plain(name) else as_json(name)


def write_text(text: str) -> str:
    return text if _PLAIN_TEXT.fullmatch(text) and text.isprintable() else as_json(text)
