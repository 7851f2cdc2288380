"""The games as NumPy arrays: numbered actions, observations, and batches of games."""

from cardrules.arrays._batch import Batch, Step
from cardrules.arrays._encoding import Encoding

__all__ = ["Batch", "Encoding", "Step"]
# Released there first, and so named by pickles.
Batch.__module__ = Encoding.__module__ = Step.__module__ = "cardrules.envs"
