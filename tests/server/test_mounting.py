"""`create_app` under a plain uvicorn, by itself or inside another app, behaves as `serve` does."""

import shutil
import signal
import sys

import pytest
from fastapi.testclient import TestClient

from cardrules.server import create_app
from server.hosting import PATIENCE, Host, eventually, execute, started

pytestmark = pytest.mark.slow

PROGRAM = """
import socket, sys, fastapi, uvicorn, cardrules.server
db, prefix = sys.argv[1:]
app = cards = cardrules.server.create_app(db)
if prefix:
    app = fastapi.FastAPI()
    app.mount(prefix, cards)
listener = socket.create_server(("127.0.0.1", 0))
print(f"Play at http://127.0.0.1:{listener.getsockname()[1]}{prefix}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


@pytest.mark.parametrize(
    ("prefix", "stop"), [("", signal.SIGINT), ("/cards", signal.SIGTERM), ("/v1", signal.SIGHUP)]
)
def test_it_plays_names_its_prefix_and_stops_with_a_stream_open(db, tmp_path, prefix, stop):
    with started([sys.executable, "-c", PROGRAM, db, prefix]) as host:
        assert "<title>" in host.get("/").text
        servers = host.get("/v1/openapi.json").json().get("servers")
        assert servers == ([{"url": prefix}] if prefix else None)
        table = host.open("alfred", ["easy", "human"])
        eventually(lambda: table.view()["ply"])
        with table.stream(1) as updates:
            next(updates)
            host.process.send_signal(stop)
            assert list(updates) == []
        host.process.wait(PATIENCE)
    copy = shutil.copy(db, tmp_path / "copy.db")
    assert execute(copy, "SELECT id FROM snapshots") == [(table.id,)]


@pytest.mark.parametrize("in_memory", [False, True])
def test_it_runs_again_with_or_without_a_lifespan(db, in_memory):
    client = TestClient(create_app(":memory:" if in_memory else db), base_url="http://localhost")
    with client:
        table = Host.open(client, "ezra")
    with client:
        table.play(0, "peek 0")
    # Outside `with`, each request has an event loop of its own, and no lifespan.
    table.play(0, "peek 1")
    assert table.view()["ply"] == 2
