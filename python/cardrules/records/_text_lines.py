"""Sorting the lines of a text record into titles, settings, games and moves."""

import io
import re
from typing import Any

import msgspec

from cardrules._native import Card, Move, read_cards, read_faces, read_line, take_plain_moves
from cardrules.engine._cards import Face, card_words
from cardrules.engine._errors import RecordError, RulesError, UsageError, reported_as
from cardrules.engine._lines import Line, line_of
from cardrules.engine._options import read_integer
from cardrules.engine._quoting import is_plain, masked, read_name, split_list
from cardrules.engine._record_shape import check_format
from cardrules.engine._roster import seat_meant, seats_meant
from cardrules.records._keys import GAME_KEYS, all_keys
from cardrules.records._lines import GameLines
from cardrules.text import nearest, quoted, suggestion

MOST_LISTED = 16
UNKNOWN_DECK = ("?", "??")

_SEAT_NUMBERS = {str(seat): seat for seat in range(8)}
_MOST_TITLE_LINES = 200
_HEADER = re.compile(r"\[\s*+game\s*+([0-9]{1,9})\s*+\]", re.IGNORECASE)
_MOVE_NUMBER = re.compile(r"[0-9]++\s*+[.)]\s*+")
_JSON_OPENING = re.compile(r'\[?\s*+\{\s*+(?:"|$)')
_OPENING_WORDS = re.compile(r"\W*+(\w{1,30})(?:[\s-]++(\w{1,30}))?\s*+(:?)")


class Setting(msgspec.Struct, frozen=True):
    """A line `key = value` or `key.part = value`. The key is in lower case."""

    key: str
    part: str | None
    value: str
    line: int


class Section:
    """What stands under one `[game N]`, or above the first."""

    def __init__(self, header: int | None) -> None:
        self.lines = GameLines(header)
        self.settings: dict[tuple[str, str | None], Setting] = {}
        self.deck: list[Card] | None = None
        self.shuffles: list[list[Card]] = []
        self.face_up: list[Face | None] | None = None
        self.moves: list[tuple[int, Move]] = []
        self.shown: dict[int, Face | None] = {}
        self.has: list[tuple[int, int, tuple[Face | None, ...]]] = []

    def add(self, line: Line, number: int) -> None:
        seat, move, *noted = line
        if move is None:
            self.has.append((len(self.moves), seat, noted[0]))
            self.lines.has.append(number)
            return
        if noted:
            self.shown[len(self.moves)] = noted[0]
        self.moves.append((seat, move))
        self.lines.moves.append(number)


