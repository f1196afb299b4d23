"""The client for asyncio."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import httpx
from typing_extensions import Self

from . import _calls
from ._server import Server, StrPath
from ._values import Memory
from ._wire import Call, Lines, Pages, check, connection, reaching

P = ParamSpec("P")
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


def _method(
    call: Callable[Concatenate[str, P], Call[T]],
) -> Callable[Concatenate["AsyncMemorySpace", P], Coroutine[Any, Any, T]]:
    @wraps(call)
    async def method(self: "AsyncMemorySpace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._larch._send(call(self.name, *args, **kwargs))

    return method


def _listing(
    call: Callable[Concatenate[str, P], Pages[T]],
) -> Callable[Concatenate["AsyncMemorySpace", P], AsyncIterator[T]]:
    @wraps(call)
    def method(self: "AsyncMemorySpace", /, *args: P.args, **kwargs: P.kwargs) -> AsyncIterator[T]:
        return self._larch._pages(call(self.name, *args, **kwargs))

    return method


class AsyncMemorySpace:
    """As `MemorySpace`."""

    def __init__(self, larch: AsyncLarch, name: str) -> None:
        self._larch = larch
        self.name = name

    def export(self) -> AsyncIterator[Memory]:
        """Every memory with its history, replaced and expired ones too, for `import_all`."""
        return self._larch._lines(_calls.export(self.name))

    remember = _method(_calls.remember)
    remember_all = _method(_calls.remember_all)
    import_all = _method(_calls.import_all)
    update = _method(_calls.update)
    restore = _method(_calls.restore)
    forget = _method(_calls.forget)
    would_forget = _method(_calls.would_forget)
    forget_all = _method(_calls.forget_all)
    recall = _method(_calls.recall)
    working_memory = _method(_calls.working_memory)
    get = _method(_calls.get)
    note = _method(_calls.note)
    list = _listing(_calls.list_)
    latest = _method(_calls.latest)
    count = _method(_calls.count)
    continuations = _method(_calls.continuations)
    link = _method(_calls.link)
    unlink = _method(_calls.unlink)
    conflicts = _listing(_calls.conflicts)
    settle = _method(_calls.settle)
    feedback = _method(_calls.feedback)
    correct = _method(_calls.correct)
    profile = _method(_calls.profile)
    pin_entry = _method(_calls.pin_entry)
    dismiss_entry = _method(_calls.dismiss_entry)
    reset_entry = _method(_calls.reset_entry)
    correct_entry = _method(_calls.correct_entry)
    set_zone = _method(_calls.set_zone)
    set_user = _method(_calls.set_user)
    tree_root = _method(_calls.tree_root)
    tree_node = _method(_calls.tree_node)
    tree_children = _listing(_calls.tree_children)
    tree_sources = _listing(_calls.tree_sources)
    stats = _method(_calls.stats)
    check = _method(_calls.check)
    await_summaries = _method(_calls.await_summaries)
    compact = _method(_calls.compact)
