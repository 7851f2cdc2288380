"""What holds for every table, whatever is called on it and whenever."""

from itertools import count

from hypothesis import given, settings

from cardrules import SPECTATOR, replay, restore
from hosting.calls import each_preset, lucks, random_calls, table_makers

FEWER = settings(max_examples=settings().max_examples // 6)


def for_random_tables(law):
    def test(preset):
        FEWER(given(table_makers(preset), lucks)(law))()

    return each_preset(test)


def all_that_shows(table):
    updates = [table.update(seat) for seat in (0, SPECTATOR)]
    return table.snapshot(), table.version, table.due, table.bot_turn(), updates


@for_random_tables
def test_the_same_calls_give_the_same_table_restored_in_between_or_not(make, rng):
    kept, stored = make(), make().snapshot()
    for method, arguments, keywords in random_calls(kept, rng, 80):
        restored = restore(stored)
        answers = [getattr(each, method)(*arguments, **keywords) for each in (kept, restored)]
        assert answers[0] == answers[1]
        assert all_that_shows(kept) == all_that_shows(restored)
        stored = restored.snapshot()


@for_random_tables
def test_the_version_grows_with_every_change_and_a_refusal_is_none(make, rng):
    table = make()
    for method, arguments, keywords in random_calls(table, rng, 150):
        snapshot, version = table.snapshot(), table.version
        answer = getattr(table, method)(*arguments, **keywords)
        table.update(0, now=1e9)
        changed = table.snapshot() != snapshot
        assert table.version > version if changed else table.version == version
        if answer is not None and not answer:
            assert not changed


@for_random_tables
def test_advance_has_work_when_it_is_due_and_not_before(make, rng):
    table = make()
    for method, arguments, keywords in random_calls(table, rng, 60):
        getattr(table, method)(*arguments, **keywords)
        if "now" not in keywords:
            continue
        trial, now = restore(table.snapshot()), keywords["now"]
        trial.advance(now=now)
        cursor, due = trial.cursor, trial.due
        if due is None:
            assert not trial.advance(now=now + 1e9) or trial.cursor == cursor
        elif due > now:
            trial.advance(now=(now + due) / 2)
            assert trial.cursor == cursor
            # A clock that had jumped back may just then catch up, and give the time again.
            trial.advance(now=due)
            assert trial.cursor > cursor or trial.due > due


@for_random_tables
def test_a_reader_who_acknowledges_gets_every_event_once(make, rng):
    table, told = make(), []
    for method, arguments, keywords in random_calls(table, rng, 200):
        if method != "acknowledge":
            getattr(table, method)(*arguments, **keywords)
        elif (update := table.update(0)) and rng.random() < 0.3:  # The others are lost.
            told += update.events
            assert table.acknowledge(0, update.cursor)
    told += table.update(0).events
    assert told == [event for game in table.series.games for event in game.events(0)]


@for_random_tables
def test_a_stream_gets_every_event_once_and_each_games_last_view(make, rng):
    table, told, views, cursor = make(), [], {}, 0
    for method, arguments, keywords in random_calls(table, rng, 200):
        getattr(table, method)(*arguments, **keywords)
    while cursor < table.cursor:
        update = table.update(1, since=cursor)
        told += update.events
        views[update.game], cursor = update.view, update.cursor
    games = table.series.games
    assert told == [event for game in games for event in game.events(1)]
    assert list(views.values()) == [game.view(1) for game in games]


def dealt_like(game, make):
    """A new table whose first game will have this game's cards."""
    series = replay(game.record())
    for _ in range(game.ply):
        series.game.undo()
    table = make()
    table._set_up(series, table._state)
    return table


def all_that_is_told(table, moves, viewer):
    for now, (seat, move) in zip(count(0, 0.1), moves, strict=False):
        assert table.submit(seat, move, table.series.game.stamp, now=now)
        yield table.update(viewer, now=now).to_dict(), table.due, table.deadline, table.version
        yield table.bot_turn(), repr(table.bot_turn()), repr(table)
        if table.due is not None:
            early, on_time = restore(table.snapshot()), restore(table.snapshot())
            early.advance(now=(now + table.due) / 2)
            on_time.advance(now=table.due)
            yield early.cursor > table.cursor, on_time.cursor > table.cursor


@for_random_tables
def test_unseen_cards_change_no_update_and_no_moment(make, rng):
    game = make().series.game
    while game.ply < 30 and not game.is_over:
        seat = rng.choice(game.active_players)
        game.play(rng.choice([m for m in game.legal_moves(seat) if m.kind != "call"]), seat)
    seat = rng.choice(game.seats)
    disguised = game.sample(seat, seed=1)
    assert disguised.record().games[0].deck != game.record().games[0].deck
    for viewer in (seat, SPECTATOR):
        first, second = (
            list(all_that_is_told(dealt_like(each, make), game.moves, viewer))
            for each in (game, disguised)
        )
        assert first == second
