"""When a table's bots and clocks next act.

Both follow only from who is to move and since when, so neither tells of a card.
"""

from cardrules.engine._game import Game
from cardrules.hosting._settings import Settings


def time_allowed(game: Game, settings: Settings) -> float | None:
    """How long the window, the turn or the wait for the next deal may last, if it is timed."""
    if has_timed_window(game, settings):
        return settings.snap_seconds
    waits_for_people = game.is_over or settings.people(game.active_players)
    return settings.turn_seconds if waits_for_people else None


def bots_pause(game: Game, settings: Settings) -> float | None:
    """How long the next bot waits, if one is to move."""
    active = game.active_players
    people = settings.people(active)
    if len(people) == len(active):
        return None
    if not game.window_is_open:
        return settings.bot_seconds
    # People get the first half of a window to themselves, and bots never sleep through it.
    if settings.snap_seconds is None:
        return None if people else settings.bot_seconds
    half = settings.snap_seconds / 2
    return half if people else min(settings.bot_seconds, half)


def snaps_on(game: Game, settings: Settings, seat: int) -> bool:
    """Whether a person who has just answered the window may answer again, and needs time to."""
    return game.window_is_open and seat in settings.people(game.active_players)


def has_timed_window(game: Game, settings: Settings) -> bool:
    return game.window_is_open and settings.snap_seconds is not None
