"""Uvicorn, on listening sockets that may come and go while it runs."""

import asyncio
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, cast

import uvicorn

from .phones import Phones

PAUSE_SECONDS = 0.01


async def accept_all(listener: socket.socket, welcome: Callable[[socket.socket], None]) -> None:
    """On Windows, asyncio's own server stops listening when one phone hangs up too early."""
    loop = asyncio.get_running_loop()
    with listener:
        listener.setblocking(False)
        while True:
            try:
                connection, _peer = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(PAUSE_SECONDS)  # The cause may last, as a lack of files does.
            else:
                welcome(connection)


def _report(loop: asyncio.AbstractEventLoop, problem: dict[str, Any]) -> None:
    """On Windows a task of asyncio's repeats each failed accept, as a traceback in the window."""
    if "accept_coro" not in repr(problem.get("future")):
        loop.default_exception_handler(problem)


class Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, phones: Phones, end_streams: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._phones, self._end_streams = phones, end_streams
        self._accepting: dict[socket.socket, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(_report)
        await super().startup([])

    async def on_tick(self, counter: int) -> bool:
        wanted = self._phones.listeners
        for listener in self._accepting.keys() - wanted:
            self._accepting.pop(listener).cancel()
            self._hang_up(listener.getsockname())
        for listener in wanted - self._accepting.keys():
            self._accepting[listener] = self._start(accept_all(listener, self._welcome))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting.values():
            task.cancel()
        self._end_streams()  # A stream never ends by itself.
        await super().shutdown()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop does not keep a task alive.
        task.add_done_callback(self._tasks.discard)
        return task

    def _welcome(self, connection: socket.socket) -> None:
        self._start(self._connect(connection))

    async def _connect(self, connection: socket.socket) -> None:
        with suppress(OSError):  # It has hung up already.
            self._phones.note_visit(connection.getsockname()[0], connection.getpeername()[0])
            await asyncio.get_running_loop().connect_accepted_socket(self._protocol, connection)
            return
        connection.close()

    def _protocol(self) -> asyncio.Protocol:
        make = cast(Callable[..., asyncio.Protocol], self.config.http_protocol_class)
        return make(
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )

    def _hang_up(self, address: tuple[str, int]) -> None:
        """Or a phone that is shut out would go on using the connections that it has."""
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname") == address:
                connection.transport.close()
