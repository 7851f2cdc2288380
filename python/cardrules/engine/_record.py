"""A record, apart from how it is spelled."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias

import msgspec

from cardrules import _pickles
from cardrules._native import Card, Move
from cardrules.engine._data import FrozenDict
from cardrules.engine._errors import UsageError
from cardrules.engine._rules import changed_options
from cardrules.engine._text import shown

if TYPE_CHECKING:
    from cardrules.games import Rules
else:
    from cardrules.engine._rules import BaseRules as Rules

FORMAT: Final = 1

# The players' names and the tags.
Labels: TypeAlias = tuple[tuple[str, ...] | None, Mapping[str, str]]
NO_LABELS: Final[Labels] = (None, FrozenDict())


class GameRecord(msgspec.Struct, frozen=True, kw_only=True):
    """One game of a `Record`. Cards are listed top first, and `withdrawn` left after the game."""

    dealer: int | None = None
    seats: tuple[int, ...] | None = None
    seed: int | None = None
    deck: tuple[Card, ...] | None = None
    shuffles: tuple[tuple[Card, ...], ...] = ()
    moves: tuple[tuple[int, Move], ...] = ()
    scores: tuple[int, ...] | None = None
    withdrawn: tuple[int, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the game as it stands in a JSON record."""
        return {
            "dealer": self.dealer,
            "seats": None if self.seats is None else list(self.seats),
            "seed": None if self.seed is None else str(self.seed),
            "deck": None if self.deck is None else list(map(str, self.deck)),
            "shuffles": [list(map(str, order)) for order in self.shuffles],
            "moves": [[seat, str(move)] for seat, move in self.moves],
            "scores": None if self.scores is None else list(self.scores),
            "withdrawn": list(self.withdrawn),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.game_record_1, (self.to_dict(),)


class Record(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """One game or a series, finished or not. It is the referee's document: it holds every card.

    `record()`, `load` and `loads` make one, and `replay` checks it.

    Attributes:
        rules: The options.
        players: The names, one for each seat, or `None`.
        tags: Free text, by name.
        seed: The series' seed, which gives its future deals.
        games: The games, in order.
    """

    rules: Rules
    players: tuple[str, ...] | None = None
    tags: Mapping[str, str] = FrozenDict()
    seed: int | None = None
    games: tuple[GameRecord, ...] = ()

    @property
    def format(self) -> int:
        """The version of the record format."""
        return FORMAT

    @property
    def game(self) -> str:
        """The game's name; never a preset's."""
        return self.rules.game

    def to_dict(self) -> dict[str, Any]:
        """Return the record's JSON form, ready for `json.dumps`."""
        options = self.rules.to_dict()
        return {
            "format": FORMAT,
            "game": self.game,
            "rules": {name: options[name] for name in changed_options(self.rules)},
            "players": None if self.players is None else list(self.players),
            "tags": dict(self.tags),
            "seed": None if self.seed is None else str(self.seed),
            "games": [game.to_dict() for game in self.games],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickles.record_1, (self.to_dict(),)


def checked_record(record: object) -> Record:
    """The argument, if it is a record."""
    if not isinstance(record, Record):
        raise UsageError(f"record must be what record() or load returns, not {shown(record)}")
    return record


def card_words(text: str) -> list[str]:
    """The cards of a typed list. Of one longer than any deck, the last word is all the rest."""
    return text.replace(",", " ").replace(";", " ").split(maxsplit=60)


def relabelled(labels: Labels, players: object, tags: object, seats: int) -> Labels:
    """The labels with a caller's names and tags in their place, where those are given."""
    names, known_tags = labels
    if players is not None:
        if isinstance(players, str) or not isinstance(players, Sequence):
            raise UsageError(f"players must be a list of names, not {shown(players)}")
        if len(players) not in (0, seats):
            raise UsageError(f"players must name all {seats} seats, not {len(players)}")
        names = tuple(_text("a player's name", name) for name in players) or None
    if tags is None:
        return names, FrozenDict(known_tags)
    if not isinstance(tags, Mapping):
        raise UsageError(f"tags must map names to texts, not {shown(tags)}")
    pairs = ((_text("a tag's name", k), _text(f"the tag {shown(k)}", v)) for k, v in tags.items())
    return names, FrozenDict(pairs)


def _text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise UsageError(f"{what} must be a string, not {shown(value)}")
    try:
        return value.encode().decode()
    except UnicodeEncodeError:
        raise UsageError(f"{what} has half a surrogate pair, which UTF-8 cannot hold") from None
