"""The updates that one connection gets."""

from cardrules import SPECTATOR, Table
from cardrules.server._live_table import LiveTable
from cardrules.server._messages import StreamUpdate, WordedEvent
from cardrules.server._summaries import summary


class Feed:
    """First the latest game so far, and then whatever is new, a game at a time.

    A look that the seat had acknowledged before this connection comes as a spectator saw it.
    """

    def __init__(self, live: LiveTable, seat: int | None) -> None:
        self._live, self._seat = live, seat
        self._cursor: int | None = None
        self._acknowledged = 0
        self._is_behind = True
        self._changed = live.changed

    @property
    def is_up_to_date(self) -> bool:
        return not (self._is_behind or self._changed.is_set())

    def next_update(self, table: Table) -> StreamUpdate:
        own = public = table.update(SPECTATOR, since=self._cursor)
        if self._seat is not None:
            if self._cursor is None:
                self._acknowledged = table.acknowledged[self._seat]
            own = table.update(self._seat, since=max(public.since, self._acknowledged))
        self._cursor, self._is_behind = own.cursor, own.cursor < table.cursor
        self._changed = self._live.changed
        events = public.events[: len(public.events) - len(own.events)] + own.events
        timed_out = {(move.ply, move.seat) for move in public.timed_out}
        pairs = list(zip(events, public.events, strict=True))
        return StreamUpdate(
            table=summary(self._live, table),
            game=own.game,
            since=own.view.ply - (public.cursor - public.since),
            events=[
                WordedEvent(e.to_dict(), told.describe(table.names), (e.ply, e.actor) in timed_out)
                for e, told in pairs
            ],
            view=own.view.to_dict(),
            cursor=own.cursor,
            has_looks=any(event != told for event, told in pairs),
        )
