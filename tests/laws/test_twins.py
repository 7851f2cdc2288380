"""The engine agrees with its twin on everything, at every move."""

from random import Random

import pytest
from hypothesis import Phase, find, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardrules import make_rules
from laws.picker import picked_moves
from laws.strategies import GAMES, OPTIONS, lucks, scripts, styles
from laws.table import Table, each_game

# The machine's own steps are too few to get deep into a game, so it opens with a script.
OPENING_PLIES = 120


class EngineAndTwin(RuleBasedStateMachine):
    table = None

    def start(self, script):
        for table in Table.at_every_ply(script):
            table.compare()
        self.table = table

    @rule(style=styles, luck=lucks, plies=st.integers(1, 12))
    def play_in_a_style(self, style, luck, plies):
        for seat, move in picked_moves(self.table.twin, style, Random(luck), plies):
            self.table.play(move, seat)
            self.table.compare()

    @precondition(lambda self: not self.table.twin.is_over)
    @rule(data=st.data())
    def play_any_legal_move(self, data):
        seat = data.draw(st.sampled_from(self.table.twin.active_players))
        self.table.play(data.draw(st.sampled_from(self.table.twin.legal_moves(seat))), seat)
        self.table.compare()

    @rule(plies=st.integers(1, 12))
    def undo(self, plies):
        self.table.undo(min(plies, self.table.twin.ply))
        self.table.compare()

    def teardown(self):
        if self.table:
            self.table.compare_history()


class AlfredAndTwin(EngineAndTwin):
    @initialize(script=scripts("alfred", OPENING_PLIES))
    def deal(self, script):
        self.start(script)


class EzraAndTwin(EngineAndTwin):
    @initialize(script=scripts("ezra", OPENING_PLIES))
    def deal(self, script):
        self.start(script)

    @rule()
    def close_window(self):
        twin = self.table.twin
        assert self.table.game.close_window() is (twin.phase == "snap")
        while twin.phase == "snap":
            twin.play("decline", twin.current_player)
        self.table.compare()


class CrazyEightsAndTwin(EngineAndTwin):
    @initialize(script=scripts("crazy_eights", OPENING_PLIES))
    def deal(self, script):
        self.start(script)


TestAlfred, TestEzra = AlfredAndTwin.TestCase, EzraAndTwin.TestCase
TestCrazyEights = CrazyEightsAndTwin.TestCase
TestAlfred.settings = TestEzra.settings = TestCrazyEights.settings = settings(stateful_step_count=8)


def logged(event_type, **fields):
    def is_latest_news(twin):
        wanted = {"type": event_type, **fields}.items()
        return any(wanted <= event.items() for event in twin.events("referee", twin.ply - 1))

    return is_latest_news


def ended(reason):
    return lambda twin: twin.is_over and twin.result["reason"] == reason


def used(power):
    return lambda twin: twin.power == power and len(twin.legal_moves(twin.mover)) > 1


MILESTONES = {
    "alfred": {
        "run": lambda twin: twin.phase == "run",
        "closing run": lambda twin: twin.phase == "closing" and logged("matched")(twin),
        "out": ended("out"),
        "stalemate": ended("stalemate"),
        "draw": lambda twin: twin.is_over and not twin.result["winners"],
    },
    "ezra": {
        "reshuffle": lambda twin: len(twin.shuffles) > 1,
        "reshuffle of one card": logged("reshuffled", count=1),
        "exhausted stock": lambda twin: twin.phase == "turn" and not twin.can_draw(),
        "skipped turn": lambda twin: (
            twin.phase == "turn" and twin.refusal("skip", twin.mover) is None
        ),
        "turn with an empty hand": lambda twin: twin.phase == "turn" and not twin.hands[twin.mover],
        "continue": logged("continued"),
        "right snap": logged("snapped", right=True),
        "penalty": logged("penalized"),
        "peek power": used("peek"),
        "spy power": used("spy"),
        "switch power": logged("picked"),
        "look_switch power": lambda twin: len(twin.picks) == 2,
        "switch": logged("switched"),
        "grab and give": logged("gave"),
        "locked caller": lambda twin: twin.phase == "snap" and any(map(twin.is_locked, twin.seats)),
        "automatic call": logged("called", automatic=True),
        "look power": used("look"),
        "spy_switch power": lambda twin: used("spy_switch")(twin) and bool(twin.picks),
        "power of a swapped card": lambda twin: logged("swapped")(twin) and twin.phase == "power",
        "second snap": lambda twin: (
            (logged("snapped", right=True)(twin) and twin.moves[-1][0] in twin.active_players)
            and twin.phase == "snap"
        ),
        "set of three": lambda twin: len(twin.marks) == 2 and twin.would_be_a_set(),
        "right set": logged("showed", right=True),
        "wrong set": logged("showed", right=False),
        "calling": lambda twin: twin.phase == "calling",
        "end of the stock": ended("stock_empty"),
        "scored call": ended("called"),
        "turn limit": ended("turn_limit"),
    },
    "crazy_eights": {
        "naming": lambda twin: twin.phase == "naming",
        "skip": logged("played", effect="skip"),
        "reverse": logged("played", effect="reverse"),
        "two on a two": lambda twin: twin.owed > 2,
        "reshuffle": lambda twin: len(twin.shuffles) > 1,
        "out": ended("out"),
        "stalemate": ended("stalemate"),
        "turn limit": ended("turn_limit"),
    },
}


def reaches(script, milestone):
    twin = script.setup.start_twin()
    for seat, move in script.moves(twin):
        twin.play(move, seat)
        if milestone(twin):
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "milestone"), [(name, milestone) for name in GAMES for milestone in MILESTONES[name]]
)
def test_the_comparison_reaches(name, milestone):
    """The machine's own strategy leads there, and the engine agrees all the way."""
    is_reached = MILESTONES[name][milestone]
    script = find(
        scripts(name, OPENING_PLIES),
        lambda script: reaches(script, is_reached),
        settings=settings(max_examples=2000, phases=[Phase.generate]),
        random=Random(0),
    )
    for table in Table.at_every_ply(script):
        table.compare()
        if is_reached(table.twin):
            return
    pytest.fail(f"the replayed script missed: {milestone}")


@each_game
def test_the_strategies_draw_every_option(name):
    assert {"game", "players", *OPTIONS[name]} == set(make_rules(name).to_dict())
