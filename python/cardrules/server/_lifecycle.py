"""Starting and stopping, with lifespan events or, when mounted in another app, without them."""

import asyncio

from cardrules.server import _limits
from cardrules.server._autoplay import Autoplay
from cardrules.server._database import Database
from cardrules.server._registry import TableRegistry
from cardrules.server._signals import on_stop_signal
from cardrules.server._store import Store
from cardrules.server._streams import Streams


class Services:
    """All that belongs to one run on one event loop. It closes when stopped, or with the loop."""

    def __init__(self, database: Database, max_tables: int) -> None:
        self._store, self._autoplay = Store(database), Autoplay()
        self.tables = TableRegistry(self._store, self._autoplay, max_tables)
        self.streams = Streams()
        self.uploads = asyncio.Semaphore(_limits.UPLOADS_AT_ONCE)
        self._stop = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @property
    def is_running(self) -> bool:
        return not self._task.done()

    def wind_down(self) -> None:
        """Get ready for the process to end. Any thread or signal handler may call this."""
        for step in (self._store.keep_the_file_whole, self.streams.end):
            self._task.get_loop().call_soon_threadsafe(step)

    async def stop(self) -> None:
        self._stop.set()
        await self._task

    async def _run(self) -> None:
        resuming = asyncio.create_task(self.tables.resume())
        try:
            with on_stop_signal(self.wind_down):
                await self._stop.wait()
        finally:
            resuming.cancel()
            self.streams.end()
            await self._autoplay.close()
            await self._store.close()


class Lifecycle:
    """Starts the services when they are first needed, and again after they have stopped."""

    def __init__(self, database: Database, max_tables: int) -> None:
        self._database, self._max_tables = database, max_tables
        self.latest: Services | None = None

    async def services(self) -> Services:
        if self.latest is None or not self.latest.is_running:
            self.latest = Services(self._database, self._max_tables)
        return self.latest

    async def stop(self) -> None:
        if self.latest and self.latest.is_running:
            await self.latest.stop()
