"""What the game classes share. The hot members are inherited from the core."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

from cardrules import _pickles
from cardrules._native import Card, GameBase
from cardrules.engine._errors import RulesError
from cardrules.engine._numbers import seed_or_fresh
from cardrules.engine._record import NO_LABELS, GameRecord, Labels, Record, card_words, relabelled
from cardrules.engine._rules import BaseRules, checked_rules, compiled
from cardrules.engine._text import shown
from cardrules.engine._values import SPECTATOR

Deck = Iterable[Card | str]


class Game(GameBase):
    """One deal of a card game: the base of `Alfred` and `Ezra`.

    Args:
        rules: The options; by default, the game as published.
        seed: From 0 to 2**128 - 1. It fixes the deal and every reshuffle. A small one can be
            guessed, so leave it out where players must not predict cards.
        deck: The whole deck, top first, in place of the seed's.
        dealer: The dealer's seat; by default the last in play.
        seats: The seats in play; by default all.
    """

    __slots__ = ("__weakref__",)
    _rules_class: ClassVar[type[BaseRules]]

    def __init__(
        self,
        rules: BaseRules | None = None,
        *,
        seed: int | None = None,
        deck: Deck | None = None,
        dealer: int | None = None,
        seats: Iterable[int] | None = None,
    ) -> None:
        if not hasattr(self, "_rules_class"):
            raise TypeError("Game is a base class: use new_game(rules), or one game's class")
        if rules is None:
            rules = self._rules_class()
        self._start(rules, seed=seed, deck=deck, dealer=dealer, seats=seats)

    def _start(
        self,
        rules: BaseRules,
        *,
        seed: int | None,
        deck: Deck | None,
        dealer: int | None,
        seats: Iterable[int] | None,
        shuffles: Sequence[Deck] = (),
        number: int = 0,
        labels: Labels = NO_LABELS,
    ) -> None:
        if not isinstance(rules, self._rules_class):
            raise RulesError(f"rules must be {self._rules_class.__name__}, not {shown(rules)}")
        cards = card_words(deck) if isinstance(deck, str) else deck
        self._deal(
            compiled(rules), seed_or_fresh(seed), cards, dealer, seats, shuffles, number, labels
        )

    def sample(self, player: int, *, seed: int | None = None) -> Self:
        """Return a whole legal game that `player` cannot tell from this one.

        Its unseen cards and its seed are dealt afresh: consistently, though not exactly uniformly.
        """
        return self._sample(player, seed_or_fresh(seed))

    def record(
        self, *, players: Sequence[str] | None = None, tags: Mapping[str, str] | None = None
    ) -> Record:
        """Return the game so far, with every card: it is not for players until the game is over.

        `players` are names, one for each seat. They and `tags` default to those of the record
        that was replayed, if any.
        """
        names, tags = relabelled(self._labels, players, tags, self.rules.players)
        return Record(rules=self.rules, players=names, tags=tags, games=(self._as_recorded(),))

    def _as_recorded(self, *, first: bool = True, withdrawn: Iterable[int] = ()) -> GameRecord:
        game = self.copy()  # Another thread may be playing.
        seed, deck, _ = game._origin()
        shuffles, moves = game._transcript()
        return GameRecord(
            dealer=game.dealer,
            seats=game.seats if first and len(game.seats) < game.rules.players else None,
            seed=seed,
            deck=deck,
            shuffles=shuffles,
            moves=moves,
            scores=game.result.scores if game.result else None,
            withdrawn=tuple(withdrawn),
        )

    def __repr__(self) -> str:
        view = self.view(SPECTATOR)
        state = view.result or f"active_players={view.active_players}"
        return f"<{type(self).__name__} ply={view.ply} phase={view.phase} {state}>"

    def __str__(self) -> str:
        return str(self.view(SPECTATOR))

    def __copy__(self) -> Self:
        game = self.copy()
        if hasattr(self, "__dict__"):
            vars(game).update(vars(self))
        return game

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        import copy

        game = memo[id(self)] = self.copy()
        if hasattr(self, "__dict__"):
            vars(game).update(copy.deepcopy(vars(self), memo))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        seed, deck, number = self._origin()
        names, tags = self._labels
        deal = {
            "seed": seed,
            "deck": " ".join(map(str, deck)),
            "dealer": self.dealer,
            "seats": self.seats,
            "shuffles": [list(map(str, order)) for order in self._stored_shuffles()],
            "number": number,
            "labels": (names, dict(tags)),
        }
        played = self.moves
        seats, moves = bytes(seat for seat, _ in played), "\n".join(str(m) for _, m in played)
        arguments = (type(self), self.rules, deal, seats, moves)
        return _pickles.game_1, arguments, getattr(self, "__dict__", None) or None


if TYPE_CHECKING:
    import typing_extensions

    GameT = typing_extensions.TypeVar("GameT", bound=Game, default=Game, covariant=True)
else:
    GameT = TypeVar("GameT", bound=Game, covariant=True)


class RulesOf(Protocol[GameT]):
    """The rules of one game, as type checkers tell which."""

    @staticmethod
    def _game_class() -> type[GameT]: ...


def new_game(
    rules: RulesOf[GameT],
    *,
    seed: int | None = None,
    deck: Deck | None = None,
    dealer: int | None = None,
    seats: Iterable[int] | None = None,
) -> GameT:
    """Deal the game that these rules are for. The arguments are those of `Game`."""
    checked = checked_rules(rules)
    return rules._game_class()(checked, seed=seed, deck=deck, dealer=dealer, seats=seats)
