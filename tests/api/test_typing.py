"""A user's `mypy --strict` gets precise types, and catches mistakes."""

import subprocess
import sys

# Under --strict an `ignore` that silences nothing is an error, so each one proves a catch.
PROGRAM = """
from typing import assert_type

import cardrules as c
from cardrules.bots import Bot, simulate

ezra = c.new_game(c.EzraRules(players=3))
assert_type(ezra, c.Ezra)
assert_type(c.new_game(c.make_rules("alfred")), c.Alfred)
assert_type(c.Series(c.make_rules("cambio")).deal(), c.Ezra)
assert_type(ezra.view(0), c.EzraView)
assert_type(ezra.copy().at(0).sample(0).rules, c.EzraRules)
assert_type(c.Alfred().view(c.SPECTATOR).top_card, c.Card | None)
assert_type(Bot("hard").choose(ezra, 0), c.Move)
assert_type(simulate(ezra.rules, games=1).wins, tuple[int, ...])

for event in ezra.events(0):
    if event.type == "snapped":
        assert_type(event.right, bool)
        assert_type(event.card, c.Card)
    elif event.type == "ended":
        assert_type(event.result.scores, tuple[int, ...])

view = c.replay(c.load("any.txt")).game.view(0)
for game in c.replay(c.load("any.txt")).games:
    seen = game.view(0)
    if seen.game == "alfred":
        assert_type(seen.target, int | None)


for noted in c.observe(ezra.rules).events(0):
    if noted.type == "snapped":
        assert_type(noted.card, c.Card | c.PartialCard)
assert_type(c.from_dict({}, c.Rules), c.Rules)
assert_type(c.EzraView.from_dict({}), c.EzraView)


def from_configuration(name: str) -> c.Game:
    return c.new_game(c.make_rules(name))


ezra.view(0).piles  # type: ignore[attr-defined]
ezra.view("referee")  # type: ignore[arg-type]
c.EzraRules(take="always")  # type: ignore[arg-type]
c.EzraRules(piles=3)  # type: ignore[call-arg]
c.Alfred(c.EzraRules())  # type: ignore[arg-type]
c.observe(ezra.rules).view(0).legal_moves[0].knid  # type: ignore[attr-defined]
ezra.rules.players = 2  # type: ignore[misc]
"""


def test_a_user_s_program(tmp_path):
    (tmp_path / "app.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "app.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
