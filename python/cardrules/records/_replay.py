"""Replaying a record, which checks every move and score."""

from collections.abc import Sequence

from cardrules.engine._errors import RecordError, RulesError, UsageError
from cardrules.engine._game import Game
from cardrules.engine._record import Record, checked_record
from cardrules.engine._series import Series
from cardrules.engine._text import counted, short_name
from cardrules.engine._wording import Wording
from cardrules.records._faults import lines_of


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
        self._index, self._lines = 0, lines_of(record, 0)
        seats = record.games[0].seats if record.games else None
        try:
            self.series: Series = Series(record.rules, seed=record.seed, seats=seats)
        except RulesError as error:
            line = self._lines.settings.get("seats")
            raise RecordError("bad_series", str(error), line=line, game=0) from None
        self.series._labels = (record.players, record.tags)

    def play_game(self, index: int) -> None:
        self._index, self._lines = index, lines_of(self._record, index)
        recorded = self._record.games[index]
        game = self._deal()
        self._play_moves(game)
        if recorded.scores is not None or index + 1 < len(self._record.games):
            game._close_window()
        if (unused := game._unused_shuffle()) is not None:
            message = f"shuffle {unused + 1} is left over: no move reshuffles for it"
            raise self._fault("bad_shuffle", message, _item(self._lines.shuffles, unused), game)
        if recorded.scores is not None:
            self._check_scores(game, recorded.scores)
        for seat in recorded.withdrawn:
            try:
                self.series.withdraw(seat)
            except UsageError as error:
                line = self._lines.settings.get("withdrawn")
                raise self._fault("bad_series", f"withdrawn: {error}", line, game) from None

    def _deal(self) -> Game:
        recorded, lines = self._record.games[self._index], self._lines
        if self._index > 0 and recorded.seats is not None:
            message = "only the first game gives seats; use withdrawn for a player who leaves"
            raise self._fault("bad_series", message, lines.settings.get("seats"))
        if recorded.deck is None and not self._is_seeded():
            line = lines.header or _item(lines.moves, 0)
            raise self._fault("bad_deck", "the game has neither a deck nor a seed", line)
        try:
            return self.series._deal(
                deck=recorded.deck,
                seed=recorded.seed,
                dealer=recorded.dealer,
                shuffles=recorded.shuffles,
            )
        except UsageError as error:
            raise self._fault("bad_series", str(error), lines.header) from None
        except RulesError as error:
            dealer_is_in = recorded.dealer is None or recorded.dealer in self.series.seats
            code, key = ("bad_deck", "deck") if dealer_is_in else ("bad_series", "dealer")
            raise self._fault(code, str(error), lines.settings.get(key)) from None

    def _is_seeded(self) -> bool:
        return self._record.seed is not None or self._record.games[self._index].seed is not None

    def _play_moves(self, game: Game) -> None:
        moves = self._record.games[self._index].moves
        if fault := game._replay(moves, self._is_seeded()):
            place, code, reason, shuffle = fault
            seat, move = moves[place]
            who = Wording([short_name(name) for name in self._record.players or ()]).seat(seat)
            line = _item(self._lines.moves, place)
            if shuffle is not None:
                line = _item(self._lines.shuffles, shuffle)
            raise self._fault(code, f"{who} cannot play '{move}'. {reason}", line, game)

    def _check_scores(self, game: Game, scores: tuple[int, ...]) -> None:
        if game.result is None:
            message = (
                f"scores are given, but the game is not over after {counted(game.ply, 'move')}"
            )
        elif game.result.scores != scores:
            given, true = (", ".join(map(str, each[:9])) for each in (scores, game.result.scores))
            message = f"the scores are given as {given or 'nothing'}, but the moves produce {true}"
        else:
            return
        raise self._fault("wrong_scores", message, self._lines.settings.get("scores"), game)

    def _fault(
        self, code: str, message: str, line: int | None, game: Game | None = None
    ) -> RecordError:
        ply = None if game is None else game.ply
        return RecordError(code, message, line=line, game=self._index, ply=ply, series=self.series)


def _item(lines: Sequence[int], index: int) -> int | None:
    return lines[index] if index < len(lines) else None
