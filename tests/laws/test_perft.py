"""Pinned counts of move sequences: a change to any rule of legality moves one of them."""

import json
import pickle
from itertools import takewhile
from pathlib import Path

import pytest

from cardrules import bots, make_rules
from laws.strategies import Setup
from laws.table import Table

CASES = json.loads(Path(__file__).with_name("perft.json").read_text())
# The twin made every count. It is slow, so it recounts only these on each run.
MOST_FOR_THE_TWIN = 1500

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


def opened(case):
    table = Table.dealt(Setup(make_rules(**case["rules"]), seed=case["seed"]))
    for move in filter(None, case["opening"].split(", ")):
        table.play(move, table.twin.current_player)
    return table


def twin_perft(twin, depth):
    moves = twin.legal_moves(twin.current_player)
    if depth <= 1:
        return len(moves) if depth else 1
    total, frozen = 0, pickle.dumps(twin)
    for move in moves:
        branch = pickle.loads(frozen)
        branch.play(move, branch.current_player)
        total += twin_perft(branch, depth - 1)
    return total


@each_case
def test_the_engine_gives_the_pinned_counts(case):
    game = opened(case).game
    assert [bots.perft(game, depth) for depth in range(len(case["counts"]))] == case["counts"]


@each_case
def test_the_twin_gives_the_pinned_counts(case):
    twin = opened(case).twin
    small = list(takewhile(lambda count: count <= MOST_FOR_THE_TWIN, case["counts"]))
    assert len(small) > 3
    assert [twin_perft(twin, depth) for depth in range(len(small))] == small
