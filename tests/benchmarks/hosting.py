"""Time one request's work on a `Table` beside a bare FastAPI request through its test client."""

import argparse
import statistics
import time
from random import Random

from fastapi import FastAPI
from fastapi.testclient import TestClient

from benchmarks.speed import interleaved, print_row, ratio
from cardrules import PRESETS, Table, make_rules, restore
from cardrules.bots import Bot
from hosting.calls import long_series

PLY, SEATS, REQUESTS = 100, 4, 100
# By its own rules, Alfred hardly ever lasts 100 moves.
LONGER = {"alfred": {"max_sum": 14}}


def play(table, choose, plies=None):
    game = table.series.game
    while not game.is_over and game.ply != plies:
        table.submit(game.current_player, choose(game, game.current_player), game.stamp, now=0)


def table_in_game(preset, number):
    """A table of people at ply 100 of that game, where each has acknowledged all so far."""
    rules = make_rules(preset, players=SEATS, **long_series(preset), **LONGER.get(preset, {}))
    dealt, rng = Table(rules, SEATS * ["human"], seed=1, now=0), Random(1)
    for _ in range(number - 1):
        play(dealt, Bot("medium").choose)
        for seat in range(SEATS):
            dealt.ask_for_deal(seat, dealt.series.game.stamp, now=0)
    assert len(dealt.series.games) == number

    def dawdle(game, seat):
        """Good players often end a game sooner."""
        moves = game.legal_moves(seat)
        return rng.choice([move for move in moves if move.kind != "call"] or moves)

    for table in (restore(dealt.snapshot()) for _ in range(10_000)):
        play(table, dawdle, PLY)
        if not table.series.game.is_over:
            for seat in range(SEATS):
                table.acknowledge(seat, table.cursor)
            return table
    raise ValueError(f"no game of {preset} lasted {PLY} moves")


def rate_of(request):
    def rate():
        start = time.perf_counter()
        for _ in range(REQUESTS):
            request()
        return REQUESTS / (time.perf_counter() - start)

    return rate


def our_request(table):
    game, stored = table.series.game, table.snapshot()
    seat, move, stamp = game.current_player, str(game.legal_moves()[0]), game.stamp

    def request():
        table = restore(stored)
        assert table.submit(seat, move, stamp, now=1)
        return table.update(seat).to_json(), table.snapshot()

    return request


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    app = FastAPI()

    @app.get("/")
    def nothing():
        return {}

    print_row("Game", "In game", "Moves", "Snapshot", "Table", "FastAPI", "Speed")
    print("|---" * 7 + "|")
    # Within `with`, the client keeps its event loop between requests, and is at its fastest.
    with TestClient(app) as client:
        for preset, number in ((preset, number) for preset in PRESETS for number in (10, 100)):
            table = table_in_game(preset, number)
            run = interleaved(rate_of(our_request(table)), rate_of(lambda: client.get("/")), rounds)
            times = (f"{1000 / statistics.median(rates):.2f} ms" for rates in run)
            sizes = (f"{table.cursor:,}", f"{len(table.snapshot()) / 1000:.1f} kB")
            print_row(preset, str(number), *sizes, *times, ratio(*run))


if __name__ == "__main__":
    main()
