"""What the files in `golden/format-1` hold. They are never rewritten: a new format adds its own.

No bot plays here, since bots may change.
"""

from cardrules import (
    REFEREE,
    SPECTATOR,
    AlfredRules,
    Card,
    CardRulesError,
    Move,
    Series,
    loads,
    make_rules,
    replay,
)
from cardrules.bots import Bot

NAMES = ["Ann", "Lee, Bo", "李", "4"]
TAGS = {"date": "2026-12-25", "a = b": "two\nlines # 2"}


def play_on(game, plies=10_000):
    """A fixed line of play, with no call until the stock has been reshuffled."""
    while plies and not game.is_over:
        moves = [m for m in game.legal_moves() if m.kind != "call" or game.ply > 150]
        game.play(moves[(game.ply * game.ply + game.ply // 3) % len(moves)])
        plies -= 1
    return game


def series_of(rules):
    """A finished game, a withdrawal, and a game in progress, with names and tags."""
    series = Series(rules, seed=2**127 + 1, dealer=1)
    play_on(series.deal())
    series.withdraw(2)
    play_on(series.deal(), plies=14)
    return replay(series.record(players=NAMES, tags=TAGS))


def all_series():
    cambio = make_rules("cambio", max_games=None, elimination_score=10_000, max_turns=90)
    return {
        "alfred": series_of(AlfredRules(players=4, must_match=True, target_score=99)),
        "cambio": series_of(cambio),
    }


def error_of(call):
    try:
        call()
    except CardRulesError as error:
        return error
    raise AssertionError("it raised nothing")


def one_event_of_each_type(series):
    events = (event for game in series.games for event in game.events(REFEREE))
    return {event.type: event for event in events}


def all_values():
    values = {
        "small": (Card.parse("X2"), Move.parse("grab 1 2"), SPECTATOR),
        "bot": Bot("easy", seed=3),
    }
    for name, series in all_series().items():
        game = series.game
        values[name] = {
            "series": series,
            "game": game,
            "rules": series.rules,
            "record": series.record(),
            "game record": series.record().games[0],
            "views": [game.view(0), game.view(1, recall=True), series.games[0].view(REFEREE)],
            "events": one_event_of_each_type(series),
            "verdict": game.check("end", 2),
            "illegal move": error_of(lambda game=game: game.play("end", 2)),
        }
    values["record error"] = error_of(
        lambda: replay(loads("game = ezra\nseed = 1\n[game 1]\n0: draw"))
    )
    return values
