"""Whatever names and tags a program gives come back unchanged, and are safe to print."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardrules import Ezra, EzraRules, UsageError, dumps, loads, replay

AWKWARD = [
    *["", " ", "0", "1", "12.", "1. Ann", "-1", "none", "deck", "scores", "[game 1]", "{"],
    *["Ann", "ann", "Ann ", "Ann  Lee", "Ann\u00a0Lee", "Lee, Ann", "a;b", "a=b", "a: draw", "#1"],
    *['"', '"Ann"', '6" tall', "\\", "a\nb", "a\rb", "\x1b[2J", "\x85", "\u2028", "\u202eevil"],
    *["Zoë", "Zoe\u0308", "李", "٣", "ß", "SS", "\ufeff", "👩‍👩‍👧"],
    *["“Ann”", "'Ann'", "Ann 'Bo", "Cy'", "Bob#1", "Bob Jr.", "> Ann", "- Ann", "```", "a\u200bb"],
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=8)


def game_in_which_all_move():
    game = Ezra(EzraRules(players=3), seed=1, dealer=1)
    for seat in game.seats:
        game.play("peek 0", seat)
    return game


@settings(max_examples=250)
@given(st.lists(texts, min_size=3, max_size=3), st.dictionaries(texts, texts, max_size=3))
@example(["Ann", "Ann", "Bob"], {"date": "x", "Date": "y"})
def test_names_and_tags_round_trip(names, tags):
    record = game_in_which_all_move().record(players=names, tags=tags)
    for spelling in ("text", "json"):
        written = dumps(record, format=spelling)
        assert written.replace("\n", "").isprintable()
        restored = replay(loads(written.encode())).game.record()
        assert (list(restored.players), restored.tags) == (names, tags)
        assert restored == record


@pytest.mark.parametrize(
    "labels",
    [
        {"players": "Ann"},
        {"players": ["Ann", "Bob"]},
        {"players": ["Ann", "Bob", 3]},
        {"players": ["Ann", "Bob", "\ud800"]},
        {"players": ["Ann", "Bob", "x" * 501]},
        {"tags": {"x" * 501: ""}},
        {"tags": {"note": "x" * 65_537}},
        {"tags": ["date"]},
        {"tags": {"round": 3}},
    ],
)
def test_labels_that_a_record_cannot_hold_are_refused(labels):
    with pytest.raises(UsageError):
        game_in_which_all_move().record(**labels)
