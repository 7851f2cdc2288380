"""The games, each in a package of its own, and the unions of their types."""

from typing import TypeAlias as _TypeAlias

from cardrules.games import alfred, ezra

Rules: _TypeAlias = alfred.AlfredRules | ezra.EzraRules
Phase: _TypeAlias = alfred.AlfredPhase | ezra.EzraPhase
View: _TypeAlias = alfred.AlfredView | ezra.EzraView
Event: _TypeAlias = alfred.AlfredEvent | ezra.EzraEvent

__all__ = ["Event", "Phase", "Rules", "View", "alfred", "ezra"]
