"""Where pickles find the mapping of a legal move's verdict. It may never move."""

from cardrules.engine._frozen import FrozenDict as FrozenDict
