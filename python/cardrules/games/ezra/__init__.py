"""Ezra: a memory game with plays out of turn, and with house rules, its relatives."""

from cardrules.engine._events import Drew, Reshuffled
from cardrules.engine._registry import register as _register
from cardrules.games.ezra._events import (
    Called,
    Continued,
    Declined,
    Discarded,
    EzraEvent,
    Gave,
    Looked,
    Marked,
    Penalized,
    Picked,
    Showed,
    Skipped,
    Snapped,
    Swapped,
    Switched,
    Took,
)
from cardrules.games.ezra._game import Ezra
from cardrules.games.ezra._messages import MESSAGES as _MESSAGES
from cardrules.games.ezra._presets import PRESETS as _PRESETS
from cardrules.games.ezra._rules import EzraRules, Power
from cardrules.games.ezra._view import EzraPhase, EzraView, Held, Position, Slot

__all__ = [
    "Called",
    "Continued",
    "Declined",
    "Discarded",
    "Drew",
    "Ezra",
    "EzraEvent",
    "EzraPhase",
    "EzraRules",
    "EzraView",
    "Gave",
    "Held",
    "Looked",
    "Marked",
    "Penalized",
    "Picked",
    "Position",
    "Power",
    "Reshuffled",
    "Showed",
    "Skipped",
    "Slot",
    "Snapped",
    "Swapped",
    "Switched",
    "Took",
]
_register(globals(), _MESSAGES, **_PRESETS)
