"""A proxy on this machine's loopback, which delays bytes and cuts links."""

import asyncio
import threading
from contextlib import suppress

LOOPBACK = "127.0.0.1"


class Proxy:
    """It listens on `port`, and passes each link on to the `target` port. `delay` is for a round trip."""

    def __init__(self, target: int, delay: float = 0) -> None:
        self.target, self.delay = target, delay
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._join, LOOPBACK, 0))
        self.port: int = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self) -> None:
        """Drop every link at once, and lose the bytes that are on their way."""
        self._loop.call_soon_threadsafe(self._abort)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._finish(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _abort(self) -> None:
        for writer in self._writers:
            writer.transport.abort()

    async def _finish(self) -> None:
        self._server.close()
        self._abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _join(self, from_guest: asyncio.StreamReader, to_guest: asyncio.StreamWriter) -> None:
        writers = {to_guest}
        with suppress(OSError):
            from_host, to_host = await asyncio.open_connection(LOOPBACK, self.target)
            writers.add(to_host)
            self._writers |= writers
            await asyncio.gather(self._carry(from_guest, to_host), self._carry(from_host, to_guest))
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (item := await on_the_way.get())[1] and not writer.is_closing():
                await asyncio.sleep(item[0] - self._loop.time())
                writer.write(item[1])
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                on_the_way.put_nowait((self._loop.time() + self.delay / 2, data))
        on_the_way.put_nowait((0, b""))
        await delivering
