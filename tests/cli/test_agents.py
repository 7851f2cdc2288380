"""Users' agents on the command line, and what `simulate` makes of its other flags."""

import json
import sys
import tracemalloc
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardrules import dump, dump_lines, load, load_lines, make_rules, replay
from cardrules.bots import self_play, simulate

AGENTS = """
class First:
    def choose(self, game, player):
        print("thinking")
        return game.legal_moves(player)[0]

class Broken:
    def choose(self, game, player):
        return 1 / 0

first, number = First(), 7
first.name = "$1 \\x1b[2J"
"""
ALFRED = make_rules("alfred")


@pytest.fixture(autouse=True)
def own_module(cli, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("Mine.py").write_text(AGENTS)
    Path("unready.py").write_text("import no_such_library")
    yield
    sys.modules.pop("Mine", None)


def texts_of(picture):
    return " ".join(ElementTree.parse(picture).getroot().itertext())


def test_an_agent_is_rotated_and_reported_by_name(cli):
    command = ["simulate", "alfred", "--bots", "Mine:First,EASY", "--rotate", "--games", 10]
    printed = json.loads(cli(*command, "--seed", 1, "--json").out)
    bots = [sys.modules["Mine"].First(), "easy"]
    expected = simulate(ALFRED, games=10, bots=bots, seed=1, rotate=True).to_dict()
    assert printed == printed | expected | {"bots": ["First", "easy"]}
    assert "Bot 0, First" in cli(*command).out
    assert "Seat 1, $1 \\u001b[2J" in cli(*command[:3], "Mine.py:first", "--games", 1).out


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("meduim", "did you mean 'medium'"),
        ("", "a bot must be"),
        ("Mine:", "MODULE:NAME"),
        ("yours:First", "there is no module yours in"),
        ("Mine:Frist", "Mine.py has no 'Frist'; did you mean"),
        ("Mine:number", "needs a method choose"),
        ("unready:A", "No module named 'no_such_library'"),
        ("easy,easy,easy", "--bots names 3 for"),
    ],
)
@pytest.mark.parametrize("command", ["simulate", "play"])
def test_a_wrong_bot(cli, command, bots, cause):
    status, _, err = cli(command, "alfred", "--players", 2, "--bots", bots)
    assert (status, cause in err) == (2, True), err


@pytest.mark.parametrize("command", ["simulate", "play"])
def test_a_failure_gives_the_name_the_line_and_the_game(cli, command):
    Path("agent-failure-1.txt").write_text("earlier")
    status, _, err = cli(command, "alfred", "--bots", "Mine:Broken", "--seed", 1, stdin="1\n2\n3\n")
    assert (status, "Broken, in seat" in err, "return 1 / 0" in err) == (1, True, True)
    assert not replay(load("agent-failure-2.txt")).game.is_over
    assert Path("agent-failure-1.txt").read_text() == "earlier"


def test_a_saved_series_keeps_its_levels_and_names_no_code(cli):
    cli("play", "ezra", "--bots", "easy,random", "--save", "levels.txt")
    assert cli("play", "--resume", "levels.txt").status == 0
    assert load("levels.txt").tags["bot_level"] == "easy,random"
    cli("play", "alfred", "--bots", "Mine:First", "--seat", 1, "--save", "own.txt")
    assert "give --bots" in cli("play", "--resume", "own.txt").err
    assert cli("play", "--resume", "own.txt", "--bots", "Mine:First").status == 0
    assert "Mine" not in Path("own.txt").read_text()


def test_each_value_of_a_compared_option_is_played(cli):
    changes = [f"--compare={change}" for change in ("piles=4", "max-sum=9", "Piles=6")]
    command = ["simulate", "alfred", "--games", 50, *changes]
    compared = json.loads(cli(*command, "--json").out)["comparisons"]
    assert [(c["rules"]["piles"], c["rules"]["max_sum"]) for c in compared] == [(4, 9), (6, 9)]
    assert "C: Wins" in cli(*command, "--plot", "plot.svg").out
    assert "C: AlfredRules(piles=6, max_sum=9)" in texts_of("plot.svg")


