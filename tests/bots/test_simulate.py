"""A simulation depends on its seed alone, wherever it runs, and can be stopped."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from cardrules import UsageError, make_rules
from cardrules.bots import simulate

STUDY = {"games": 3001, "bots": ["random", "easy", "medium"], "seed": 9}
RULES = make_rules("cambio", players=3)


@pytest.fixture(scope="module")
def on_one_thread():
    return simulate(RULES, threads=1, **STUDY)


def test_any_threads(on_one_thread):
    assert simulate(RULES, threads=5, **STUDY) == simulate(RULES, **STUDY) == on_one_thread
    assert simulate(RULES, **STUDY | {"seed": 10}) != on_one_thread


def test_the_standard_executors(on_one_thread):
    processes = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(3), processes):
        with executor:
            assert simulate(RULES, executor=executor, **STUDY) == on_one_thread


@pytest.mark.slow
def test_a_dask_cluster(on_one_thread):
    size = {"n_workers": 2, "threads_per_worker": 1}
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **size) as cluster,
        Client(cluster) as client,
    ):
        assert simulate(RULES, executor=client.get_executor(), **STUDY) == on_one_thread


def test_the_counts_add_up_and_each_seat_has_its_own_bot(on_one_thread):
    result = on_one_thread
    assert sum(result.wins) + result.draws + result.unfinished == result.games == 3001
    assert list(result.wins) == sorted(result.wins)
    assert list(result.mean_scores) == sorted(result.mean_scores, reverse=True)


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    rules = make_rules("alfred")
    truth = simulate(rules, games=500_000, seed=0)
    studies = [simulate(rules, games=300, seed=seed, threads=1) for seed in range(1, 1001)]
    for value, intervals in (
        (truth.wins[0] / truth.games, [study.win_intervals[0] for study in studies]),
        (truth.mean_scores[0], [study.score_intervals[0] for study in studies]),
    ):
        assert 925 <= sum(low <= value <= high for low, high in intervals) <= 975


def test_progress_ends_at_the_number_of_games():
    reports = []
    simulate(RULES, games=1000, progress=reports.append)
    assert reports == sorted(reports)
    assert reports[-1] == 1000


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGINT")
@pytest.mark.parametrize("level", ["random", "hard"])
def test_ctrl_c_stops_it(level):
    program = (
        "import signal, cardrules as c; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"c.bots.simulate(c.AlfredRules(), games=10**12, bots={level!r},"
        " progress=lambda played: print(played, flush=True))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()


@pytest.mark.parametrize(
    "wrong", [{"games": 0}, {"games": 1.5}, {"bots": ["easy"]}, {"bots": "best"}, {"threads": 0}]
)
def test_a_wrong_argument(wrong):
    with pytest.raises(UsageError):
        simulate(RULES, **{"games": 1} | wrong)


@pytest.mark.parametrize("bots", [["easy", "medium"], ["easy", "easy"]])
def test_the_intervals_allow_for_rotated_games_not_being_independent(bots):
    rules, study = make_rules("crazy_eights", players=2), {"bots": bots, "rotate": True}
    truth = simulate(rules, games=60_000, seed=0, **study)
    studies = [simulate(rules, games=150, seed=seed, threads=1, **study) for seed in range(1, 401)]
    wins, scores = (
        sum(low <= value <= high for low, high in intervals)
        for value, intervals in (
            (truth.wins[0] / truth.games, [study.win_intervals[0] for study in studies]),
            (truth.mean_scores[0], [study.score_intervals[0] for study in studies]),
        )
    )
    assert 365 <= scores <= 396
    # Like bots play one game twice, and share its wins. Wilson's margin does not shrink to 0.
    assert wins == 400 if bots[0] == bots[1] else 365 <= wins <= 396