class SortedLines:
    """A text's sections. Only names, cards and moves are read here; the rest is left as typed."""

    def __init__(self, text: str) -> None:
        self.top = self._section = Section(None)
        self.games: list[Section] = []
        self.names: tuple[str, ...] = ()
        self._title_lines = 0
        # The ways to write a player that need no closer look.
        self._plain_seats: dict[str, int] = {}
        # The cards that a line with nothing but cards would add to, and the code for their faults.
        self._wrapping: tuple[list[Any], str] | None = None
        self._last_card_line = 0
        self._sort(text)

    def _sort(self, text: str) -> None:
        source, number = io.StringIO(text), 1
        while True:
            moves, lines = self._section.moves, self._section.lines.moves
            line = take_plain_moves(source, self._plain_seats, moves, self._section.shown)
            if taken := len(moves) - len(lines):
                lines.fromlist([*range(number, number := number + taken)])
            if line is None:
                return
            if not line.isspace() and (move := self._take(line, number)):
                self._section.add(move, number)
            number += 1

    def _take(self, line: str, number: int) -> Line | None:
        """Return the line's move, or file whatever else it is."""
        outline = masked(line).partition("#")[0]
        line = line[: len(outline)]
        equals, colon = outline.find("="), outline.find(":")
        try:
            if equals >= 0 and not 0 <= colon < equals:
                self._take_setting(line[:equals].strip(), line[equals + 1 :].strip(), number)
            elif not (line := line.strip()):
                pass
            elif line[0] == "[" and (header := _HEADER.fullmatch(line)):
                self._take_header(int(header[1]), number)
            elif not self.top.settings and not self.games:
                self._take_title(line)
            elif colon >= 0:
                colon -= len(outline) - len(outline.lstrip())
                return self._read_move(line[:colon].rstrip(), line[colon + 1 :].lstrip(), number)
            else:
                self._take_wrapped_cards(line, number)
        except RecordError:
            raise
        except UsageError as error:
            raise self._fault("syntax", str(error), number) from None
        return None

    def _fault(self, code: str, message: str, line: int) -> RecordError:
        return RecordError(
            code, message, line=line, game=len(self.games) - 1 if self.games else None
        )

    def _take_title(self, line: str) -> None:
        self._title_lines += 1
        if self._title_lines > _MOST_TITLE_LINES:
            raise UsageError(
                f"there is no setting, such as 'game = ezra', in {_MOST_TITLE_LINES} lines"
            )
        if _JSON_OPENING.match(line):
            raise UsageError("this looks like JSON, which may have nothing above its first '{'")
        if "=" in line:
            raise UsageError(f"{quoted(line)} is neither a setting nor a title, which has no '='")
        if words := _OPENING_WORDS.match(line):
            first, second, colon = words.groups("")
            cutoff = 0.75 if colon else 0.8
            key = nearest(f"{first}_{second}", all_keys(), 0.9) or nearest(
                first, all_keys(), cutoff
            )
            if key:
                raise UsageError(_not_a_setting(line, key) + ", and a title like it needs a '#'")
        if ":" in line and _is_move(line.rpartition(":")[2]):
            raise UsageError("a move stands above the settings, such as 'game = ezra'")

    def _take_header(self, game: int, number: int) -> None:
        if game != len(self.games) + 1:
            raise UsageError(f"[game {game}] stands where [game {len(self.games) + 1}] is due")
        if not self.games:
            strays = [each.line for each in self.top.settings.values() if each.key in GAME_KEYS]
            if strays := [
                *strays,
                *self.top.lines.shuffles,
                *self.top.lines.moves[:1],
                *self.top.lines.has[:1],
            ]:
                raise self._fault("syntax", "this line belongs under [game 1]", min(strays))
        self._section, self._wrapping = Section(number), None
        self.games.append(self._section)

    def _take_setting(self, written: str, value: str, number: int) -> None:
        key, dot, rest = written.partition(".")
        key, part = key.rstrip().lower(), read_name(rest.strip()) if dot else None
        section, self._wrapping = self._section, None
        if self.games and (dot or (key not in GAME_KEYS and key != "seed")):
            raise UsageError(self._not_of_a_game(written, key))
        if earlier := section.settings.get((key, part)):
            raise UsageError(f"{quoted(written)} is already set on line {earlier.line}")
        if key == "shuffle" and not dot:
            section.shuffles.append([])
            section.lines.shuffles.append(number)
            self._add_cards(section.shuffles[-1], "bad_shuffle", value, number)
            return
        section.settings[key, part] = Setting(key, part, value, number)
        if dot:
            return
        section.lines.settings[key] = number
        if key == "deck" and value not in UNKNOWN_DECK:
            section.deck = []
            self._add_cards(section.deck, "bad_deck", value, number)
        elif key == "face_up":
            section.face_up = []
            self._add_cards(section.face_up, "bad_deck", value, number)
        elif key == "format":
            version = read_integer(value)
            check_format(value if version is None else version, number)
        elif key == "players" and read_integer(value) is None:
            try:
                self.names = _read_names(value)
            except RulesError as error:
                raise self._fault("bad_rules", str(error), number) from None
            if len(set(self.names)) == len(self.names):
                self._plain_seats |= {n: seat for seat, n in enumerate(self.names) if is_plain(n)}
        elif key == "game":
            self._plain_seats |= _SEAT_NUMBERS

    def _not_of_a_game(self, written: str, key: str) -> str:
        if key in all_keys() and key not in GAME_KEYS:
            return f"{quoted(written)} is a setting of the whole record: put it above [game 1]"
        if seats_meant(written, self.names):
            return "a move takes ':' after the player, not '='"
        return f"a game has no setting {quoted(written)}{suggestion(key, (*GAME_KEYS, 'seed'))}"

    def _take_wrapped_cards(self, line: str, number: int) -> None:
        lines = self._section.lines
        follows_cards = self._last_card_line > max([0, *lines.moves[-1:], *lines.has[-1:]])
        if self._wrapping and follows_cards and _starts_with_a_card(line):
            self._add_cards(*self._wrapping, line, number)
        elif (key := line.split(maxsplit=1)[0].partition(".")[0].lower()) in all_keys():
            raise UsageError(_not_a_setting(line, key))
        else:
            forms = "a setting ('key = value'), a move ('Ann: draw') or '[game N]'"
            raise UsageError(f"{quoted(line)} is not {forms}")

    def _add_cards(self, cards: list[Any], code: str, text: str, number: int) -> None:
        self._wrapping, self._last_card_line = (cards, code), number
        with reported_as(code, number, len(self.games) - 1 if self.games else None):
            if cards is self._section.face_up:
                cards[:] = read_faces([*cards, *read_faces(text)])
            else:
                cards[:] = read_cards([*cards, *card_words(text)])

    def _read_move(self, who: str, move: str, number: int) -> Line:
        seats = seats_meant(who, self.names)
        if not seats and (numbered := _MOVE_NUMBER.match(who)):
            who = who[numbered.end() :]
            seats = seats_meant(who, self.names)
        if not seats and not _is_move(move):
            if key := nearest(who.partition(".")[0], all_keys(), 0.75):
                raise UsageError(_not_a_setting(f"{who}: {move}", key))
            raise UsageError(f"{quoted(who)} is not a player, and {quoted(move)} is not a move")
        code = "unknown_player"
        try:
            seat = seats[0] if len(seats) == 1 else seat_meant(who, self.names)
            code = "malformed_move"
            return line_of(seat, move)
        except UsageError as error:
            raise self._fault(code, str(error), number) from None


def _read_names(value: str) -> tuple[str, ...]:
    written = split_list(value, MOST_LISTED)
    if not all(written):
        raise UsageError("players has two commas with no name between them")
    if len(written) == 1:
        raise RulesError("players must be a number, or names with commas between them")
    return tuple(map(read_name, written))


def _not_a_setting(line: str, key: str) -> str:
    instead = ", not ':'" if ":" in line else ""
    return f"{quoted(line)} looks like the setting {key!r}, which takes '='{instead}"


def _is_move(text: str) -> bool:
    return read_line(0, text) is not None


def _starts_with_a_card(line: str) -> bool:
    return any(
        _is_move(f"has {' '.join(card_words(line)[:n])}") for n in (1, 2) if card_words(line)
    )
