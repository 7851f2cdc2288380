"""Reading a JSON record."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from cardrules._native import Move, read_cards
from cardrules.engine._errors import RecordError, RulesError, UsageError
from cardrules.engine._numbers import seed_or_fresh
from cardrules.engine._record import FORMAT, NO_LABELS, GameRecord, Record, relabelled
from cardrules.engine._text import printable, shown, suggestion
from cardrules.games import Rules
from cardrules.games._registry import merged, preset_named
from cardrules.records import _json_form as form
from cardrules.records._faults import check_format, reported_as

MAX_DEPTH = 32

# It takes an unclosed string too, so that no text makes it start again.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_json(text: str) -> Record:
    """The record that a JSON text spells."""
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    if any(depth > MAX_DEPTH for depth in accumulate(map(_NESTING.__getitem__, brackets))):
        raise RecordError("too_large", f"the JSON is nested more than {MAX_DEPTH} deep")
    try:
        # msgspec would let a repeated key replace the first one unnoticed.
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        found = shown(text[error.pos : error.pos + 12]) if error.pos < len(text) else "the end"
        message = (
            f"not valid JSON at column {error.colno}, {found}: {error.msg.removesuffix(' at')}"
        )
        raise RecordError("syntax", message, line=error.lineno) from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("syntax", "the JSON has a number with too many digits") from None
    return read_document(document)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = {}
    for key, value in pairs:
        if key in entries:
            raise RecordError("syntax", f"the key {shown(key)} is given twice")
        entries[key] = value
    return entries


def read_document(document: dict[str, Any]) -> Record:
    """The record that decoded JSON stands for."""
    check_format(document.get("format", FORMAT))
    given = _converted(document | {"games": []} if "games" in document else document, form.Record)
    if not isinstance(document["games"], list):
        raise RecordError("syntax", f"games must be a list, not {shown(document['games'])}")
    with reported_as("bad_rules"):
        rules, seed = _rules(given), _seed(given.seed)
    with reported_as("syntax"):
        players = given.players if isinstance(given.players, list) else None
        names, tags = relabelled(NO_LABELS, players, given.tags, rules.players)
    games = tuple(read_game(game, index) for index, game in enumerate(document["games"]))
    return Record(rules=rules, players=names, tags=tags, seed=seed, games=games)


def read_game(document: object, index: int | None = None) -> GameRecord:
    """One game of a JSON record."""
    given = _converted(document, form.GameRecord, index)
    with reported_as("bad_rules", game=index):
        seed = _seed(given.seed)
    with reported_as("bad_deck", game=index):
        deck = None if given.deck is None else read_cards(given.deck)
    with reported_as("bad_shuffle", game=index):
        shuffles = tuple(map(read_cards, given.shuffles or ()))
    with reported_as("malformed_move", game=index):
        moves = _moves(given.moves)
    return GameRecord(
        dealer=given.dealer,
        seats=given.seats,
        seed=seed,
        deck=deck,
        shuffles=shuffles,
        moves=moves,
        scores=given.scores,
        withdrawn=given.withdrawn or (),
    )


_Form = TypeVar("_Form", form.Record, form.GameRecord)


def _converted(document: object, shape: type[_Form], game: int | None = None) -> _Form:
    fields = shape.__struct_fields__
    for key in document if isinstance(document, dict) else ():
        if key not in fields:
            message = f"there is no field {shown(key)}{suggestion(key, fields)}"
            raise RecordError("syntax", message, game=game)
    try:
        return msgspec.convert(document, shape)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        message = printable(str(error))
        if message.endswith("`$.seed`"):
            message = 'seed must be digits in a string, such as "7": JavaScript rounds big numbers'
        raise RecordError("syntax", message, game=game) from None


def _rules(given: form.Record) -> Rules:
    preset, options = preset_named(given.game.lower()), dict(given.rules or {})
    if options.pop("game", given.game) not in (given.game, preset.game):
        raise RulesError(f"rules are for another game than {shown(given.game)}")
    count = len(given.players) or None if isinstance(given.players, list) else given.players
    if count is not None and options.setdefault("players", count) != count:
        stated = shown(options["players"])
        raise RulesError(f"rules have {stated} players, but players gives {shown(count)}")
    return merged(preset, options)


def _seed(seed: str | int | None) -> int | None:
    return None if seed is None else seed_or_fresh(int(seed))


def _moves(written: list[tuple[int, str]]) -> tuple[tuple[int, Move], ...]:
    read = {}
    for pair in dict.fromkeys(written):
        try:
            read[pair] = (pair[0], Move.parse(pair[1]))
        except UsageError as error:
            raise UsageError(f"move {written.index(pair) + 1}: {error}") from None
    return tuple(map(read.__getitem__, written))
