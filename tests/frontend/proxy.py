"""A poor connection between a browser and a referee on loopback."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Proxy:
    """Passes bytes both ways, until it is told to do worse."""

    def __init__(self, port):
        self.url = None
        self._port = port
        self._is_stalled = self._is_cut = False
        self._links = set()
        self._doomed_request = None

    def stall(self):
        """Holds every byte back, and closes nothing."""
        self._is_stalled = True

    def cut(self):
        """Drops every connection, and each new one."""
        self._is_cut = True

    def mend(self):
        self._is_stalled = self._is_cut = False

    def silence_streams(self):
        """Leaves the open streams half open for good. New ones work."""
        for link in list(self._links):
            link.is_silent |= link.is_stream

    def lose_answer_to(self, route):
        """The next such request arrives, but its answer never does."""
        self._doomed_request = f"/{route} HTTP".encode()

    @property
    def streams(self):
        return sum(link.is_stream and not link.is_silent for link in list(self._links))

    async def serve(self, started, stopping):
        async with await asyncio.start_server(self._connect, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            started.set()
            await asyncio.to_thread(stopping.wait)
            self.cut()

    async def _connect(self, from_browser, to_browser):
        link = _Link()
        from_referee, to_referee = await asyncio.open_connection("127.0.0.1", self._port)
        self._links.add(link)
        pumps = [
            asyncio.create_task(self._pump(from_browser, to_referee, link, is_request=True)),
            asyncio.create_task(self._pump(from_referee, to_browser, link, is_request=False)),
        ]
        with suppress(asyncio.CancelledError):
            while not self._is_cut and not any(pump.done() for pump in pumps):
                await asyncio.wait(pumps, timeout=0.05, return_when=asyncio.FIRST_COMPLETED)
        self._links.remove(link)
        for pump, writer in zip(pumps, (to_referee, to_browser), strict=True):
            pump.cancel()
            writer.close()

    async def _pump(self, reader, writer, link, *, is_request):
        with suppress(ConnectionError):
            while (data := await reader.read(65536)) or (link.is_silent and not is_request):
                while self._is_stalled or self._is_cut or (link.is_silent and not is_request):
                    await asyncio.sleep(0.05)
                writer.write(data)
                if is_request:
                    link.is_stream |= b"/stream" in data
                    if self._doomed_request and self._doomed_request in data:
                        self._doomed_request, link.is_silent = None, True


class _Link:
    is_stream = is_silent = False


@contextmanager
def proxied(port):
    proxy, started, stopping = Proxy(port), threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=(proxy.serve(started, stopping),))
    thread.start()
    try:
        started.wait()
        yield proxy
    finally:
        stopping.set()
        thread.join()
