"""Whatever a client sends gets a short refusal, and changes nothing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import (
    REFEREE,
    SPECTATOR,
    Card,
    Ezra,
    IllegalMove,
    Move,
    Series,
    UsageError,
    bots,
)
from fuzz.oracles import check_parsing


class Hostile:
    def __index__(self):
        raise RuntimeError

    __repr__ = __str__ = __hash__ = __bool__ = __index__


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


JUNK = {
    "none": None,
    "true": True,
    "false": False,
    "numpy true": np.True_,
    "float": 0.0,
    "nan": float("nan"),
    "negative": -1,
    "256": 256,
    "2**64": 2**64,
    "huge number": 10**5000,
    "digit": "0",
    "empty": "",
    "referee": "referee",
    "spectator": "spectator",
    "long text": "peek " * 10**6,
    "long number": "peek " + "9" * 10**6,
    "surrogate": "peek \ud800",
    "escape": "\x1b[2J",
    "long escapes": "\U0010ffff" * 40,
    "nul": "peek 0\0",
    "bytes": b"peek 0",
    "list": ["peek", 0],
    "list of long texts": ["peek " * 100] * 9,
    "list of long numbers": [2**129] * 9,
    "escapes in a type's name": type("\U0010ffff" * 40, (), {})(),
    "deep list": nested(10_000),
    "dict": {"kind": "peek", "args": [0]},
    "array": np.zeros(3, int),
    "card": Card.parse("AS"),
    "hostile": Hostile(),
}
each_junk = pytest.mark.parametrize("name", JUNK)


def is_short(message):
    return len(message) < 200 and message.isprintable()


@each_junk
def test_junk_as_move_player_or_stamp(name):
    game, junk = Ezra(seed=1), JUNK[name]
    for code, move, player, stamp in [
        ("malformed_move", junk, 0, game.stamp),
        ("unknown_player", "peek 0", junk, game.stamp),
        ("stale_move", "peek 0", 0, junk),
    ]:
        verdict = game.check(move, player, stamp=stamp)
        assert verdict.code == code
        assert is_short(str(verdict.to_dict()).replace(str(verdict.details), ""))
        with pytest.raises(IllegalMove):
            game.play(move, player, stamp=stamp)
    assert game.legal_moves(junk) == ()
    assert not game.close_window(stamp=junk)
    assert game.ply == 0


@each_junk
def test_junk_as_a_viewer_a_ply_or_a_seat(name):
    game = Ezra(seed=1)
    for call in (
        game.view,
        game.events,
        game.at,
        game.sample,
        Move.parse,
        Series(game.rules).withdraw,
        lambda junk: bots.Bot("easy").choose(game, junk),
        lambda junk: bots.rank_moves(game, junk),
    ):
        with pytest.raises(UsageError) as caught:
            call(JUNK[name])
        assert is_short(str(caught.value))


@pytest.mark.parametrize("observer", [SPECTATOR, REFEREE])
def test_an_observer_cannot_move(observer):
    assert Ezra().check("peek 0", observer).code == "unknown_player"


@pytest.mark.parametrize("integer", [np.int8, np.uint8, np.int64, np.uint64])
def test_numpy_integers_are_seats(integer):
    game = Ezra(seed=integer(1), dealer=integer(1), seats=np.array([1, 2], integer))
    game.play("peek 0", integer(2))
    assert game.view(integer(2)).to_dict() == game.view(2).to_dict()
    assert game.events(integer(2), since=integer(0))[0].card is not None


@pytest.mark.parametrize(
    "text",
    [
        *["place", "place 1 2", "pass 0", "place 1.0", "place -1", "place +1", "place 1e1"],
        *["place 0x1", "place 1_0", "place ١", "place 65536", "plac 1", "grab 12", "pass pass"],
    ],
)
def test_a_mistyped_move_is_never_another_move(text):
    with pytest.raises(UsageError):
        Move.parse(text)


def test_a_large_number_does_not_wrap_round_to_a_slot():
    assert Ezra().check("peek 256", 0).code == "no_such_card"
    assert Ezra().check("peek 64", 0).code == "no_such_card"


@given(st.text() | st.from_regex(r"\s*(?i:grab|place|pass|10|q)\s*[0-9 ♥hH]{0,5}", fullmatch=True))
def test_text_is_read_as_a_value_that_reads_back_or_is_refused(text):
    check_parsing(text)
