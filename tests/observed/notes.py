"""Notes of cards as plain text, and a true game's record blurred as a person would keep it."""

import json

from cardrules import SPECTATOR, loads, replay
from reference.cards import is_red, look_up, ordered_deck
from reference.ezra import value_of

DECK = ordered_deck(2)


def notes_of(card):
    """What can be noted of a card, from all to nothing."""
    if card[0] == "X":
        return [card, "joker", "?"]
    return [card, f"{'red' if is_red(card) else 'black'} {card[0]}", card[0], "?"]


def cards_of(note):
    return frozenset(card for card in DECK if (note or "?") in notes_of(card))


def parted(line):
    """A line's move and its note."""
    move, _, note = line.partition(" (")
    return move, note.removesuffix(")") or None


def replayed(document):
    return replay(loads(json.dumps(document)))


def blurred(game, viewer, rng):
    """A viewer's record, with each card noted at random as vaguely as the rules allow."""
    document = game.record(seen_by=viewer).to_dict()
    (recorded,), options = document["games"], game.rules.to_dict()
    (public,) = game.record(seen_by=SPECTATOR).to_dict()["games"]
    face_up = iter(parted(line)[1] for _, line in public["moves"] if not line.startswith("has"))
    is_open = game.rules.game == "crazy_eights"

    def has(cards):
        # With cards from a reshuffle in an open hand, a rank alone may be ambiguous.
        exact = is_open and options["reshuffle"]
        return " ".join(rng.choice([card, "?"] if exact else notes_of(card)) for card in cards)

    def telling(notes, effect, table):
        return [note for note in notes if len({effect(c, table) for c in cards_of(note)}) == 1]

    def when_face_up(card):
        notes = notes_of(card)[:-1]
        return (
            telling(notes, value_of, options["values"])
            if options.get("match") == "value"
            else notes
        )

    def shown(move, card, was_drawn):
        notes = when_face_up(card) if next(face_up) and not is_open else notes_of(card or "?X")
        fires = move.startswith("swap") and options["power_on"] == "any_discard"
        if fires or (move == "discard" and was_drawn):
            notes = telling(notes, lambda c, powers: look_up(powers, c), options["powers"])
        note = rng.choice(notes) if card else "?"
        return move if note == "?" else f"{move} ({note})"

    lines = [line for _, line in recorded["moves"]]
    for pair, before in zip(recorded["moves"], ["", *lines], strict=False):
        word, *cards = pair[1].split()
        if word == "has":
            pair[1] = f"has {has(cards)}"
        else:
            pair[1] = shown(*parted(pair[1]), before.startswith("draw"))
    if game.result:  # Where hands are blurred, the scores alone may not tell who won.
        recorded["winners"] = list(game.result.winners)
    if not is_open:
        recorded["face_up"] = [rng.choice(when_face_up(c)) for c in recorded.get("face_up", ())]
    return document
