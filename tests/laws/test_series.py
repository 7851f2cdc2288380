"""A series agrees with its twin, and survives a record or a pickle."""

import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import Series, UsageError, dumps, loads, replay
from laws.strategies import lucks, setups
from laws.table import Table, each_game
from reference.series import SeriesTwin

MOST_GAMES = 5


def compare(series, twin):
    assert series.is_over == twin.is_over
    assert len(series.games) == len(twin.games)
    for member in ("seats", "totals", "eliminated", "winners"):
        assert getattr(series, member) == tuple(getattr(twin, member)), member


def restored_copies(series):
    yield pickle.loads(pickle.dumps(series))
    for spelling in ("text", "json"):
        yield replay(loads(dumps(series.record(), format=spelling)))


@each_game
@given(data=st.data(), luck=lucks)
def test_a_series_agrees_with_its_twin(name, data, luck):
    setup, rng = data.draw(setups(name)), Random(luck)
    series, twin = setup.start(Series), setup.start_twin(SeriesTwin)
    while not twin.is_over and len(twin.games) < MOST_GAMES:
        table = Table(series.deal(), twin.deal())
        table.compare()
        compare(series, twin)
        with pytest.raises(UsageError):
            series.deal()
        with pytest.raises(UsageError):
            series.withdraw(twin.seats[0])

        table.play_out(rng)
        table.compare()
        compare(series, twin)

        while not twin.is_over and rng.random() < 0.2:
            leaver = rng.choice(twin.seats)
            series.withdraw(leaver)
            twin.withdraw(leaver)
            compare(series, twin)

    copies = list(restored_copies(series))
    for copy in copies:
        compare(copy, twin)
    next_twin = None if twin.is_over else twin.deal()
    for each in [series, *copies]:
        if next_twin:
            Table(each.deal(), next_twin).compare()
        else:
            with pytest.raises(UsageError):
                each.deal()


@each_game
@given(data=st.data(), luck=lucks)
def test_totals_follow_an_undo_of_the_last_move(name, data, luck):
    setup = data.draw(setups(name))
    series, twin = setup.start(Series), setup.start_twin(SeriesTwin)
    table = Table(series.deal(), twin.deal())
    table.play_out(Random(luck))
    compare(series, twin)
    table.undo(1)
    twin.games[-1] = table.twin
    compare(series, twin)
