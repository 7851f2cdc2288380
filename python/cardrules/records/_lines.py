"""The lines of a text on which a record's parts stand."""

from array import array

from cardrules.engine._record import Record


class GameLines:
    """The lines of a text on which one game's parts stand."""

    __slots__ = ("has", "header", "moves", "settings", "shuffles")

    def __init__(self, header: int | None = None) -> None:
        self.header = header
        self.settings: dict[str, int] = {}
        self.shuffles: list[int] = []
        self.has: list[int] = []
        self.moves = array("I")


def remember_lines(record: Record, lines: list[GameLines]) -> Record:
    """Keep the lines beside the record's fields, where comparing records does not see them."""
    vars(record)["_lines"] = lines
    return record


def text_lines(record: Record, game: int) -> GameLines:
    """The lines of one game; none for a record that was not read from text."""
    lines: list[GameLines] | None = vars(record).get("_lines")
    return lines[game] if lines else GameLines()
