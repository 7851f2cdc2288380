"""Where a record's faults lie, and the checks that both spellings share."""

from array import array
from types import TracebackType

from cardrules.engine._errors import CardRulesError, RecordError
from cardrules.engine._record import FORMAT, Record
from cardrules.engine._text import shown


class GameLines:
    """The lines of a text on which one game's parts stand."""

    __slots__ = ("header", "moves", "settings", "shuffles")

    def __init__(self, header: int | None = None) -> None:
        self.header = header
        self.settings: dict[str, int] = {}
        self.shuffles: list[int] = []
        self.moves = array("I")


def remember_lines(record: Record, lines: list[GameLines]) -> Record:
    """Keep the lines beside the record's fields, where comparing records does not see them."""
    vars(record)["_lines"] = lines
    return record


def was_text(record: Record) -> bool:
    """Whether the record was read from the text spelling."""
    return "_lines" in vars(record)


def lines_of(record: Record, game: int) -> GameLines:
    """The lines of one game; none for a record that was not read from text."""
    lines: list[GameLines] | None = vars(record).get("_lines")
    return lines[game] if lines else GameLines()


class reported_as:
    """A block whose errors are a fault of the record, with this code and at this place."""

    __slots__ = ("_code", "_game", "_line")

    def __init__(self, code: str, line: int | None = None, game: int | None = None) -> None:
        self._code, self._line, self._game = code, line, game

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, CardRulesError) and not isinstance(error, RecordError):
            raise RecordError(self._code, str(error), line=self._line, game=self._game) from None


def check_format(version: object, line: int | None = None) -> None:
    """Refuse any format but the one that this release knows."""
    if type(version) is not int:
        message = f"format must be a whole number such as {FORMAT}, not {shown(version)}"
        raise RecordError("syntax", message, line=line)
    if version != FORMAT:
        message = f"this is format {shown(version)}, and this cardrules reads format {FORMAT}"
        raise RecordError("unsupported_format", message, line=line)
