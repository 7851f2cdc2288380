"""An embeddable rules engine for card games with hidden cards.

>>> game = Ezra(EzraRules(players=3), seed=7)
>>> game.check("draw", player=0).code
'wrong_phase'
>>> game.play("peek 2", player=0)
>>> game.view(0).peeked
((2,), (), ())
"""

from cardrules import bots
from cardrules._native import VERSION as _VERSION
from cardrules._native import Card, Move
from cardrules.engine._data import publish as _publish
from cardrules.engine._errors import (
    CardRulesError,
    IllegalMove,
    RecordError,
    RulesError,
    UsageError,
)
from cardrules.engine._events import Ended
from cardrules.engine._game import Game, new_game
from cardrules.engine._record import GameRecord, Record
from cardrules.engine._series import Series
from cardrules.engine._values import (
    REFEREE,
    SPECTATOR,
    MoveKind,
    Observer,
    Rank,
    Result,
    Suit,
    Verdict,
)
from cardrules.games import Event, Phase, Rules, View
from cardrules.games._registry import make_rules
from cardrules.games._schema import json_schema
from cardrules.games.alfred import Alfred, AlfredEvent, AlfredPhase, AlfredRules, AlfredView
from cardrules.games.ezra import Ezra, EzraEvent, EzraPhase, EzraRules, EzraView
from cardrules.hosting._bot_turn import BotTurn
from cardrules.hosting._restore import restore
from cardrules.hosting._table import Table
from cardrules.hosting._update import TimedOut, Update
from cardrules.records._files import dump, dumps, load, loads
from cardrules.records._replay import replay

__version__: str = _VERSION

__all__ = [
    "REFEREE",
    "SPECTATOR",
    "Alfred",
    "AlfredEvent",
    "AlfredPhase",
    "AlfredRules",
    "AlfredView",
    "BotTurn",
    "Card",
    "CardRulesError",
    "Ended",
    "Event",
    "Ezra",
    "EzraEvent",
    "EzraPhase",
    "EzraRules",
    "EzraView",
    "Game",
    "GameRecord",
    "IllegalMove",
    "Move",
    "MoveKind",
    "Observer",
    "Phase",
    "Rank",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "RulesError",
    "Series",
    "Suit",
    "Table",
    "TimedOut",
    "Update",
    "UsageError",
    "Verdict",
    "View",
    "bots",
    "dump",
    "dumps",
    "json_schema",
    "load",
    "loads",
    "make_rules",
    "new_game",
    "replay",
    "restore",
]
_publish(globals())
