"""The games for learning programs: arrays, batches, and adapters to PettingZoo and OpenSpiel."""

from cardrules.engine._data import publish as _publish
from cardrules.envs import _extra

with _extra.needing_the_extra():
    from cardrules.envs._batch import Batch, Step
    from cardrules.envs._encoding import Encoding

__all__ = ["Batch", "Encoding", "Step"]
_publish(globals())