def test_a_compared_preset_drops_no_change(cli):
    command = ["simulate", "ezra", "--games", 1, "--compare", "jokers=1", "--compare", "cambio"]
    _, out, err = cli(*command, "--json")
    assert (json.loads(out)["compared"]["rules"], err) == (
        make_rules("cambio", jokers=1).to_dict(),
        "",
    )


@pytest.mark.parametrize(
    "given", [["--elimination-score", 70], ["--compare", "elimination_score=9"], ["--rules", "-"]]
)
def test_an_option_of_a_series_is_said_to_do_nothing(cli, given):
    err = cli("simulate", "cambio", "--games", 1, *given, stdin="elimination_score = 9").err
    assert err.endswith("not series, so nothing comes of elimination_score\n")


@pytest.mark.parametrize(("name", "cause"), [("plot", "ends in .png"), ("no/p.png", "no folder")])
def test_a_plot_that_cannot_be_saved_is_refused_before_the_work(cli, name, cause):
    assert cause in cli("simulate", "alfred", "--games", 10**12, "--plot", name).err


def test_a_plot_without_matplotlib_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert ".[plots]" in cli("analyze", "any.txt", "--plot", "plot.png").err


def test_a_data_set_is_written_and_checked_line_by_line(cli):
    command = ["simulate", "alfred", "--games", 3, "--rotate", "--seed", 1, "--records"]
    assert cli(*command, "games.jsonl").out == "Wrote 4 games, seed 1, to games.jsonl.\n"
    assert list(load_lines("games.jsonl")) == list(self_play(ALFRED, games=4, seed=1, rotate=True))
    assert cli("check", "--lines", "-", stdin=cli(*command, "-").out).out.endswith("4 ok, 0 not.\n")
    lines = Path("games.jsonl").read_text().splitlines()
    lines[1:3] = [lines[1][:50], lines[2].replace("place ", "place 7", 1)]
    Path("games.jsonl").write_text("\n".join(lines))
    Path("empty.jsonl").touch()
    status, out, _ = cli("check", ".")
    empty, cut, wrong, total = out.splitlines()
    assert (status, total, "no record" in empty) == (1, "Checked 5 records: 2 ok, 3 not.", True)
    assert cut.startswith("games.jsonl:2: ")
    assert (wrong.startswith("games.jsonl:3: "), "no pile 7" in wrong) == (True, True)
    reports = json.loads(cli("check", "games.jsonl", "--json").out)
    assert [(r["line"], r["ok"]) for r in reports] == [(1, True), (2, False), (3, False), (4, True)]


def test_checking_a_longer_data_set_takes_no_more_memory(cli):
    def peak(games):
        dump_lines(self_play(ALFRED, games=games, seed=1), "games.jsonl")
        tracemalloc.start()
        try:
            assert cli("check", "games.jsonl").status == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(50)
    assert peak(1500) < peak(50) + 200_000


def test_a_folder_is_analyzed_with_its_cards_and_a_plot(cli):
    Path("games").mkdir()
    Path("games/bad.txt").write_text("game = chess")
    for name, record in zip(("_$a$", "Cy"), self_play(ALFRED, games=2, seed=1), strict=True):
        dump(replay(record).record(players=[name, "Bob"]), f"games/{name}.txt")
    command = ["analyze", "games", "--iterations", 30]
    status, out, _ = cli(*command, "--plot", "plot.svg")
    assert (status, "bad.txt:1: " in out, "knew it" in out, "Piles" in out) == (1, True, True, True)
    assert all(name in texts_of("plot.svg") for name in ("_$a$", "Cy", "Bob"))
    own, _ = json.loads(cli(*command, "--player", "Cy", "--json").out)
    alone = json.loads(cli("analyze", "games/Cy.txt", *command[2:], "--player", "Cy", "--json").out)
    assert own == {"file": "games/Cy.txt"} | alone
