"""Notes of cards as plain text, and a true game's record blurred as a person would keep it."""

import json

from cardrules import SPECTATOR, loads, replay
from reference.cards import is_red, look_up, ordered_deck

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

    def shown(move, card, was_drawn):
        notes = notes_of(card)[:-1] if next(face_up) and not is_open else notes_of(card or "?X")
        if move == "discard" and was_drawn:
            powers = {
                note: {look_up(options["powers"], c) for c in cards_of(note)} for note in notes
            }
            notes = [note for note in notes if len(powers[note]) == 1]
        note = rng.choice(notes) if card else "?"
        return move if note == "?" else f"{move} ({note})"

    lines = [line for _, line in recorded["moves"]]
    for pair, before in zip(recorded["moves"], ["", *lines], strict=False):
        word, *cards = pair[1].split()
        if word == "has":
            pair[1] = f"has {has(cards)}"
        else:
            pair[1] = shown(*parted(pair[1]), before.startswith("draw"))
    if not is_open:
        recorded["face_up"] = [rng.choice(notes_of(c)[:-1]) for c in recorded.get("face_up", ())]
    return document
