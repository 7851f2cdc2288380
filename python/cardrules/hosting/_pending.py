"""Stand-ins until the engine has these."""

from cardrules.engine._values import Verdict

_SENTENCES = {
    "series_over": "The series is over.",
    "game_unfinished": "The game is not over yet.",
    "not_in_series": "You are already out of this series.",
    "too_many_moves": "This table has had all its moves; open a new one.",
    "bad_cursor": "This table has sent no such cursor.",
    "stale_move": "The table has moved on since you chose that.",
    "unknown_player": "No such seat.",
}


def refused(code):
    return Verdict(False, code, _SENTENCES[code])


def window_is_open(game):
    return game.phase == "snap"
