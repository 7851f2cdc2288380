"""The English templates that all games share. Each game adds its own to `ENGLISH`.

`docs/messages.md` has the syntax.
"""

from types import MappingProxyType

from cardrules.engine._cards import Suit
from cardrules.engine._vocabulary import MoveKind

_NUMBERS = {letter: letter.replace("T", "10") for letter in "23456789T"}
_RANK_NAMES = {"A": "ace", **_NUMBERS, "J": "jack", "Q": "queen", "K": "king"}

ENGLISH = {
    "refusal.malformed_move": "That is not a move of this game.",
    "refusal.malformed_move.shows_no_card": "That move shows no card, so it takes no note of one.",
    "refusal.unknown_player": "You are not a player in this game.",
    "refusal.game_over": "The game is over.",
    "refusal.stale_move": "The game has moved on since you chose that move.",
    "refusal.not_your_turn": "It is not your turn.",
    "refusal.wrong_phase": "You cannot {kind:kind} now, only {allowed:kind:or}.",
    "refusal.must_play": "You may not skip a turn that you can play.",
    "refusal.nothing_to_draw": "There is no card left to draw.",
    "refusal.card_needed": "The rules need this card's {needs:needs}: note it after the move, as in {needs:example}.",
    "refusal.impossible_card.not_in_deck": "These rules have no {card:card}.",
    "refusal.impossible_card.noted_otherwise": "That card was {was:card} {ply:moment}, so it is not {card:card}.",
    "refusal.impossible_card.dealt_otherwise": "By the deck, that card is {was:card} and not {card:card}.",
    "refusal.impossible_card.ruled_out": "No card allows both this move and what was played {ply:moment}.",
    "refusal.impossible_card.ruled_out.card": "With {card:card}, what was played {ply:moment} would not have been legal.",
    "refusal.impossible_card.all_elsewhere": "Every card that would allow this move is elsewhere.",
    "refusal.impossible_card.all_elsewhere.card": "All four {card:ranks} are elsewhere.",
    "refusal.impossible_card.elsewhere": "No {card:card} is left that is not elsewhere.",
    "refusal.impossible_card.not_reshuffled": "That card is one of the reshuffled discards, and no {card:card} is left among them.",
    "refusal.impossible_card.wrong_count": "That player has {count:cards}.",
    "refusal.impossible_card.scored_otherwise": "Those cards do not give the scores that were entered.",
    "refusal.series_over": "The series is over.",
    "refusal.game_unfinished": "The game is not over yet.",
    "refusal.not_in_series": "You are already out of this series.",
    "refusal.too_many_moves": "This table has had all its moves; open a new one.",
    "refusal.bad_cursor": "This table has sent no such cursor.",
    "event.drew": "{actor:seat} draws {card:card}.",
    "event.passed": "{actor:seat} passes.",
    "event.passed.card": "{actor:seat} passes with {card:card}.",
    "event.reshuffled": "{actor:seat} shuffles {count:discards} into a new stock.",
    "result.nobody": "{reason:ending}: nobody wins.",
    "result.one": "{reason:ending}: {winners:seat:and} wins.",
    "result.several": "{reason:ending}: {winners:seat:and} win.",
    "ending.out": "A player has no cards left",
    "ending.stalemate": "Nobody can play on",
    "ending.turn_limit": "The turn limit is reached",
    "seat.other": "Seat {value}",
    "list.comma": "{first}, {last}",
    "list.and": "{first} and {last}",
    "list.or": "{first} or {last}",
    "moment.0": "at the deal",
    "moment.none": "in this same line",
    "moment.other": "at move {value}",
    "cards.1": "1 card",
    "cards.other": "{value} cards",
    "discards.1": "1 discard",
    "discards.other": "{value} discards",
    "needs.rank": "rank",
    "needs.colour": "colour",
    "needs.suit": "suit",
    "example.rank": "(K)",
    "example.colour": "(red K)",
    "example.suit": "(KH)",
    "card.none": "a card",
    "card.whole": "{rank:letter}{suit:symbol}",
    "card.red": "red {rank:letter}",
    "card.black": "black {rank:letter}",
    "card.joker": "{value}",
    **{f"letter.{letter}": letter for letter in _RANK_NAMES},
    **{f"symbol.{suit}": suit.value for suit in Suit},
    **{f"suit.{suit}": suit.name.lower() for suit in Suit},
    **{f"rank.{letter}": name for letter, name in _RANK_NAMES.items()},
    **{f"ranks.{letter}": f"{name}s" for letter, name in _RANK_NAMES.items()},
    **{f"a_rank.{k}": f"{'an' if k in 'A8' else 'a'} {name}" for k, name in _RANK_NAMES.items()},
    **{f"kind.{kind}": kind.value for kind in MoveKind},
}
MESSAGES = MappingProxyType(ENGLISH)
