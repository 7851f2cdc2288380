"""The functions that pickles call.

Stored pickles name this module and these functions, so none of them may ever move or change its
arguments: a new layout gets a new function. They go through the usual checks, and store moves and
cards as text, so that nothing depends on how the core lays out a position.
"""

from typing import TYPE_CHECKING, Any

from cardrules._native import Card, Move

if TYPE_CHECKING:
    from cardrules.engine._game import Game
    from cardrules.engine._record import GameRecord, Labels, Record
    from cardrules.engine._rules import BaseRules
    from cardrules.engine._series import Series


def card(text: str) -> Card:
    return Card.parse(text)


def move(text: str) -> Move:
    return Move.parse(text)


def rules_1(rules_class: "type[BaseRules]", options: dict[str, Any]) -> "BaseRules":
    return rules_class(**options)


def record_1(document: dict[str, Any]) -> "Record":
    from cardrules.records._json_reader import read_document

    return read_document(document)


def game_record_1(document: dict[str, Any]) -> "GameRecord":
    from cardrules.records._json_reader import read_game

    return read_game(document)


def game_1(
    game_class: "type[Game]",
    rules: "BaseRules",
    deal: dict[str, Any],
    seats: bytes,
    moves: str,
) -> "Game":
    game = game_class.__new__(game_class)
    game._start(rules, **deal)
    for seat, text in zip(seats, moves.splitlines(), strict=True):
        game.play(text, seat)
    return game


def series_1(
    series_class: "type[Series]",
    rules: Any,
    setup: dict[str, Any],
    labels: "Labels",
    steps: "list[Game | int]",
) -> "Series":
    from cardrules.engine._series import Series

    series = series_class.__new__(series_class)
    Series.__init__(series, rules, **setup)
    series._restore(labels, steps)
    return series
