"""The deals of a seed never change: later releases and other platforms must give these cards."""

import json
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Alfred, Ezra, EzraRules, Series
from laws.strategies import seeds
from reference.cards import ordered_deck
from reference.shuffle import chacha20_block, game_seed, shuffled

GOLDEN_DECKS = json.loads(Path(__file__).with_name("golden_decks.json").read_text())


def recorded(game):
    return game.record().to_dict()["games"][0]


def test_the_twins_chacha20_gives_the_block_of_rfc_8439():
    # The RFC's nonce covers the high half of the original's counter, and its stream id.
    block = chacha20_block(bytes(range(32)), counter=0x09000000_00000001, stream=0x4A000000)
    assert struct.pack("<16I", *block).hex() == (
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    )


@pytest.mark.parametrize("golden", GOLDEN_DECKS, ids=lambda golden: golden["seed"])
def test_golden_decks(golden):
    seed, jokers, deck = int(golden["seed"]), golden["jokers"], golden["deck"].split()
    assert recorded(Ezra(EzraRules(jokers=jokers), seed=seed))["deck"] == deck
    assert shuffled(seed, ordered_deck(jokers), stream=0) == deck


def test_golden_seeds_of_a_series():
    golden = [298263794020277930677190500694016334437, 183920152097479386370293151155949935286]
    assert [game_seed(7, number) for number in range(2)] == golden
    series = Series(EzraRules(players=2, snap="none", peeks=0, max_turns=1), seed=7)
    for seed in golden:
        game = series.deal()
        assert recorded(game)["seed"] == str(seed)
        game.play("draw")
        game.play("discard")


@given(seed=seeds)
def test_any_seed_deals_as_the_twin_does(seed):
    assert recorded(Alfred(seed=seed))["deck"] == shuffled(seed, ordered_deck(), stream=0)


@given(seed=seeds, jokers=st.integers(0, 2))
def test_each_reshuffle_takes_the_next_stream(seed, jokers):
    game = Ezra(EzraRules(players=8, hand_size=6, peeks=0, snap="none", jokers=jokers), seed=seed)
    for _ in range(20):
        game.play("draw")
        game.play("swap 0")
    shuffles = recorded(game)["shuffles"]
    assert len(shuffles) >= 3
    assert shuffles == [shuffled(seed, cards, k) for k, cards in enumerate(shuffles, start=1)]
