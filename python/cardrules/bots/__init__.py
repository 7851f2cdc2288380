"""Computer players, hints and simulation. Nothing here uses a card that its player has not seen."""

from cardrules.bots._bot import LEVELS, Bot, Level
from cardrules.bots._search import RankedMove, perft, rank_moves
from cardrules.bots._simulate import Simulation, simulate
from cardrules.engine._publishing import publish as _publish

__all__ = ["LEVELS", "Bot", "Level", "RankedMove", "Simulation", "perft", "rank_moves", "simulate"]
_publish(globals())
