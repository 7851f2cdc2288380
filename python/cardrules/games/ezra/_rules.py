"""Ezra's options, and the Cambio preset."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from cardrules.engine._frozen import FrozenDict
from cardrules.engine._rules import BaseRules, MaxGames

if TYPE_CHECKING:
    from cardrules.games.ezra._game import Ezra

Power: TypeAlias = Literal["peek", "spy", "switch", "look_switch"]


class EzraRules(BaseRules, frozen=True, kw_only=True, tag="ezra"):
    """A table's options for Ezra. The defaults are the game as published."""

    game: ClassVar[Literal["ezra"]] = "ezra"

    players: Annotated[int, Meta(ge=2, le=8, description="Seats at the table.")] = 4
    hand_size: Annotated[int, Meta(ge=1, le=6, description="Cards dealt to each player.")] = 4
    peeks: Annotated[
        int, Meta(ge=0, le=6, description="Opening looks for each player, at most one a card.")
    ] = 2
    jokers: Annotated[int, Meta(ge=0, le=2, description="Jokers added to the deck.")] = 0
    values: Annotated[
        Mapping[str, Annotated[int, Meta(ge=-100, le=100)]],
        Meta(description="What cards are worth, where it differs from the published values."),
    ] = FrozenDict()
    powers: Annotated[
        Mapping[str, Power], Meta(description="What cards do when they are drawn and discarded.")
    ] = FrozenDict()
    take: Annotated[
        Literal["may_return", "must_keep", "never"],
        Meta(description="Whether the top discard may be taken, and then discarded again."),
    ] = "may_return"
    snap: Annotated[
        Literal["own", "any", "none"], Meta(description="Whose cards a player may snap.")
    ] = "own"
    snap_limit: Annotated[
        Literal["one_each", "first"],
        Meta(description="Whether everyone may snap a discard, or only the first who is right."),
    ] = "one_each"
    discarder_may_snap: Annotated[bool, Meta(description="The mover is in the window too.")] = False
    penalty_cards: Annotated[int, Meta(ge=0, le=3, description="Cards for a wrong snap.")] = 1
    lock_caller: Annotated[
        bool, Meta(description="A caller cannot snap, and their cards cannot be touched.")
    ] = False
    may_play_on: Annotated[
        bool, Meta(description="After the last lap, the caller may withdraw the call.")
    ] = True
    empty_hand_calls: Annotated[
        bool, Meta(description="A player with no cards becomes the caller.")
    ] = False
    caller_wins_ties: Annotated[
        bool, Meta(description="A caller who ties for lowest wins alone, rather than losing.")
    ] = True
    caller_bonus: Annotated[
        int, Meta(ge=0, le=1000, description="Points off for a caller who wins.")
    ] = 10
    caller_penalty: Annotated[
        int, Meta(ge=0, le=1000, description="Points added for any other caller.")
    ] = 5
    elimination_score: Annotated[
        int, Meta(ge=1, le=10_000, description="The total that puts a player out of a series.")
    ] = 70
    stop_at_first_out: Annotated[
        bool, Meta(description="A series ends as soon as a total puts anyone out.")
    ] = False
    max_turns: Annotated[
        Annotated[int, Meta(ge=1, le=100_000)] | None,
        Meta(description="A game with no call is scored after this many turns."),
    ] = None
    max_games: MaxGames = None

    if TYPE_CHECKING:

        @staticmethod
        def _game_class() -> "type[Ezra]": ...


CAMBIO = EzraRules(
    jokers=2,
    values={"A": 1, "Q": 10, "red K": -1},
    powers={
        "7": "peek",
        "8": "peek",
        "9": "spy",
        "T": "spy",
        "J": "switch",
        "Q": "switch",
        "black K": "look_switch",
    },
    take="must_keep",
    snap="any",
    snap_limit="first",
    discarder_may_snap=True,
    lock_caller=True,
    may_play_on=False,
    empty_hand_calls=True,
    caller_wins_ties=False,
    caller_bonus=0,
    caller_penalty=0,
    max_games=1,
)
