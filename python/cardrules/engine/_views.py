"""What the views of all games share."""

from typing import NamedTuple

from cardrules._native import Move
from cardrules.engine._data import Data
from cardrules.engine._values import Observer, Result
from cardrules.engine._wording import Wording


class Row(NamedTuple):
    """One line of a table drawn in text."""

    label: str
    text: str
    is_active: bool = False


class BaseView(Data, frozen=True, tag_field="game"):
    """What one viewer may see of a game: enough to draw the table after a reconnect."""

    player: int | Observer
    seats: tuple[int, ...]
    dealer: int
    ply: int
    stamp: str
    phase: str
    active_players: tuple[int, ...]
    legal_moves: tuple[Move, ...]
    result: Result | None

    def __str__(self) -> str:
        rows = [Row("Phase", f"{self.phase}, ply {self.ply}"), *self._rows(Wording())]
        return "\n".join(f"{' >'[row.is_active]} {row.label:<8} {row.text}" for row in rows)

    def _rows(self, words: Wording) -> list[Row]:
        raise NotImplementedError
