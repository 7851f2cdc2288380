"""The seeded shuffle: Fisher-Yates over a ChaCha20 stream."""

import itertools
import struct

from reference.cards import ordered_deck

WORD = 2**32
COLUMNS_THEN_DIAGONALS = [
    (0, 4, 8, 12),
    (1, 5, 9, 13),
    (2, 6, 10, 14),
    (3, 7, 11, 15),
    (0, 5, 10, 15),
    (1, 6, 11, 12),
    (2, 7, 8, 13),
    (3, 4, 9, 14),
]


def chacha20_block(key, counter, stream):
    """Sixteen words of the original ChaCha20, with a 64-bit counter and a 64-bit stream id."""
    start = struct.unpack("<16I", b"expand 32-byte k" + key + struct.pack("<QQ", counter, stream))
    state = list(start)
    for a, b, c, d in COLUMNS_THEN_DIAGONALS * 10:
        for total, addend, mixed, bits in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            state[total] = (state[total] + state[addend]) % WORD
            word = state[mixed] ^ state[total]
            state[mixed] = (word << bits | word >> (32 - bits)) % WORD
    return [(before + after) % WORD for before, after in zip(start, state, strict=True)]


def words(seed, stream):
    key = seed.to_bytes(16, "little") + bytes(16)
    for counter in itertools.count():
        yield from chacha20_block(key, counter, stream)


def shuffled(seed, cards, stream):
    """The cards, top first. Stream 0 is the deal, and stream k the k-th reshuffle."""
    cards = sorted(cards, key=ordered_deck(jokers=2).index)
    source = words(seed, stream)
    for i in range(len(cards) - 1, 0, -1):
        unbiased_below = WORD - WORD % (i + 1)
        j = next(word for word in source if word < unbiased_below) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def game_seed(series_seed, number):
    """The seed of a series' game, counted from 0."""
    first_words = itertools.islice(words(series_seed, 2**63 + number), 4)
    return int.from_bytes(struct.pack("<4I", *first_words), "little")
