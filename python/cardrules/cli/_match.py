"""A series between one person and bots, and the file that it is kept in."""

from pathlib import Path

from cardrules import Record, Series, UsageError, dump
from cardrules.bots import Bot

LEVEL_TAG = "bot_level"
SEAT_TAG = "human_seat"


class Match:
    """`labelled` is a record with the names and tags to keep."""

    def __init__(self, series: Series, labelled: Record, seat: int, bot: Bot) -> None:
        self.series, self.seat, self.bot = series, seat, bot
        self.names = labelled.players
        self.file: Path | None = None
        self._tags = {**labelled.tags, LEVEL_TAG: bot.level, SEAT_TAG: str(seat)}

    def let_bots_move(self) -> None:
        """Play on until it is the person's move, or the game is over."""
        game = self.series.game
        while (mover := game.current_player) is not None and mover != self.seat:
            game.play(self.bot.choose(game, mover), mover)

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
