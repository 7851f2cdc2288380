"""Train a small policy for two-player Alfred with NumPy alone, and measure it against the bots.

It is one-step actor-critic with one hidden layer. Run `python train_alfred.py [UPDATES]`.
"""

import sys
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardrules import AlfredRules, Game, Move
from cardrules.arrays import Batch, Encoding
from cardrules.bots import simulate

Array = NDArray[Any]

RULES = AlfredRules()
ENCODING = Encoding(RULES)
GAMES, HIDDEN, RANKS = 512, 128, np.arange(14)
DISCOUNT, LEARNING_RATE, EXPLORATION = 0.7, 0.004, 0.03


def features(observations: Array) -> Array:
    seen = ENCODING.split(observations)
    showing = (seen["piles"][:, :, None] == RANKS).sum(axis=1)
    own, target = seen["top_card"] == RANKS, seen["target"] == np.arange(RULES.max_sum + 1)
    parts = [own, target, showing > 0, showing > 1, seen["played"] / 4, seen["phase"]]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def allowed_ranks(observations: Array, masks: Array) -> Array:
    """By game, action and rank: whether the action is legal and covers that rank. A pass has 0."""
    ranks = np.pad(ENCODING.split(observations)["piles"], ((0, 0), (1, 0)))
    allowed: Array = (ranks[:, :, None] == RANKS) & (masks[:, :, None] == 1)
    return allowed


def lead(observations: Array) -> Array:
    """How many cards more the other player has."""
    seen = ENCODING.split(observations)
    cards: Array = (seen["stack_sizes"] * (1 - 2 * seen["player"])).sum(axis=1)
    return cards


class Policy:
    """It rates each rank that a card could cover, since piles of one rank are alike."""

    def __init__(self, rng: np.random.Generator) -> None:
        inputs = features(np.zeros((1, ENCODING.size), np.int8)).shape[1]
        self.first = rng.normal(0, 0.25, (inputs, HIDDEN)).astype(np.float32)
        self.second = np.zeros((HIDDEN, len(RANKS) + 1), np.float32)

    def forward(self, observations: Array) -> tuple[Array, Array, Array, Array]:
        """The inputs, the hidden layer, each rank's rating, and the position's value."""
        inputs = features(observations)
        hidden = np.maximum(inputs @ self.first, 0)
        outputs = hidden @ self.second
        return inputs, hidden, outputs[:, :-1], outputs[:, -1]

    def choose(self, game: Game, player: int) -> Move:
        observations = ENCODING.observation(game, player)[None]
        allowed = allowed_ranks(observations, ENCODING.mask(game, player)[None])[0]
        ratings = np.where(allowed, self.forward(observations)[2], -np.inf)
        return ENCODING.move(int(ratings.max(axis=1).argmax()))


def train(updates: int, seed: int = 1) -> Policy:
    rng, batch = np.random.default_rng(seed), Batch(RULES, GAMES, seed=seed, opponents="medium")
    policy, step, rows = Policy(rng), batch.observe(), np.arange(GAMES)
    squares = [np.full_like(policy.first, 1e-4), np.full_like(policy.second, 1e-4)]
    for update in range(updates):
        inputs, hidden, ratings, values = policy.forward(step.observations)
        allowed = allowed_ranks(step.observations, step.masks)
        ratings = np.where(allowed.any(axis=1), ratings, -1e4)
        chances = np.exp(ratings - ratings.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        chosen = (ratings + rng.gumbel(size=ratings.shape)).argmax(axis=1)
        before, step = step, batch.step(allowed[rows, :, chosen].argmax(axis=1))

        # Each step earns what it added to the lead, so a game's steps add up to its reward.
        ended, after = step.terminated | step.truncated, step.observations.copy()
        after[ended] = step.final_observations[np.arange(ended.sum()), before.players[ended]]
        future = DISCOUNT * policy.forward(after)[3] * ~ended
        surprise = (lead(after) - lead(before.observations) + future - values)[:, None]

        logs = np.log(chances + 1e-9)
        variety = chances * ((chances * logs).sum(axis=1, keepdims=True) - logs)
        actor = surprise * ((chosen[:, None] == RANKS) - chances) + EXPLORATION * variety
        pull = np.concatenate([actor, surprise / 4], axis=1, dtype=np.float32) / GAMES
        slopes = [inputs.T @ (pull @ policy.second.T * (hidden > 0)), hidden.T @ pull]
        rate = LEARNING_RATE * (1 - update / updates)
        for weights, slope, square in zip(
            (policy.first, policy.second), slopes, squares, strict=True
        ):
            square += 0.01 * (slope * slope - square)
            weights += rate * slope / (np.sqrt(square) + 1e-6)
    return policy


def main(updates: int = 40_000, games: int = 4000) -> None:
    start = time.process_time()
    policy = train(updates)
    print(f"Trained on {updates * GAMES:,} moves in {time.process_time() - start:.0f} s of CPU.")
    for level in ("random", "easy", "medium"):
        study = simulate(RULES, games=games, bots=[policy, level], seed=2, rotate=True)
        low, high = study.win_intervals[0]
        print(f"Against {level}, it wins {study.wins[0] / games:.1%} ({low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
