"""A busy server goes on serving. How fast it does so is for the benchmarks."""

import re
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from cardrules import Table, make_rules
from cardrules.server import _limits
from server.hosting import PATIENCE, eventually, execute, serve_command, served, started

pytestmark = pytest.mark.slow


def test_a_persons_opponent_thinks_before_tables_of_bots_that_asked_earlier():
    with served(":memory:") as host:
        *_, last = [host.open("alfred", ["hard", "hard"]) for _ in range(200)]
        table = host.open("alfred", ["hard", "human"])
        eventually(lambda: table.view()["ply"])
        assert last.view()["ply"] == 0


def long_table(plies):
    table = Table(make_rules("ezra", players=2, peeks=0, snap="none"), 2 * ["human"], now=0)
    game = table.series.game
    for move in plies // 2 * ["draw", "discard"]:
        game.play(move)
    return table


def test_other_tables_are_served_while_a_long_game_is_put_together_for_a_stream(db):
    with served(db) as host, ThreadPoolExecutor(1) as pool:
        short, long = host.open(), host.open("ezra")
        row = ("a" * 32, long_table(90_000).snapshot(), long.id)
        columns = "?, preset, token_hashes, used_at, 0, ?"
        execute(db, f"INSERT INTO snapshots SELECT {columns} FROM snapshots WHERE id = ?", *row)
        long.path = f"/v1/tables/{row[0]}"
        assert long.view()["ply"] == 90_000
        with host.stream("GET", long.path + "/stream") as response:
            first_bytes, answered = pool.submit(next, response.iter_raw()), 0
            while not first_bytes.done():
                answered += "phase" in short.view()
    # Were the event loop held, one or two requests would wait for it, and that would be all.
    assert answered >= 4


def ask(connections, host, path):
    """Sends a request on a connection that stays open."""
    address = (host.base_url.host, host.base_url.port)
    connection = connections.enter_context(socket.create_connection(address, PATIENCE))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[9:])


@pytest.fixture
def connections():
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 4096), limits[1]))
    with ExitStack() as connections:
        yield connections
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def with_open_files(limit):
    shell = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh"]
    return started([*shell, *serve_command("--db", ":memory:")])


def join_with_two_connections_each(connections, host, clients):
    tables = [host.open() for _ in range(clients // _limits.SPECTATORS_PER_TABLE + 1)]
    for client in range(clients):
        path = tables[client % len(tables)].path
        assert status(ask(connections, host, path + "/scoreboard")) == 200
        yield status(ask(connections, host, path + "/stream"))


def test_the_limit_of_streams_holds_under_the_usual_limit_of_open_files(connections):
    with with_open_files("-Sn 1024") as host:
        statuses = list(join_with_two_connections_each(connections, host, _limits.STREAMS + 1))
    assert statuses == _limits.STREAMS * [200] + [429]


def test_a_limit_of_files_that_cannot_be_raised_lowers_that_of_streams_and_says_so(connections):
    with with_open_files("-n 128") as host:
        limit = int(re.search(r"128 open files.* (\d+) streams", host.process.stdout.readline())[1])
        statuses = list(join_with_two_connections_each(connections, host, 200))
    assert statuses == limit * [200] + (200 - limit) * [429]


def test_of_streams_asked_for_at_once_those_too_many_get_429(process_host, connections):
    path, most = process_host.open().path + "/stream", _limits.SPECTATORS_PER_TABLE
    asked = [ask(connections, process_host, path) for _ in range(most + 20)]
    assert sorted(map(status, asked)) == most * [200] + 20 * [429]
