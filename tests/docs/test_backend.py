"""The example backend does what its page says."""

import asyncio
import json
import runpy
import subprocess
import sys
from pathlib import Path

from cardrules import EzraRules

FILE = Path(__file__).parents[2] / "docs" / "examples" / "backend.py"
Table = runpy.run_path(FILE)["Table"]


class Clients:
    def __init__(self, file):
        self.inboxes = [[], []]
        self.table = Table(file, EzraRules(players=2, peeks=1), self.deliver, snap_seconds=0)

    def deliver(self, seat, message):
        self.inboxes[seat].append(json.loads(json.dumps(message)))

    def view(self, seat):
        return next(each["view"] for each in reversed(self.inboxes[seat]) if "view" in each)

    def click(self, seat, move):
        message = {"move": move, "stamp": self.view(seat)["stamp"]}
        self.table.receive(seat, message)
        return message

    def cards_seen(self, seat):
        events = [event for each in self.inboxes[seat] for event in each.get("events", [])]
        return [event["type"] for event in events if event.get("card")]


async def play_with_a_restart(file):
    clients = Clients(file)
    clients.click(1, "peek 0")
    clients.click(0, "peek 0")
    draw = clients.click(0, "draw")
    for junk in (draw, None, {"move": [1]}, {"move": "discard"}):
        clients.table.receive(0, junk)
    codes = [each["refused"]["code"] for each in clients.inboxes[0][-4:]]
    assert codes == ["stale_move", "malformed_move", "malformed_move", "stale_move"]
    assert [clients.cards_seen(seat) for seat in (0, 1)] == [["looked", "drew"], ["looked"]]
    clients.click(0, "discard")

    resumed = Clients(file)
    resumed.table.connect(1)
    assert resumed.view(1) == clients.view(1)
    assert resumed.view(1)["phase"] == "snap"
    await asyncio.sleep(0.01)
    assert resumed.view(1)["phase"] == "turn"
    assert resumed.cards_seen(1) == []
    for seat, move in [(1, "call"), (0, "draw"), (0, "swap 0"), (1, "decline"), (1, "end")]:
        resumed.click(seat, move)
    assert resumed.view(0)["result"]["reason"] == "called"


def test_a_game_with_junk_a_timer_and_a_restart(tmp_path):
    asyncio.run(play_with_a_restart(tmp_path / "table.txt"))


def test_it_is_strictly_typed(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", FILE]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
