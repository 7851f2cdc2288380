"""Alfred's options."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from cardrules.engine._options import OF_SERIES
from cardrules.engine._rules import BaseRules, MaxGames
from cardrules.games.alfred._guide import guide

if TYPE_CHECKING:
    from cardrules.games.alfred._game import Alfred


class AlfredRules(BaseRules, frozen=True, kw_only=True, tag="alfred"):
    """A table's options for Alfred. The defaults are the game as published."""

    game: ClassVar[Literal["alfred"]] = "alfred"

    players: Annotated[int, Meta(ge=2, le=4, description="Seats at the table.")] = 2
    piles: Annotated[int, Meta(ge=1, le=16, description="Face-up piles.")] = 10
    max_sum: Annotated[int, Meta(ge=2, le=26, description="The highest challenge.")] = 20
    subtraction: Annotated[bool, Meta(description="Pile minus card matches too.")] = True
    must_match: Annotated[bool, Meta(description="A match may not be overlooked.")] = False
    target_score: Annotated[
        int, Meta(ge=1, le=10_000, description="The total that ends a series."), OF_SERIES
    ] = 10
    max_games: MaxGames = None

    def _guide(self) -> list[str]:
        return guide(self)

    if TYPE_CHECKING:

        @staticmethod
        def _game_class() -> "type[Alfred]": ...
