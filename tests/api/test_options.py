"""Rules are checked when they are made, and survive every way of storing them."""

import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    Alfred,
    AlfredRules,
    Card,
    CrazyEightsRules,  # noqa: F401 (for eval)
    Ezra,
    EzraRules,
    RulesError,
    Series,
    dumps,
    loads,
    make_rules,
    new_game,
)
from laws.strategies import rule_sets
from laws.table import each_game

RANGES = {
    "alfred": {
        "players": (2, 4),
        "piles": (1, 16),
        "max_sum": (2, 26),
        "target_score": (1, 10_000),
        "max_games": (1, 10_000),
    },
    "ezra": {
        "players": (2, 8),
        "hand_size": (1, 6),
        "peeks": (0, 6),
        "jokers": (0, 2),
        "penalty_cards": (0, 3),
        "caller_bonus": (0, 1000),
        "caller_penalty": (0, 1000),
        "elimination_score": (1, 10_000),
        "max_turns": (1, 100_000),
        "max_games": (1, 10_000),
    },
}


@pytest.mark.parametrize(("game", "option"), [(g, name) for g in RANGES for name in RANGES[g]])
def test_a_number_s_range_and_type(game, option):
    low, high = RANGES[game][option]
    for right in (low, high, np.int64(high)):
        rules = new_game(make_rules(game, **{option: right})).rules
        assert type(getattr(rules, option)) is int
        assert getattr(rules, option) == right
    for wrong in (low - 1, high + 1, True, float(high), str(high), 10**5000):
        with pytest.raises(RulesError, match=f"^{option} must be a whole number from {low}"):
            make_rules(game, **{option: wrong})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: make_rules("kambio"), "did you mean 'cambio'"),
        (lambda: make_rules(None), "game must be"),
        (lambda: make_rules("ezra", joker=1), "did you mean 'jokers'"),
        (lambda: AlfredRules(maxsum=9), "did you mean 'max_sum'"),
        (lambda: EzraRules().replace(player=3), "did you mean 'players'"),
        (lambda: EzraRules(players=None), "players must be"),
        (lambda: EzraRules(take="must keep"), "did you mean 'must_keep'"),
        (lambda: EzraRules(lock_caller=1), "lock_caller must be True or False"),
        (lambda: EzraRules(values=[("K", 1)]), "values must map card keys"),
        (lambda: EzraRules(values={"red kings": 1}), "did you mean 'red K'"),
        (lambda: EzraRules(values={"K": 101}), r"values\['K'\] must be"),
        (lambda: EzraRules(values={"T": 1, "10": 2}), "'T' twice"),
        (lambda: EzraRules(powers={"7": "peak"}), "did you mean 'peek'"),
        (lambda: Ezra(AlfredRules()), "rules must be EzraRules"),
        (lambda: new_game("ezra"), "rules must be"),
        (lambda: Series({"game": "ezra"}), "rules must be"),
        (lambda: Alfred(seed=-1), "seed must be"),
        (lambda: Alfred(seed=2**128), "seed must be"),
        (lambda: Alfred(seed="7"), "seed must be"),
        (lambda: Alfred(deck=["AS"] * 52), "AS"),
        (lambda: Alfred(deck=iter(lambda: "AS", None)), "deck"),
        (lambda: Alfred(dealer=2), "dealer"),
        (lambda: Ezra(seats=[0, 1], dealer=3), "dealer"),
        (lambda: Ezra(seats=[1]), "seats"),
        (lambda: Ezra(seats=[1, 1]), "seat"),
        (lambda: Ezra(seats=[0, 4]), "seat"),
    ],
)
def test_a_wrong_setup_names_its_cause(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


def test_values_and_powers_merge_into_a_preset_key_by_key():
    rules = make_rules("cambio", values={"a": None, Card.parse("KS"): 0}, powers={10: "peek"})
    assert rules.values == {"Q": 10, "red K": -1, "KS": 0}
    assert rules.powers == {**make_rules("cambio").powers, "T": "peek"}


def test_rules_cannot_be_changed_through_any_reference():
    given = {"K": 0}
    rules = EzraRules(values=given)
    given["K"] = 5
    with pytest.raises(TypeError):
        rules.values["K"] = 5
    with pytest.raises(AttributeError):
        rules.players = 3
    with pytest.raises(TypeError):
        EzraRules(3)
    assert rules == EzraRules(values={"K": 0})


@each_game
@given(data=st.data())
def test_every_option_survives_being_stored(name, data):
    rules = data.draw(rule_sets(name))
    record = new_game(rules).record()
    restored = [
        make_rules(**json.loads(json.dumps(rules.to_dict()))),
        pickle.loads(pickle.dumps(rules)),
        copy.deepcopy(rules),
        eval(repr(rules)),
        loads(dumps(record)).rules,
        loads(dumps(record, format="json")).rules,
    ]
    assert {*restored} == {rules}
