"""Alfred's sentences in English."""

MESSAGES = {
    "refusal.no_such_pile": "There is no pile {pile}; the {pile_count} piles count from 0.",
    "refusal.must_match": "Whatever your card is, it makes {target}, so you must match.",
    "refusal.must_match.card": "Your {card:rank} makes {target} on pile {piles:or}, so you must match.",
    "refusal.not_a_match": "No card makes the challenge of {target} on {pile_card:a_rank}.",
    "refusal.not_a_match.card": "{card:rank} on {pile_card:a_rank} makes {sum}, not the challenge of {target}.",
    "refusal.sum_too_high": "Any card on {pile_card:a_rank} is over the limit of {max_sum}.",
    "refusal.sum_too_high.card": "{card:rank} on {pile_card:a_rank} makes {sum}, over the limit of {max_sum}.",
    "refusal.must_play.card": "Your {card:rank} can be placed, so you may not pass.",
    "event.challenged": "{actor:seat} places {card:card} on pile {pile} and challenges {target}.",
    "event.matched": "{actor:seat} matches with {card:card} on pile {pile}.",
}
