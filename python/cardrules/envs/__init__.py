"""The games for learning programs: arrays, batches, and adapters to other libraries."""

from cardrules.envs import _extra

with _extra.needing_the_extra("numpy"):
    from cardrules.arrays import Batch, Encoding, Step

__all__ = ["Batch", "Encoding", "Step"]
