"""Computer players, hints and simulation. Nothing here uses a card that its player has not seen."""

from cardrules._data import publish as _publish
from cardrules.bots._bot import LEVELS, Bot, Level
from cardrules.bots._search import RankedMove, perft, rank_moves
from cardrules.bots._simulate import Simulation, simulate

__all__ = ["LEVELS", "Bot", "Level", "RankedMove", "Simulation", "perft", "rank_moves", "simulate"]
_publish(globals())
