"""Lets asyncio run in a confined program."""

import functools
import io
import os
from types import SimpleNamespace
from typing import Any


class PipeEnd(io.FileIO):
    """Has what an event loop uses of a socket."""

    recv, send = io.FileIO.read, io.FileIO.write

    def setblocking(self, is_blocking: bool) -> None:
        os.set_blocking(self.fileno(), is_blocking)


def give_asyncio_a_pipe() -> None:
    """An event loop wakes itself through a pair of sockets, which a program may not have."""
    from asyncio import selector_events

    events: Any = selector_events
    events.socket = SimpleNamespace(**vars(events.socket))
    events.socket.socketpair = lambda: tuple(map(PipeEnd, os.pipe(), "rw"))


@functools.cache
def notebook_loop() -> Any:
    import asyncio

    give_asyncio_a_pipe()
    return asyncio.new_event_loop()


def wait_for(coroutine: Any) -> object:
    """For an `await` at the top level of a cell."""
    return notebook_loop().run_until_complete(coroutine)
