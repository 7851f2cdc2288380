"""When the present decision began, by a host's clock that may jump."""

import math
from typing import Self

import msgspec


class Clock(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """While the host's clock runs forward, `began` and `latest_start` are the same.

    When it jumps back, time counts from the jump, so that the table does not stall. If it then
    returns, time counts from `latest_start` again, so that nobody is timed out by the return.
    """

    began: float
    latest_start: float
    changed: float

    @classmethod
    def starting(cls, now: float) -> Self:
        return cls(now, now, now)

    def start_as_of(self, now: float) -> float:
        return self.latest_start if now >= self.latest_start else min(self.began, now)

    def continued(self, now: float) -> "Clock":
        return Clock(self.start_as_of(now), self.latest_start, now)

    def restarted(self, now: float) -> "Clock":
        return Clock(now, max(self.latest_start, now), now)

    def left_until(self, deadline: float, now: float) -> float:
        return round(max(0.0, deadline - self.began - (now - self.start_as_of(now))), 3)

    def after(self, seconds: float) -> float:
        # Even where `began` is so large that adding to it changes nothing, a wait is a wait.
        soonest = math.nextafter(self.began, math.inf) if seconds else self.began
        return max(self.began + seconds, soonest)
