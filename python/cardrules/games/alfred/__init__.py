"""Alfred: shedding by sums."""

from cardrules.engine._data import publish as _publish
from cardrules.games.alfred._events import AlfredEvent, Challenged, Matched, Passed
from cardrules.games.alfred._game import Alfred
from cardrules.games.alfred._rules import AlfredRules
from cardrules.games.alfred._view import AlfredPhase, AlfredView

__all__ = [
    "Alfred",
    "AlfredEvent",
    "AlfredPhase",
    "AlfredRules",
    "AlfredView",
    "Challenged",
    "Matched",
    "Passed",
]
_publish(globals())
