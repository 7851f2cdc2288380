"""The conversation with the person who keeps the notes."""

import re
from collections.abc import Iterable
from contextlib import suppress

from cardrules import (
    REFEREE,
    CardRulesError,
    Game,
    RecordError,
    RulesError,
    UsageError,
    observe,
    title_of,
)
from cardrules.bots import rank_moves
from cardrules.cli._notebook import Notebook
from cardrules.cli._prompt import ask
from cardrules.cli._reporting import describe_os_error
from cardrules.cli._screen import Screen
from cardrules.cli._shorthand import listed, with_note
from cardrules.text import joined, printable

_COMMANDS = ("undo", "hint", "scores", "leave", "help", "quit")
_HELP = """\
Type each move as it is made, and after it the card that it showed: swap 3 K, or place 1 5.
A rank is enough unless you are asked for more. Leave out a card that you did not see.
Piles, slots and seats count from 0. Tab completes a line, and the arrows bring one back.
  Bob: snap 0 K   a move by someone else than the prompt names
  Bob: has 9 ? 4  the cards that someone has now, with ? for one that you do not know
  scores 3 -2     the scores of the game, in place of hands that nobody noted
  scores          the totals so far
  hint            the best moves, judged on what that player has seen
  leave Bob       between games, for someone who goes home
  undo            take back the last line
  quit            every line is already saved"""


class _Quit(Exception):
    pass


class _Commanded(Exception):
    """The answer to a question was a command, which may have changed what to ask."""


