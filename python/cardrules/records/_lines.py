"""The lines on which a record's parts stand, for saying where a fault is."""

import json
import re
from array import array
from collections.abc import Iterable, Sequence
from itertools import count

from cardrules.engine._record import Record

_BETWEEN_VALUES = re.compile(r"[\s,:]*+")
_JSON_FIELDS = {"shuffle": "shuffles"}


class GameLines:
    """The lines of a text on which one game's parts stand."""

    __slots__ = ("has", "header", "moves", "settings", "shuffles")

    def __init__(self, header: int | None = None) -> None:
        self.header = header
        self.settings: dict[str, int] = {}
        self.shuffles: list[int] = []
        self.has: list[int] = []
        self.moves = array("I")

    def find(self, key: str | None = None, index: int = 0) -> int | None:
        """The line of a setting, of one of the `moves` or a `shuffle`, or of the game's start."""
        if key is None:
            return self.header or self.find("moves")
        if key not in ("moves", "shuffle"):
            return self.settings.get(key)
        lines = self.shuffles if key == "shuffle" else sorted([*self.moves, *self.has])
        return lines[index] if index < len(lines) else None


class JsonGameLines:
    """The same for JSON, where a line is only looked for once there is a fault."""

    def __init__(self, text: str, game: int) -> None:
        self._text, self._game = text, game

    def find(self, key: str | None = None, index: int = 0) -> int | None:
        path: list[str | int] = ["games", self._game]
        path += [] if key is None else [_JSON_FIELDS.get(key, key)]
        return json_line(self._text, path + [index] * (key in ("moves", "shuffle")))


def json_line(text: str, path: Iterable[str | int]) -> int | None:
    """The line of a value in valid JSON, if it is there and the text has lines to tell apart."""
    decode = json.JSONDecoder().raw_decode

    def skipped(place: int) -> int:
        gap = _BETWEEN_VALUES.match(text, place)
        return gap.end() if gap else place

    place = skipped(0)
    for step in path:
        if (bracket := text[place]) not in "[{":
            break
        place += 1
        for key in count():
            if text[place := skipped(place)] in "]}":
                return None
            if bracket == "{":
                key, place = decode(text, place)
                place = skipped(place)
            if key == step:
                break
            _, place = decode(text, place)
    return text.count("\n", 0, place) + 1 if "\n" in text.strip() else None


def remember_source(record: Record, source: Sequence[GameLines] | str) -> Record:
    """Keep a text's lines, or the JSON, where comparing records does not see them."""
    vars(record)["_json" if isinstance(source, str) else "_lines"] = source
    return record


def lines_in(record: Record, game: int) -> GameLines | JsonGameLines:
    """The lines of one game; none for a record that was not read."""
    if "_json" in vars(record):
        return JsonGameLines(vars(record)["_json"], game)
    lines: list[GameLines] | None = vars(record).get("_lines")
    return lines[game] if lines else GameLines()
