"""A sample is a whole legal game that its player cannot tell from the real one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import make_rules
from laws.disguise import cards_that_could_have_been_passed, twin_of
from laws.picker import ENDLESS, RECKLESS
from laws.strategies import Script, Setup, scripts, seeds
from laws.table import Table, each_game, events_of, moves_of, snapshot, view_of


def assert_indistinguishable(sample, game, seat):
    assert moves_of(sample) == moves_of(game)
    assert events_of(sample, seat) == events_of(game, seat)
    for ply in {0, game.ply // 2, game.ply}:
        for recall in (False, True):
            expected = view_of(game.at(ply), seat, recall=recall)
            assert view_of(sample.at(ply), seat, recall=recall) == expected


def varied_samples(game, seat):
    """The records of several samples, each checked against the game and replayed by the twin."""
    records = []
    for seed in range(8):
        sample = game.sample(seat, seed=seed)
        assert_indistinguishable(sample, game, seat)
        Table(sample, twin_of(sample)).compare()
        records.append(sample.record().to_dict()["games"][0])
    return records


def count_different(records, field):
    return len({str(record[field]) for record in records})


@each_game
@given(data=st.data(), seed=seeds)
def test_a_sample_is_a_legal_game_with_the_same_events_and_views(name, data, seed):
    game = Table.after(data.draw(scripts(name))).game
    seat, before = data.draw(st.sampled_from(game.seats)), snapshot(game)
    sample = game.sample(seat, seed=seed)
    assert_indistinguishable(sample, game, seat)
    Table(sample, twin_of(sample)).compare()
    assert snapshot(game.sample(seat, seed=seed)) == snapshot(sample)
    assert snapshot(game) == before


@pytest.mark.parametrize("preset", ["alfred", "ezra", "cambio", "crazy_eights"])
def test_samples_vary_and_each_has_a_new_seed(preset):
    game = Table.after(Script(Setup(make_rules(preset), seed=5), ENDLESS, luck=5, plies=20)).game
    records = [*varied_samples(game, 0), game.record().to_dict()["games"][0]]
    assert count_different(records, "deck") == count_different(records, "seed") == len(records)
    assert game.sample(0).record() != game.sample(0).record()


def test_samples_vary_in_the_order_of_a_reshuffle():
    table = Table.after(Script(Setup(make_rules("ezra"), seed=5), ENDLESS, luck=5, plies=260))
    assert len(table.twin.shuffles) > 1
    records = varied_samples(table.game, 0)
    assert count_different(records, "shuffles") == len(records)


@pytest.mark.parametrize("must_match", [False, True])
def test_samples_vary_and_stay_legal_after_many_forced_passes(must_match):
    rules = make_rules("alfred", players=4, max_sum=10, must_match=must_match)
    table = Table.after(Script(Setup(rules, seed=5), RECKLESS, luck=5, plies=100))
    limits = cards_that_could_have_been_passed(table.twin)
    assert sum(len(cards) < 52 for cards in limits.values()) >= 4
    records = varied_samples(table.game, 0)
    assert count_different(records, "deck") == len(records)
