"""A record that grows by a line at a time. Its file is all its state, comments included."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardrules import (
    SPECTATOR,
    GameRecord,
    Move,
    Record,
    RecordError,
    Rules,
    Series,
    UsageError,
    dumps,
    loads,
    replay,
)
from cardrules._atomic import write_atomically

_GAME_COUNT = re.compile(r"(?im)^[^\w#\n]*games\s*=.*\n")
_HEADER = re.compile(r"(?im)^[^\w#\n]*\[\s*game\s*\d+\s*\]")
_WITHDRAWN = re.compile(r"(?im)^[^\w#\n]*withdrawn\s*=.*\n")
_COMMENT = re.compile(r"[ \t]++#.*")
_NO_GAMES = "games = 0\n"


class Notebook:
    """Each change is checked by replaying the whole text, and is on disk before it returns."""

    def __init__(self, file: Path, max_bytes: int) -> None:
        self.file, self._max_bytes = file, max_bytes
        self.record: Record
        self.series: Series

    def start(self, rules: Rules, names: Sequence[str]) -> None:
        empty = Series(rules.replace(players=len(names))).record(players=names, seen_by=SPECTATOR)
        self._keep(dumps(empty).replace("format = 1", "format = 2", 1))

    def add(self, line: str) -> None:
        """Add a line to the latest game."""
        self._keep(f"{self._text()}{line}\n")

    def add_game(self, dealer: int, *lines: str) -> None:
        text, number = _GAME_COUNT.sub("", self._text()), len(self.record.games) + 1
        if number == 2 and not _HEADER.search(text):
            text = self._with_first_header(text)
        header = ["", f"[game {number}]", f"dealer = {self.who(dealer)}", "deck = ?"]
        self._keep(text + "\n".join([*header, *lines, ""]))

    def note(self, seat: int, move: Move, card: str) -> None:
        """Put this card on the latest line that has the move, in place of any other note."""
        lines, moves = self._text().splitlines(keepends=True), self.record.games[-1].moves
        for place in reversed(range(len(lines))):
            comment = "".join(_COMMENT.findall(lines[place]))
            line = f"{self.who(seat)}: {move} ({card}){comment}\n"
            text = "".join([*lines[:place], line, *lines[place + 1 :]])
            if loads(text, max_bytes=self._max_bytes).games[-1].moves == moves:
                return self._keep(text)
        raise UsageError(f"the file has no line for '{move}'")

    def withdraw(self, seat: int) -> None:
        if not self.record.games:
            raise UsageError("nobody can leave before the first game")
        earlier, text = self.record.games[-1].withdrawn, self._text()
        if earlier:
            *_, line = _WITHDRAWN.finditer(text)
            text = text[: line.start()] + text[line.end() :]
        self._keep(f"{text}withdrawn = {', '.join(map(self.who, [*earlier, seat]))}\n")

    def undo(self, *, whole_game: bool) -> str:
        """Take back the last line, or a game that has none, and say which."""
        text, games = self._text(), self.record.games
        if whole_game and games and not _HEADER.search(text):
            text = self._with_first_header(text)
        *_, start = 0, *(line.start() for line in re.finditer(r"(?m)^[ \t]*[^#\s]", text))
        last = games[-1] if games else GameRecord()
        if whole_game or not (last.moves or last.has or last.withdrawn or last.winners):
            *_, start = 0, *(header.start() for header in _HEADER.finditer(text))
        if not start:
            raise UsageError("there is nothing to undo")
        is_game = _HEADER.match(text, start) is not None
        self._keep(text[:start] + _NO_GAMES * (is_game and len(games) == 1))
        return f"game {len(games)}" if is_game else " ".join(text[start:].split())

    def who(self, seat: int) -> str:
        """A seat as a line names it."""
        name = self.record.players[seat] if self.record.players else ""
        is_plain = (
            re.fullmatch(r"[^\W\d]\w*( \w+)*", name)
            and (self.record.players or ()).count(name) == 1
        )
        return name if is_plain else str(seat)

    def _text(self) -> str:
        """The file as it is now, in case it was edited meanwhile."""
        self.record = loads(data := self.file.read_bytes(), max_bytes=self._max_bytes)
        if self.record.spelling == "json":
            return dumps(self.record)
        return "".join(f"{line}\n" for line in data.decode("utf-8-sig").splitlines())

    def _with_first_header(self, text: str) -> str:
        lines = text.splitlines(keepends=True)
        for place in range(len(lines) - len(self.record.games[0].moves) + 1):
            headed = "".join([*lines[:place], "[game 1]\n", *lines[place:]])
            try:
                if loads(headed, max_bytes=self._max_bytes) == self.record:
                    return headed
            except RecordError:
                continue
        raise UsageError("for a second game, the file needs a line [game 1] above its first")

    def _keep(self, text: str) -> None:
        record = loads(text, max_bytes=self._max_bytes)
        series = replay(record)
        is_json = (
            self.record.spelling == "json"
            if hasattr(self, "record")
            else self.file.suffix.lower() == ".json"
        )
        if is_json:
            record = loads(text := dumps(record, format="json"), max_bytes=self._max_bytes)
        write_atomically(str(self.file), [text.encode()])
        self.record, self.series = record, series
