"""Play many tables at once against `cardrules serve`, audit every move, and print latencies.

Each table has two people with a stream each. One move in ten is sent twice at once, as after a
double click. In the end each table's record must hold exactly the moves that were acknowledged.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

import httpx

from benchmarks.strength import PRESETS
from cardrules import loads, replay
from server.hosting import PATIENCE, brisk_move, served

DOUBLED = 0.1
# Random players call at once, which would make a game of Ezra a dozen moves long.
PLIES_BEFORE_CALLING = 40


@dataclass
class Tally:
    answered: list[float] = field(default_factory=list)
    streamed: list[float] = field(default_factory=list)
    sent_twice: int = 0


def choose(view, rng):
    if view["game"] == "ezra" and view["ply"] >= PLIES_BEFORE_CALLING:
        return brisk_move(view["legal_moves"])
    return rng.choice([move for move in view["legal_moves"] if move != "call"])


async def updates_of(response):
    async for line in response.aiter_lines():
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))


async def play_table(url, preset, rng, pause, everyone, tally):
    # A client for each table: one shared pool would spend more time than the server does.
    # This is plain HTTP, and `verify` would load the certificates for every one of them.
    options = {"base_url": url, "timeout": PATIENCE, "trust_env": False, "verify": False}
    async with httpx.AsyncClient(**options) as client, AsyncExitStack() as stack:
        body = {"rules": {"game": preset}, "seats": ["human", "human"], "snap_seconds": None}
        table = (await client.post("/v1/tables", json=body)).raise_for_status().json()
        path = f"/v1/tables/{table['id']}"
        seats = [{"Authorization": f"Bearer {token}"} for token in table["tokens"]]
        requests = [client.stream("GET", f"{path}/stream", headers=seat) for seat in seats]
        streams = [updates_of(await stack.enter_async_context(each)) for each in requests]
        views = [(await anext(stream))["view"] for stream in streams]
        await everyone.wait()

        played = []
        while not views[0]["result"]:
            await asyncio.sleep(rng.uniform(0, 2 * pause))
            seat = views[0]["active_players"][0]
            body = {"move": choose(views[seat], rng), "stamp": views[seat]["stamp"]}
            copies = 2 if rng.random() < DOUBLED else 1
            start = time.perf_counter()
            posts = [
                client.post(f"{path}/moves", json=body, headers=seats[seat]) for _ in range(copies)
            ]
            answers = await asyncio.gather(*posts)
            tally.answered.append(time.perf_counter() - start)
            assert sorted(answer.status_code for answer in answers) == [200, 409][:copies]
            played.append((seat, body["move"]))
            views = [(await anext(stream))["view"] for stream in streams]
            tally.streamed.append(time.perf_counter() - start)
            assert [view["ply"] for view in views] == 2 * [len(played)]
            tally.sent_twice += copies - 1

        await everyone.wait()
        game = replay(loads((await client.get(f"{path}/record")).content)).game
        assert [(seat, str(move)) for seat, move in game.moves] == played


async def play_tables(url, tables, pause):
    """The tally, and the seconds from the first move to the last."""
    tally, everyone = Tally(), asyncio.Barrier(tables + 1)
    async with asyncio.TaskGroup() as group:
        for number, preset in zip(range(tables), cycle(PRESETS)):
            group.create_task(play_table(url, preset, Random(number), pause, everyone, tally))
        await everyone.wait()
        start = time.perf_counter()
        await everyone.wait()
        return tally, time.perf_counter() - start


def percentiles(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"p50": cuts[49], "p95": cuts[94], "p99": cuts[98], "max": max(seconds)}
    return "  ".join(f"{name} {1000 * value:6.1f} ms" for name, value in figures.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--pause", type=float, default=1, help="mean seconds before each move")
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder, "tables.db"), "--tables-per-hour", args.tables) as host,
    ):
        tally, seconds = asyncio.run(play_tables(host.url, args.tables, args.pause))
    moves = len(tally.answered)
    print(f"{args.tables} tables, {moves:,} moves in {seconds:.1f} s, {moves / seconds:,.0f}/s")
    print(f"{tally.sent_twice:,} moves sent twice; none lost or doubled")
    print(f"answered         {percentiles(tally.answered)}")
    print(f"on both streams  {percentiles(tally.streamed)}")


if __name__ == "__main__":
    main()
