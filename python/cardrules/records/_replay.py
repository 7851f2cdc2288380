"""Replaying a record, which checks every move, note and score."""

from collections.abc import Sequence

from cardrules._native import origin, unused_shuffle
from cardrules._native import replay as native_replay
from cardrules.engine._cards import Face, written
from cardrules.engine._errors import RecordError, RulesError, UsageError
from cardrules.engine._game import Game, as_seen_by
from cardrules.engine._game_record import GameRecord, is_observed, lines_of
from cardrules.engine._lines import text_of
from cardrules.engine._observed import ObservedGame
from cardrules.engine._record import Record, checked_record
from cardrules.engine._rules import titled
from cardrules.engine._series import Series
from cardrules.engine._viewers import SPECTATOR
from cardrules.engine._wording import Wording
from cardrules.records._lines import text_lines
from cardrules.text import counted, short_name


def replay(record: Record) -> Series:
    """Check every move of a record and return its series, from which play can go on.

    A single game's record gives a series with that one game. A fault raises `RecordError`.
    """
    replayer = _Replayer(checked_record(record))
    for index in range(len(record.games)):
        replayer.play_game(index)
    return replayer.series


class _Replayer:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._index, self._lines = 0, text_lines(record, 0)
        seats = record.games[0].seats if record.games else None
        try:
            self.series: Series = Series(record.rules, seed=record.seed, seats=seats)
        except RulesError as error:
            line = self._lines.settings.get("seats")
            raise RecordError("bad_series", str(error), line=line, game=0) from None
        self.series._labels = (record.players, record.tags)

    def play_game(self, index: int) -> None:
        self._index, self._lines = index, text_lines(self._record, index)
        recorded = self._record.games[index]
        game = self._start(recorded)
        self._play_lines(game, recorded)
        if recorded.scores is not None or recorded.withdrawn or index + 1 < len(self._record.games):
            game.close_window()
        if recorded.shuffles and (unused := unused_shuffle(game)) is not None:
            message = f"shuffle {unused + 1} is left over: no move reshuffles for it"
            raise self._fault("bad_shuffle", message, _item(self._lines.shuffles, unused), game)
        if recorded.scores is not None:
            self._check_scores(game, recorded, recorded.scores)
        if recorded.winners is not None and (
            not game.result or {*game.result.winners} != {*recorded.winners}
        ):
            raise self._fault(
                "wrong_scores", "winners are not those that the scores give", "winners", game
            )
        for seat in recorded.withdrawn:
            try:
                self.series.withdraw(seat)
            except UsageError as error:
                raise self._fault("bad_series", f"withdrawn: {error}", "withdrawn", game) from None

    def _start(self, recorded: GameRecord) -> Game:
        if self._index > 0 and recorded.seats is not None:
            message = "only the first game gives seats; use withdrawn for a player who leaves"
            raise self._fault("bad_series", message, "seats")
        observed = is_observed(recorded, self._record.seed)
        try:
            return self._observe(recorded) if observed else self._deal(recorded)
        except UsageError as error:
            raise self._fault("bad_series", str(error), self._lines.header) from None
        except RulesError as error:
            if recorded.dealer is not None and recorded.dealer not in self.series.seats:
                raise self._fault("bad_series", str(error), "dealer") from None
            line = self._lines.settings.get("face_up" if observed else "deck")
            raise self._fault("bad_deck", str(error), line or self._first_line()) from None

    def _deal(self, recorded: GameRecord) -> Game:
        is_seeded = self._record.seed is not None or recorded.seed is not None
        if recorded.deck is None and not is_seeded:
            message = "the game has neither a deck nor a seed: give one, or else 'deck = ?'"
            raise self._fault("bad_deck", message, self._first_line())
        game = self.series._deal(
            deck=recorded.deck,
            seed=recorded.seed,
            dealer=recorded.dealer,
            shuffles=recorded.shuffles,
            is_seed_recorded=is_seeded,
        )
        if recorded.face_up is not None:
            turned = origin(as_seen_by(game, SPECTATOR))[0]
            if len(turned) != len(recorded.face_up) or not all(
                map(_fits, recorded.face_up, turned)
            ):
                message = f"face_up is not what the deck turns up: {written(turned) or 'nothing'}"
                raise self._fault("impossible_card", message, "face_up", game)
        return game

    def _observe(self, recorded: GameRecord) -> Game:
        if recorded.seed is not None:
            raise self._fault("bad_deck", "a game with 'deck = ?' has no seed", "seed")
        if recorded.shuffles:
            message = "a game with no deck takes no shuffle: note the cards as they come"
            raise self._fault("bad_shuffle", message, _item(self._lines.shuffles, 0))
        is_row = recorded.scores is not None and not recorded.moves and not recorded.has
        face_up = () if recorded.face_up is None and not is_row else recorded.face_up
        return self.series._observe(face_up, recorded.dealer, None)

    def _play_lines(self, game: Game, recorded: GameRecord) -> None:
        lines = lines_of(recorded)
        if not (fault := native_replay(game, lines)):
            return
        index, why, other = fault
        numbers = sorted([*self._lines.moves, *self._lines.has])
        who = Wording([short_name(name) for name in self._record.players or ()]).seat(
            lines[index][0]
        )
        deed = text_of(lines[index])
        start = (
            f"{who} cannot play '{deed}'." if lines[index][1] else f"{who} cannot have these cards."
        )
        if isinstance(why, str):
            line = _item(numbers, index) if other is None else _item(self._lines.shuffles, other)
            raise self._fault("bad_shuffle", f"{start} {why}", line, game)
        deal = map(self._lines.settings.get, ("face_up", "deck", "seed"))
        earlier = (
            None
            if other is None
            else _item(numbers, other - 1)
            if other
            else next(filter(None, deal), None)
        )
        reason = why.message.replace("move of this game", f"move of {titled(game.rules.game)}")
        see = "" if earlier is None else f" See line {earlier}."
        error = self._fault(why.code or "", f"{start} {reason}{see}", _item(numbers, index), game)
        error.earlier_line = earlier
        raise error

    def _check_scores(self, game: Game, recorded: GameRecord, scores: tuple[int, ...]) -> None:
        given = f"the scores are given as {', '.join(map(str, scores[:9])) or 'nothing'}"
        is_row = isinstance(game, ObservedGame) and not recorded.moves and not recorded.has
        if not game.is_over and not is_row:
            message = (
                f"scores are given, but the game is not over after {counted(game.ply, 'move')}"
            )
            raise self._fault("wrong_scores", message, "scores", game)
        if game.result is None:
            try:
                game._enter(scores, recorded.winners)
            except UsageError as error:
                raise self._fault("wrong_scores", f"{given}, but {error}", "scores", game) from None
        elif game.result.scores != scores:
            true = ", ".join(map(str, game.result.scores))
            raise self._fault(
                "wrong_scores", f"{given}, but the moves produce {true}", "scores", game
            )

    def _first_line(self) -> int | None:
        return self._lines.header or min(
            [*self._lines.moves[:1], *self._lines.has[:1]], default=None
        )

    def _fault(
        self, code: str, message: str, line: int | str | None, game: Game | None = None
    ) -> RecordError:
        """`line` is a number, or the key of one of the game's settings."""
        number = self._lines.settings.get(line) if isinstance(line, str) else line
        ply = None if game is None else game.ply
        return RecordError(
            code, message, line=number, game=self._index, ply=ply, series=self.series
        )


def _fits(note: Face | None, card: Face) -> bool:
    facts = (
        ((note.rank, card.rank), (note.is_red, card.is_red), (note.suit, card.suit)) if note else ()
    )
    return all(noted in (None, true) for noted, true in facts)


def _item(lines: Sequence[int], index: int) -> int | None:
    return lines[index] if index < len(lines) else None
