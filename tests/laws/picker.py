"""A move picker that reaches deep positions.

Uniformly random Ezra calls within a turn or two and hardly ever snaps rightly. So the picker weighs
kinds of move by a style, and looks at the twin's face-down cards to tell right snaps from wrong.
"""

from dataclasses import dataclass
from functools import partial

from reference.game import parse


@dataclass(frozen=True)
class Style:
    """Weights of kinds of move, against 1 for every kind not named."""

    call: float = 0.03
    play_on: float = 1
    take: float = 0.3
    right_snap: float = 5
    wrong_snap: float = 0.2
    overlook: float = 0.2

    def weight(self, kind):
        weights = {**vars(self), "continue": self.play_on, "pass": self.overlook, "skip": 0.2}
        weights["play"] = self.right_snap
        weights |= {"right_set": self.right_snap, "wrong_set": min(self.wrong_snap, 1)}
        return weights.get(kind, 1)


NEVER = 1e-9  # Still chosen when nothing else is legal.

CASUAL = Style()
SHARP = Style(call=0.01, right_snap=100, wrong_snap=NEVER, overlook=NEVER)
RECKLESS = Style(call=0.01, right_snap=0.5, wrong_snap=5, overlook=2)
DITHERING = Style(call=1, play_on=5, take=1)
ENDLESS = Style(call=NEVER, take=0.1, wrong_snap=0.05)
HASTY = Style(call=5, play_on=NEVER)
STYLES = [CASUAL, SHARP, RECKLESS, DITHERING, ENDLESS, HASTY]


def kind_for_weighing(twin, seat, move):
    kind, args = parse(move)
    if kind == "mark" or (kind == "swap" and twin.marks):
        is_alike = partial(twin.would_be_a_set, *args)
        others = (twin.hands[seat].keys() - {*twin.marks, *args}) if kind == "mark" else args
        return "right_set" if any(map(is_alike, others)) else "wrong_set"
    if kind not in ("snap", "grab"):
        return kind
    owner, slot = [seat, *args][-2:]
    return "right_snap" if twin.would_be_right(owner, slot) else "wrong_snap"


def pick_move(twin, style, rng):
    """A legal `(seat, move)`, by any active player and not only the first."""
    seat = rng.choice(twin.active_players)
    by_kind = {}
    for move in twin.legal_moves(seat):
        by_kind.setdefault(kind_for_weighing(twin, seat, move), []).append(move)
    (moves,) = rng.choices(list(by_kind.values()), map(style.weight, by_kind))
    return seat, rng.choice(moves)


def picked_moves(twin, style, rng, limit):
    """Up to `limit` moves, each to be played on the twin before the next is asked for."""
    for _ in range(limit):
        if twin.is_over:
            return
        yield pick_move(twin, style, rng)