class NoteTaking:
    def __init__(self, notebook: Notebook, *, scores_only: bool) -> None:
        self._book, self._scores_only = notebook, scores_only
        self._screen = Screen(notebook.record.players)
        self._drawn: object = None

    def run(self) -> None:
        """Take lines until the person leaves."""
        with suppress(_Quit, EOFError, KeyboardInterrupt):
            while True:
                try:
                    self._step()
                except _Commanded:
                    continue
                except CardRulesError as error:
                    message = error.message if isinstance(error, RecordError) else str(error)
                    self._screen.say(printable(message[:1].upper() + message[1:]), "red")
                except BrokenPipeError:
                    raise
                except OSError as error:
                    self._screen.say(f"Not saved: {describe_os_error(error)}", "red")

    def _step(self) -> None:
        series = self._book.series
        game = series.game
        self._draw()
        if game is not None and game.result is None:
            self._take_line(game)
        elif series.is_over:
            self._ask("The series is over. Enter quits, or type undo> ")
            raise _Quit
        elif self._scores_only:
            self._take_row()
        else:
            self._start_game()

    def _draw(self) -> None:
        """Show what has changed, but not again after a refused line."""
        series, screen = self._book.series, self._screen
        if self._drawn is series or not series.games:
            return
        self._drawn, game = series, series.game
        if game.ply or not game.result:
            for event in game.events(REFEREE, since=max(game.ply - 1, 0)):
                screen.narrate(event)
            title = f"{title_of(game.rules)}, game {len(series.games)}: {game.phase}"
            screen.draw_table(game.view(REFEREE), title)
        if game.result:
            screen.draw_scores(series)

    def _start_game(self) -> None:
        book, series = self._book, self._book.series
        usual, number = series.next_dealer, len(series.games) + 1
        names = map(book.who, series.seats)
        typed = self._ask(f"Game {number}. Who deals? [{self._screen.seat(usual)}] ", names)
        dealer = book.record.seat_of(typed) if typed else usual
        try:
            observe(series.rules)
        except RulesError:
            book.add_game(dealer, f"face_up = {self._ask('Which cards are face up, in order? ')}")
        else:
            book.add_game(dealer)

    def _take_row(self) -> None:
        series, seat = self._book.series, self._screen.seat
        who = joined(map(seat, series.seats), "and")
        prompt = (
            f"Game {len(series.games) + 1}, {seat(series.next_dealer)} deals. Scores of {who}> "
        )
        if typed := self._ask(prompt):
            self._book.add_game(series.next_dealer, self._scores_line(typed, series.seats))

    def _take_line(self, game: Game) -> None:
        book, screen = self._book, self._screen
        ahead = _after_silence(game)
        seat = self._next_to_show(ahead) if ahead.current_player is None else ahead.current_player
        if game.window_is_open:
            who, first = joined(map(screen.seat, game.active_players), "or"), game.active_players[0]
            example = f"{book.who(first)}: {game.legal_moves(first)[-1]}"
            screen.say(f"{who} may answer first, as in '{example}'.", "dim")
        moves = ahead.legal_moves(seat)
        screen.say(
            f"Moves: {listed(moves)}" if moves else "Give each hand in order, or the scores.", "dim"
        )
        others = (
            f"{book.who(each)}: {move}"
            for each in game.seats
            for move in (*game.legal_moves(each), "has")
        )
        typed = self._ask(
            f"{screen.seat(seat)}{'' if moves else ' has'}> ", [*map(str, moves), "has", *others]
        )
        if not typed:
            return None
        who, colon, line = typed.partition("#")[0].rpartition(":")
        line += "".join(typed.partition("#")[1:])
        if re.match(r"(?i)scores\b", typed):
            return book.add(self._scores_line(typed, game.seats))
        if colon:
            seat = book.record.seat_of(who.strip())
        elif not moves and not re.match(r"(?i)has\b", line):
            line = f"has {line}"
        elif game.window_is_open and line.split()[0].lower() in {
            m.kind for m in game.legal_moves()
        }:
            if len(game.active_players) > 1:
                raise UsageError(
                    f"say who it was, as in: {book.who(game.active_players[0])}: {line}"
                )
            seat = game.active_players[0]
        line, mark, comment = line.partition("#")
        line = with_note(line, (*game.legal_moves(seat), *ahead.legal_moves(seat)))
        return book.add(f"{book.who(seat)}: {line}{f'  #{comment}' * bool(mark)}")

    def _next_to_show(self, game: Game) -> int:
        """At the end, the seat after the last whose hand was noted."""
        recorded = self._book.record.games[-1]
        shown = [seat for before, seat, _ in recorded.has if before == len(recorded.moves)]
        return next((seat for seat in game.seats if shown and seat > shown[-1]), game.seats[0])

    def _scores_line(self, typed: str, seats: tuple[int, ...]) -> str:
        """Those who are out need not be given their 0."""
        scores = re.sub(r"(?i)^scores\s*=?|[,;]", " ", typed).split()
        if len(scores) == len(seats):
            by_seat = dict(zip(seats, scores, strict=True))
            scores = [by_seat.get(seat, "0") for seat in range(self._book.series.rules.players)]
        return f"scores = {', '.join(scores)}"

    def _ask(self, prompt: str, completions: Iterable[str] = ()) -> str:
        book, screen = self._book, self._screen
        typed = ask(prompt, [*completions, *_COMMANDS])
        match [*map(str.lower, typed.split()[:1]), *typed.split(maxsplit=1)[1:]]:
            case ["quit" | "q" | "exit"]:
                raise _Quit
            case ["help"]:
                screen.say(_HELP)
            case ["undo"]:
                screen.say(f"Taken back: {printable(' '.join(book.undo().split()))}")
            case ["scores"]:
                screen.draw_scores(book.series)
            case ["leave", who]:
                book.withdraw(book.record.seat_of(who))
            case ["hint", *who]:
                self._hint(book.record.seat_of(who[0]) if who else None)
            case [word, *_] if word.startswith("#"):
                book.add(typed)
            case _:
                return typed
        raise _Commanded

    def _hint(self, seat: int | None) -> None:
        game = self._book.series.game
        if game is not None and seat not in game.active_players:
            game = _after_silence(game)
            seat = game.current_player if seat is None else seat
        if game is None or seat is None or seat not in game.active_players:
            raise UsageError("there is no move to give a hint for")
        self._screen.draw_hints(rank_moves(game, seat))


def _after_silence(game: Game) -> Game:
    (ahead := game.copy()).close_window()
    return ahead
