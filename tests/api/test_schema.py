"""Real output is valid under the schema, and the schema refuses what is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import cardrules
from cardrules import PRESETS, REFEREE, SPECTATOR, Ezra, Series, json_schema, load, replay
from laws.strategies import scripts
from laws.table import Table, each_game
from records.samples import EXAMPLES, GOOD

KINDS = ("rules", "view", "event", "verdict", "scoreboard", "record", "update")
VALIDATORS = {kind: Draft202012Validator(json_schema(kind)) for kind in KINDS}


def validate(kind, value):
    VALIDATORS[kind].validate(value.to_dict())


@pytest.mark.parametrize("kind", [None, *KINDS])
def test_the_schema_is_one(kind):
    Draft202012Validator.check_schema(json_schema(kind))


def test_every_definition_has_a_name_fit_for_a_generated_type():
    assert [name for name in json_schema()["$defs"] if not name.isalpha()] == []


@each_game
@settings(max_examples=30)
@given(data=st.data())
def test_any_game_s_output_is_valid(name, data):
    game = Table.after(data.draw(scripts(name))).game
    validate("rules", game.rules)
    validate("record", game.record(tags={"a": "b"}))
    for viewer in (game.seats[0], SPECTATOR, REFEREE):
        validate("view", game.view(viewer))
        validate("view", game.view(viewer, recall=True))
        for event in {event.type: event for event in game.events(viewer)}.values():
            validate("event", event)
    for move in ("draw", "pass", "place 0", "snap 9"):
        validate("verdict", game.check(move))


@pytest.mark.parametrize("name", GOOD)
def test_the_examples_output_is_valid(name):
    series = replay(load(EXAMPLES / name))
    validate("scoreboard", series)
    validate("record", series.record())
    validate("view", series.game.view(0))
    validate("event", series.game.events(0)[-1])


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_tables_update_is_valid(rules):
    table = cardrules.Table(rules, rules.players * ["human"], seed=1, turn_seconds=1, now=0)
    table.advance(now=1)
    assert table.update(0).timed_out
    validate("update", table.update(0))


@pytest.mark.parametrize(
    "change", [{"game": "alfred"}, {"phase": "run"}, {"discard_top": "1S"}, {"player": "dealer"}]
)
def test_a_wrong_view_is_not_valid(change):
    assert not VALIDATORS["view"].is_valid(Ezra().view(0).to_dict() | change)


def test_clients_are_not_told_to_refuse_new_fields():
    assert VALIDATORS["view"].is_valid(Ezra().view(0).to_dict() | {"new": 1})
    assert VALIDATORS["scoreboard"].is_valid(Series(Ezra().rules).to_dict() | {"new": 1})
