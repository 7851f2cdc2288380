"""The sentences of Crazy Eights in English."""

MESSAGES = {
    "refusal.must_draw": "You have to draw {owed:cards}, or play a two.",
    "refusal.does_not_follow": "{card:card} does not go on {top:card}: play {suit:suit}, {top:a_rank} or an eight.",
    "refusal.not_in_hand": "You do not have {card:card}.",
    "refusal.too_many_draws": "You may draw only {max_draws:cards} in a turn.",
    "refusal.cannot_pass": "You may not pass while you can draw {draws_left:cards} more.",
    "event.played": "{actor:seat} plays {card:card}.",
    "event.played.skip": "{actor:seat} plays {card:card}, and the next player misses a turn.",
    "event.played.reverse": "{actor:seat} plays {card:card}, and play changes direction.",
    "event.played.draw_two": "{actor:seat} plays {card:card}, and the next player owes two cards more.",
    "event.named": "{actor:seat} names {suit:suit}.",
}
