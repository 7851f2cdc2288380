"""A batch is its games, each played by itself."""

import numpy as np
import pytest

from cardrules import IllegalMove, UsageError, make_rules
from cardrules.envs import Batch


def random_actions(step, rng):
    return (step.masks * (1 + rng.random(step.masks.shape))).argmax(axis=1)


def arrays(step):
    return {name: array.tolist() for name, array in vars(step).items()}


@pytest.mark.parametrize(
    ("rules", "truncates"),
    [
        (make_rules("alfred", players=3), False),
        (make_rules("ezra", max_turns=4), True),
        (make_rules("cambio"), False),
    ],
)
def test_each_row_is_what_its_game_gives_when_played_alone(rules, truncates):
    batch, rng = Batch(rules, 12, seed=1), np.random.default_rng(1)
    encoding, step, endings = batch.encoding, batch.observe(), []
    for _ in range(200):
        games, actions = [batch.game(i) for i in range(len(batch))], random_actions(step, rng)
        for i, game in enumerate(games):
            seat = game.current_player
            assert step.players[i] == seat
            assert (step.observations[i] == encoding.observation(game, seat)).all()
            assert (step.masks[i] == encoding.mask(game, seat)).all()
        step = batch.step(actions)
        for i, game in enumerate(games):
            game.play(encoding.move(actions[i]))
            reason = game.result and game.result.reason
            assert step.truncated[i] == (reason == "turn_limit")
            assert step.terminated[i] == (reason not in (None, "turn_limit"))
            assert step.rewards[i].tolist() == pytest.approx(encoding.rewards(game))
            if reason:
                endings.append(reason)
                assert batch.game(i).ply == 0
                assert batch.game(i).record() != game.at(0).record()
            else:
                assert batch.game(i).record() == game.record()
    assert len(endings) >= len(batch)
    assert ("turn_limit" in endings) == truncates


def test_a_seed_fixes_each_place_s_deals_whatever_the_size():
    small, large = (Batch(make_rules("ezra"), size, seed=3) for size in (2, 50))
    assert small.game(1).record() == large.game(1).record() != large.game(0).record()
    first = arrays(large.observe())
    large.step(large.observe().masks.argmax(axis=1))
    assert arrays(large.reset(seed=3)) == first


@pytest.mark.parametrize(
    ("action", "code"), [(0, "wrong_phase"), (-1, "malformed_move"), (2**40, "malformed_move")]
)
def test_an_illegal_action_is_named_and_changes_nothing(action, code):
    batch = Batch(make_rules("ezra"), 5, seed=1)
    before, actions = arrays(batch.observe()), batch.observe().masks.argmax(axis=1)
    actions[3] = action
    with pytest.raises(IllegalMove, match="game 3 of the batch") as refused:
        batch.step(actions)
    assert (refused.value.code, refused.value.details["index"]) == (code, 3)
    assert arrays(batch.observe()) == before


@pytest.mark.parametrize("actions", [None, [1], [1.0, 1.0], [True, True], [[1], [1, 2]], "11"])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    with pytest.raises(UsageError, match="actions must be 2 integers"):
        Batch(make_rules("alfred"), 2).step(actions)


@pytest.mark.parametrize("size", [0, -1, 2**40, True, "8"])
def test_a_wrong_size_is_refused(size):
    with pytest.raises(UsageError, match="size must be"):
        Batch(make_rules("alfred"), size)


def test_a_step_s_arrays_are_the_caller_s_to_keep():
    batch = Batch(make_rules("alfred"), 4, seed=1)
    first = batch.observe()
    kept = arrays(first)
    batch.step(first.masks.argmax(axis=1)).observations[:] = 0
    assert arrays(first) == kept
    assert batch.observe().observations.any()
