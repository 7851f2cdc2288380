"""Learning that the process has been told to stop.

An ASGI server waits for its connections to end before it tells the application, and a stream
never ends. So the application listens for the signal too.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any


@contextmanager
def on_stop_signal(callback: Callable[[], object]) -> Iterator[None]:
    """Call back before the server's own handlers, and make a closed terminal a request to stop."""

    def relay(handler: Callable[..., object], *arguments: object) -> None:
        callback()
        handler(*arguments)

    with ExitStack() as handlers:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    handlers.enter_context(_handled(number, partial(relay, handler)))
            # Under `nohup` it is ignored, and stays so.
            if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
                handlers.enter_context(_handled(signal.SIGHUP, _terminate))
        yield


def _terminate(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)


@contextmanager
def _handled(number: signal.Signals, handler: Callable[..., Any]) -> Iterator[None]:
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        if signal.getsignal(number) is handler:
            signal.signal(number, previous)
