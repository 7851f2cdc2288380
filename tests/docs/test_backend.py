"""The example backend's own parts. `hosting/test_workers.py` plays series against it."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from server.hosting import eventually

FILE = Path(__file__).parents[2] / "docs" / "examples" / "backend.py"
NEW_TABLE = {"rules": {"game": "alfred"}, "seats": ["human", "easy"]}


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'backend.db'}")
    with TestClient(runpy.run_path(FILE)["app"]) as client:
        yield client


def test_the_clock_and_the_bot_move_for_a_player_who_only_watches(client):
    table = client.post("/tables", json=NEW_TABLE | {"turn_seconds": 0.1, "bot_seconds": 0}).json()
    path = f"/tables/{table['id']}"
    eventually(lambda: any(event["actor"] == 1 for event in client.get(path).json()["events"]))
    assert client.get(path).json()["timed_out"][0] == {"seat": 0, "game": 0, "ply": 1}


def test_bad_requests_are_refused(client):
    for wrong in ({"seats": ["human"]}, {"rules": {"game": "chess"}}, {"bot_seconds": -1}):
        assert client.post("/tables", json=NEW_TABLE | wrong).status_code == 422
    path = f"/tables/{client.post('/tables', json=NEW_TABLE).json()['id']}"
    assert client.get(path, headers={"X-Seat-Token": "wrong"}).status_code == 401
    assert [client.get(f"/tables/{id}").status_code for id in ("none", "%00")] == [404, 404]
    move = {"move": "pass", "stamp": client.get(path).json()["view"]["stamp"]}
    assert client.post(f"{path}/moves", json=move).json()["code"] == "unknown_player"


def test_it_is_strictly_typed(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", FILE]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
