"""Viewers who have no seat."""

from enum import Enum
from typing import Final


class Observer(Enum):
    """A viewer who has no seat. No value from JSON equals one, so no client can claim to be one."""

    SPECTATOR = "spectator"
    REFEREE = "referee"

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.value


SPECTATOR: Final = Observer.SPECTATOR
REFEREE: Final = Observer.REFEREE
