"""The options of Crazy Eights."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from cardrules.engine._options import OF_SERIES
from cardrules.engine._rules import BaseRules, MaxGames
from cardrules.games.crazy_eights._guide import guide

if TYPE_CHECKING:
    from cardrules.games.crazy_eights._game import CrazyEights


class CrazyEightsRules(BaseRules, frozen=True, kw_only=True, tag="crazy_eights"):
    """A table's options for Crazy Eights."""

    game: ClassVar[Literal["crazy_eights"]] = "crazy_eights"

    players: Annotated[int, Meta(ge=2, le=5, description="Seats at the table.")] = 4
    max_draws: Annotated[
        int, Meta(ge=1, le=52, description="Cards that a player may draw in a turn.")
    ] = 5
    special_cards: Annotated[
        bool, Meta(description="A queen skips, an ace reverses, and a two costs two cards.")
    ] = False
    reshuffle: Annotated[bool, Meta(description="An empty stock is rebuilt from the discards.")] = (
        False
    )
    max_turns: Annotated[
        int, Meta(ge=1, le=10_000, description="A game is scored after this many cards are played.")
    ] = 100
    target_score: Annotated[
        int, Meta(ge=1, le=10_000, description="The total that ends a series."), OF_SERIES
    ] = 100
    max_games: MaxGames = None

    def _guide(self) -> list[str]:
        return guide(self)

    if TYPE_CHECKING:

        @staticmethod
        def _game_class() -> "type[CrazyEights]": ...
