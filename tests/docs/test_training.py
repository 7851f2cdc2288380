"""The example of training."""

import runpy
from pathlib import Path

import pytest

from cardrules.bots import simulate

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "train_alfred.py"


@pytest.mark.slow
def test_a_little_training_wins_more_games():
    example = runpy.run_path(str(EXAMPLE))
    before, after = (
        simulate(example["RULES"], games=60, bots=[example["train"](updates), "random"], seed=1)
        for updates in (0, 500)
    )
    assert after.win_intervals[0][0] > before.win_intervals[0][1]
