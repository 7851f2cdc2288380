"""Computer players, hints and simulation. Nothing here uses a card that its player has not seen."""

from cardrules.bots._agent import Agent, AgentError, ask, name_of
from cardrules.bots._bot import LEVELS, Bot, Level
from cardrules.bots._search import RankedMove, perft, rank_moves
from cardrules.bots._simulate import Simulation, self_play, simulate
from cardrules.engine._publishing import publish as _publish

__all__ = [
    "LEVELS",
    "Agent",
    "AgentError",
    "Bot",
    "Level",
    "RankedMove",
    "Simulation",
    "ask",
    "name_of",
    "perft",
    "rank_moves",
    "self_play",
    "simulate",
]
_publish(globals())
