"""The client for asyncio."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import wraps
from typing import Any, TypeVar

import httpx
from typing_extensions import Self

from . import _calls
from ._operations import Operations
from ._server import Server, StrPath
from ._values import Memory
from ._wire import Call, Lines, Pages, check, connection, reaching

T = TypeVar("T")


class AsyncLarch:
    """As `Larch`, with calls that are awaited and listings for `async for`."""

    def __init__(self, url: str | None = None, token: str | None = None, *, timeout: float = 300) -> None:
        self._http = httpx.AsyncClient(**connection(url, token, timeout))
        self._server: Server | None = None

    @classmethod
    async def open(cls, store: StrPath, *arguments: str, command: StrPath | None = None, timeout: float = 300) -> Self:
        server = await asyncio.to_thread(Server, store, command, arguments)
        larch = cls(server.url, server.token, timeout=timeout)
        larch._server = server
        return larch

    def space(self, name: str) -> "AsyncMemorySpace":
        return AsyncMemorySpace(self, name)

    async def spaces(self) -> list[str]:
        return [name async for name in self._pages(_calls.SPACES)]

    async def metrics(self) -> dict[str, int]:
        return await self._send(_calls.METRICS)

    async def close(self) -> None:
        await self._http.aclose()
        if self._server:
            await asyncio.to_thread(self._server.stop)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _send(self, call: Call[T]) -> T:
        with reaching(self._http):
            return call.answer(await self._http.send(call.request(self._http)))

    async def _pages(self, pages: Pages[T]) -> AsyncIterator[T]:
        cursor: str | None = ""
        while cursor is not None:
            items, cursor = await self._send(pages.page(cursor))
            for item in items:
                yield item

    async def _lines(self, call: Call[T]) -> AsyncIterator[T]:
        with reaching(self._http):
            response = await self._http.send(call.request(self._http), stream=True)
            try:
                if not response.is_success:
                    await response.aread()
                check(response)
                lines = Lines()
                async for chunk in response.aiter_bytes():
                    for line in lines.add(chunk):
                        yield call.read(line)
            finally:
                await response.aclose()


class AsyncMemorySpace(Operations):
    """As `MemorySpace`."""

    def __init__(self, larch: AsyncLarch, name: str) -> None:
        self._larch = larch
        self.name = name

    def export(self) -> AsyncIterator[Memory]:
        """Every memory with its history, replaced and expired ones too, for `import_all`."""
        return self._larch._lines(_calls.export(self.name))

    @staticmethod
    def _method(call: Callable[..., Call[T]]) -> Callable[..., object]:
        @wraps(call)
        async def method(space: AsyncMemorySpace, /, *args: Any, **kwargs: Any) -> T:
            return await space._larch._send(call(space.name, *args, **kwargs))

        return method
