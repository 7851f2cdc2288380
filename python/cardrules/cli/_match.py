"""A series between one person and bots, and the file that it is kept in."""

from collections.abc import Sequence
from pathlib import Path

from cardrules import Record, Series, UsageError, dump
from cardrules.bots import LEVELS, Agent, ask
from cardrules.text import quoted

LEVEL_TAG = "bot_level"
SEAT_TAG = "human_seat"
_OWN_AGENT = "agent"


def saved_levels(record: Record, usual: str) -> list[str]:
    """The bots that a series was saved with. A file never says what code to run."""
    levels = record.tags.get(LEVEL_TAG, usual).split(",")
    if not set(levels) <= set(LEVELS):
        saved = "an agent" if _OWN_AGENT in levels else quoted(",".join(levels))
        raise UsageError(f"this series was played against {saved}: give --bots or --level")
    return levels


class Match:
    """`labelled` is a record with the names and tags to keep. `bots` are one, or one a seat."""

    def __init__(
        self,
        series: Series,
        labelled: Record,
        seat: int,
        bots: Sequence[str | Agent],
        seed: int | None,
    ) -> None:
        self.series, self.seat, self.seed = series, seat, seed
        self.names = labelled.players
        self.file: Path | None = None
        others = [other for other in range(series.rules.players) if other != seat]
        if len(bots) not in (1, len(others)):
            wanted = "name one, or one each"
            raise UsageError(f"--bots names {len(bots)} for {len(others)} other seats: {wanted}")
        self._bots = {other: bots[place % len(bots)] for place, other in enumerate(others)}
        levels = (bot if isinstance(bot, str) else _OWN_AGENT for bot in bots)
        self._tags = {**labelled.tags, LEVEL_TAG: ",".join(levels), SEAT_TAG: str(seat)}

    def let_bots_move(self) -> None:
        """Play on until it is the person's move, or the game is over."""
        game = self.series.game
        while (mover := game.current_player) is not None and mover != self.seat:
            game.play(ask(self._bots[mover], game, mover, seed=self.seed), mover)

    def save_as(self, file: Path) -> None:
        """Save to this file, now and from now on."""
        if file.exists() and not (self.file and file.samefile(self.file)):
            raise UsageError(f"{file} exists: go on from it with --resume, or choose another name")
        self._write(file)
        self.file = file

    def save(self) -> None:
        if self.file:
            self._write(self.file)

    def _write(self, file: Path) -> None:
        dump(self.series.record(players=self.names, tags=self._tags), file)
