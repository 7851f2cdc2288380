"""One table of Ezra behind any transport. It validates, broadcasts, times snaps, and resumes."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardrules import Ezra, EzraRules, IllegalMove, dump, load, replay

Send = Callable[[int, dict[str, Any]], None]


class Table:
    """Use it from one event loop. `send(seat, message)` delivers JSON to that seat alone."""

    def __init__(self, file: Path, rules: EzraRules, send: Send, snap_seconds: float = 3) -> None:
        self.file, self.send, self.snap_seconds = file, send, snap_seconds
        game = replay(load(file)).game if file.exists() else Ezra(rules)
        assert isinstance(game, Ezra)
        self.game = game
        # A look is told once, so what came before a restart is not told again.
        self.told = self.game.ply
        self.timed_stamp = ""
        self.save_and_tell()

    def connect(self, seat: int) -> None:
        """A plain view draws the whole table, and shows no card that was looked at."""
        self.send(seat, {"view": self.game.view(seat).to_dict(), "events": []})

    def receive(self, seat: int, message: object) -> None:
        """`seat` comes from your login. `message` is whatever JSON the client sent."""
        fields = message if isinstance(message, dict) else {}
        try:
            self.game.play(fields.get("move", ""), seat, stamp=fields.get("stamp"))
        except IllegalMove as refusal:
            facts = {"code": refusal.code, "message": refusal.message, "details": refusal.details}
            self.send(seat, {"refused": facts})
        else:
            self.save_and_tell()

    def on_timer(self, stamp: str) -> None:
        # The timer of an earlier window has an old stamp and does nothing, so none is cancelled.
        if self.game.close_window(stamp=stamp):
            self.save_and_tell()

    def save_and_tell(self) -> None:
        game = self.game
        dump(game.record(), self.file)
        for seat in game.seats:
            events = [event.to_dict() for event in game.events(seat, since=self.told)]
            self.send(seat, {"view": game.view(seat).to_dict(), "events": events})
        self.told = game.ply
        if game.phase == "snap" and game.stamp != self.timed_stamp:
            self.timed_stamp = game.stamp
            asyncio.get_running_loop().call_later(self.snap_seconds, self.on_timer, game.stamp)
