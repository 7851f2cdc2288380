"""`medium` makes use of each house rule. Each test sets the rule against a game without it."""

import pytest

from cardrules.bots import Bot
from rules.stacked import ezra, hand, idle, play


def knowing_all(*hands, **options):
    """A game in which each player has looked at their whole hand."""
    size = len(hands[0].split())
    game = ezra(*hands, peeks=size, **options)
    return play(game, ", ".join(f"peek {slot}" for _ in hands for slot in range(size)))


def moves_by_medium(game, seat, count):
    moves = []
    for _ in range(count):
        moves.append(Bot("medium").choose(game, seat))
        game.play(moves[-1], seat)
    return ", ".join(map(str, moves))


@pytest.mark.parametrize(("sets", "line"), [(True, "mark 0, mark 2, swap 3"), (False, "swap 1")])
def test_it_exchanges_a_set_that_it_knows(sets, line):
    game = play(knowing_all("6 9 6 6", "2 3 4 5", stock="A", sets=sets), "draw")
    assert moves_by_medium(game, 0, line.count(",") + 1) == line


def test_it_marks_no_card_that_it_has_not_seen():
    game = ezra("6 6 6 6", "2 3 4 5", stock="A", sets=True, peeks=1)
    play(game, "peek 0, peek 0, draw")
    assert Bot("medium").choose(game, 0).kind == "swap"


def test_it_goes_on_snapping_while_it_is_sure():
    game = ezra("2 3 4 5", "6 6 6 A", stock="6", snap_again=True, peeks=2)
    play(game, "peek 0, peek 1, peek 0, peek 1, draw, discard")
    assert moves_by_medium(game, 1, 3) == "snap 0, snap 1, decline"


@pytest.mark.parametrize(("pairs_cancel", "move"), [(True, "swap 1"), (False, "discard")])
def test_it_keeps_a_high_card_that_makes_a_pair(pairs_cancel, move):
    game = knowing_all("6 5 2 3", "A 2 3 4", stock="6", pairs_cancel=pairs_cancel, snap="none")
    assert moves_by_medium(play(game, "draw"), 0, 1) == move


@pytest.mark.parametrize(("pairs_cancel", "move"), [(True, "swap 2"), (False, "swap 0")])
def test_it_does_not_break_up_a_pair(pairs_cancel, move):
    game = knowing_all("9 9 5 3", "2 2 3 4", stock="A", pairs_cancel=pairs_cancel, snap="none")
    assert moves_by_medium(play(game, "draw"), 0, 1) == move


@pytest.mark.parametrize(("call_limit", "move"), [(None, "call"), (9, "call"), (8, "take")])
def test_it_calls_only_within_the_limit(call_limit, move):
    game = knowing_all("A 2 3 4", "9 9 8 8", call_limit=call_limit, powers={})
    assert moves_by_medium(idle(game, 2), 0, 1) == move


@pytest.mark.parametrize(("own", "move"), [("9 9 9 T", "take"), ("A A A 2", "draw")])
def test_it_draws_the_last_card_only_when_it_is_ahead(own, move):
    stock = " ".join(["_"] * 38 + ["8"])
    game = knowing_all(
        own, "2 3 4 5", "2 3 4 5", stock=stock, empty_stock="ends", powers={}, caller_bonus=0
    )
    assert moves_by_medium(idle(game, 39), 0, 1) == move


@pytest.mark.parametrize("power", ["spy_switch", "look_switch"])
@pytest.mark.parametrize(("pairs_cancel", "kept"), [(True, ["9", "9"]), (False, ["9", "8"])])
def test_it_switches_for_a_high_card_that_makes_a_pair(power, pairs_cancel, kept):
    options = {"pairs_cancel": pairs_cancel, "powers": {"J": power}, "snap": "none"}
    game = play(knowing_all("9 8", "9 3", stock="J", **options), "draw, discard, pick 1 0")
    while game.phase == "power":
        moves_by_medium(game, 0, 1)
    assert [card[0] for card in hand(game, 0).values()] == kept


@pytest.mark.parametrize(("pairs_cancel", "move"), [(True, "skip"), (False, "pick 0 0")])
def test_it_does_not_switch_a_pair_into_a_rivals_hand(pairs_cancel, move):
    powers = {"7": "spy", "J": "spy_switch"}
    game = knowing_all(
        "9 A", "9 8", stock="7 2 J", pairs_cancel=pairs_cancel, powers=powers, snap="none"
    )
    play(game, "draw, discard, pick 1 0, draw, discard, draw, discard, pick 1 1")
    assert moves_by_medium(game, 0, 1) == move


@pytest.mark.parametrize(("pairs_cancel", "move"), [(True, "give 1"), (False, "give 0")])
def test_it_does_not_give_a_rival_a_pair(pairs_cancel, move):
    game = knowing_all(
        "9 8", "9 5", stock="7 5", pairs_cancel=pairs_cancel, powers={"7": "spy"}, snap="any"
    )
    play(game, "draw, discard, pick 1 0, close, draw, discard, 0: grab 1 1")
    assert moves_by_medium(game, 0, 1) == move


@pytest.mark.parametrize(
    ("peeked", "before", "options", "move"),
    [
        ("0 1", "draw, discard", {}, "discard"),
        ("0 1 2", "draw, discard", {}, "swap 0"),
        ("0 1", "call", {}, "swap 0"),
        ("0 1", "draw, discard", {"max_turns": 4}, "swap 0"),
        ("0 1", "draw, discard", {"max_turns": 5}, "discard"),
    ],
)
def test_it_pays_a_point_for_a_look_only_with_a_card_to_see_and_a_turn_to_come(
    peeked, before, options, move
):
    slots = peeked.split()
    stock = "2 7" if before == "call" else "2 2 7"
    options |= {"peeks": len(slots), "powers": {"7": "peek"}, "snap": "none"}
    game = ezra("8 A 3", "4 4 4", stock=stock, **options)
    play(game, ", ".join(f"peek {slot}" for slot in slots * 2))
    assert moves_by_medium(play(idle(game), f"{before}, draw"), 0, 1) == move


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("options", "rounds"),
    [({}, 16), ({"max_turns": 200}, 16), ({"call_limit": 5}, 48), ({"max_turns": 96}, None)],
)
def test_a_hopeless_call_comes_only_to_end_a_game_that_nothing_else_would(level, options, rounds):
    game = knowing_all("K K K K", "A A A A", snap="none", take="never", **options)
    idle(game, 32)
    assert (Bot(level, seed=1).choose(game, 0).kind == "call") == (rounds == 16)
    idle(game, 64)
    assert game.is_over if rounds is None else Bot(level, seed=1).choose(game, 0).kind == "call"
