"""`simulate`, and rules from flags and TOML files."""

import json
from pathlib import Path

import pytest

from cardrules import make_rules
from cardrules.bots import simulate

TOML = """\
game = "cambio"
players = 3
lock_caller = false
max_games = "none"

[values]
"red K" = -2

[powers]
7 = "none"
"""
STATED = make_rules(
    "cambio", players=3, lock_caller=False, max_games=None, values={"red K": -2}, powers={"7": None}
)


@pytest.fixture
def rules_of(cli):
    def run(*arguments, stdin=""):
        status, out, err = cli("simulate", "--games", 1, "--json", *arguments, stdin=stdin)
        assert status == 0, err
        return make_rules(**json.loads(out)["rules"])

    return run


def test_flags(rules_of):
    flags = ["--players", 3, "--no-lock-caller", "--max-games", "none", "--powers", "7=none"]
    assert rules_of("cambio", *flags, "--values", "red K=-2") == STATED


def test_flags_that_limit_each_other_are_applied_together(rules_of):
    for reset, out in ((150, 200), (10, 20)):
        rules = rules_of("cabo", "--reset-score", reset, "--elimination-score", out)
        assert rules == make_rules("cabo", reset_score=reset, elimination_score=out)


def test_flags_override_a_file(rules_of):
    assert rules_of("--rules", "-", "--players", 5, stdin=TOML) == STATED.replace(players=5)


@pytest.mark.parametrize(
    "saved",
    [
        TOML,
        "\ufeff" + TOML.replace("\n", "\r\n"),
        TOML.replace("\n", "\r"),
        TOML.replace("\n", " # why\u2028").replace("-2", "–2").replace("=", "\u200b=") + "\x1a",
        f"```toml\n{TOML}```",
        "> " + TOML.replace("\n", "\n> "),
        TOML.replace(" = ", "\u00a0=\t").replace("-2", "−2"),
        TOML.replace('"cambio"', "“Cambio”").replace("players", "Players"),
    ],
)
def test_a_file_as_people_save_it(rules_of, saved):
    Path("rules.toml").write_bytes(saved.encode())
    assert rules_of("--rules", "rules.toml") == STATED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"players = 3", "names no game"),
        (b'game = "ezra"\njoker = 1', "did you mean 'jokers'"),
        (b'game = "ezra"\nplayers = true', "players must be"),
        (b'game = "ezra"\ntake = never', "not valid TOML in 'take = never'"),
        (b'game = "ezra"\njokers = 1\nJokers = 2', "twice"),
        (TOML.encode("utf-16"), "not UTF-8"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"{\\rtf1 game}", "RTF"),
        (b'{"game": "ezra"}', "is JSON"),
        (b"a = " + b"[" * 10_000, "nested too deeply"),
        (b"#" * 20_000, "at most 16,384 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file(cli, content, cause):
    Path("rules.toml").write_bytes(content)
    status, _, err = cli("simulate", "--rules", "rules.toml")
    assert status == 2
    assert "rules.toml: " in err
    assert cause in err


def test_two_rule_sets_side_by_side(cli):
    command = ["simulate", "alfred", "--games", 500, "--seed", 1, "--compare", "piles=4"]
    results = [simulate(make_rules("alfred", piles=n), games=500, seed=1) for n in (10, 4)]
    printed = json.loads(cli(*command, "--json").out)
    assert [printed["wins"], printed["compared"]["wins"]] == [list(r.wins) for r in results]
    row = next(line for line in cli(*command).out.splitlines() if "Seat 1" in line)
    assert all(f"{result.wins[1] / 500:.1%}" in row for result in results)
