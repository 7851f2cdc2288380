"""Time one request's work on a `Table` beside a bare FastAPI request through its test client."""

import argparse
import statistics
import time

from fastapi import FastAPI
from fastapi.testclient import TestClient

from benchmarks.speed import interleaved, print_row, ratio
from cardrules import PRESETS, Table, make_rules, restore
from cardrules.bots import Bot
from hosting.calls import long_series

PLY, SEATS, REQUESTS = 100, 4, 200


def table_in_game(preset, number):
    """A table of people at ply 100 of that game, where each has acknowledged all so far."""
    rules = make_rules(preset, players=SEATS, **long_series(preset))
    for seed in range(100):
        table, bot = Table(rules, SEATS * ["human"], seed=seed, now=0), Bot("medium")
        while not table.series.is_over:
            game, is_last = table.series.game, len(table.series.games) == number
            if game.is_over and is_last:
                break
            if is_last and game.ply == PLY:
                for seat in range(SEATS):
                    table.acknowledge(seat, table.cursor)
                return table
            for seat in table.waiting_for:
                table.ask_for_deal(seat, game.stamp, now=0)
            if (seat := game.current_player) is not None:
                # Good players often end a game before ply 100.
                move = game.legal_moves(seat)[0] if is_last else bot.choose(game, seat)
                if is_last and move.kind == "call":
                    move = game.legal_moves(seat)[1]
                table.submit(seat, move, game.stamp, now=0)
    raise ValueError(f"no series of {preset} got to ply {PLY} of game {number}")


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
    app.get("/")(dict)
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
