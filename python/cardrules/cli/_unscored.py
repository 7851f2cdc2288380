"""What keeps a finished game from its scores."""

from cardrules import REFEREE, Card, Game, PartialCard, UsageError


def unvalued_cards(game: Game) -> dict[int, list[Card | PartialCard | None]]:
    """By seat, the cards that are not noted well enough to be counted."""
    hands = getattr(game.view(REFEREE), "hands", ())
    cards = ([getattr(slot, "card", slot) for slot in hand] for hand in hands)
    vague = ([card for card in hand if not _has_a_value(game, card)] for hand in cards)
    return {seat: hand for seat, hand in enumerate(vague) if hand}


def what_to_note(who: str, cards: list[Card | PartialCard | None]) -> str:
    """A request for what one hand lacks."""
    if None in cards:
        return f"{who}'s hand is not all noted"
    return f"{who}'s {cards[0]} needs its colour or suit, as in 'red Q' or 'QH'"


def _has_a_value(game: Game, card: Card | PartialCard | None) -> bool:
    try:
        game.rules.value(card)
    except UsageError:
        return False
    return card is not None
