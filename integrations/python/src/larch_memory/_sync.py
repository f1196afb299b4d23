"""The client whose calls block."""

from collections.abc import Callable, Iterator
from contextlib import closing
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


class Larch:
    """A connection to a server, by default to LARCH_URL with LARCH_TOKEN. Threads may share it."""

    def __init__(self, url: str | None = None, token: str | None = None, *, timeout: float = 300) -> None:
        self._http = httpx.Client(**connection(url, token, timeout))
        self._server: Server | None = None

    @classmethod
    def open(cls, store: StrPath, *arguments: str, command: StrPath | None = None, timeout: float = 300) -> Self:
        """Starts a server on a folder, with further arguments of `larch serve`. Closing the client stops it."""
        server = Server(store, command, arguments)
        larch = cls(server.url, server.token, timeout=timeout)
        larch._server = server
        return larch

    def space(self, name: str) -> "MemorySpace":
        """One user's or one agent's memories. It exists from its first write."""
        return MemorySpace(self, name)

    def spaces(self) -> list[str]:
        """The names of the spaces that the token may read."""
        return list(self._pages(_calls.SPACES))

    def metrics(self) -> dict[str, int]:
        """The store's totals since the server started."""
        return self._send(_calls.METRICS)

    def close(self) -> None:
        self._http.close()
        if self._server:
            self._server.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: Call[T]) -> T:
        with reaching(self._http):
            return call.answer(self._http.send(call.request(self._http)))

    def _pages(self, pages: Pages[T]) -> Iterator[T]:
        cursor: str | None = ""
        while cursor is not None:
            items, cursor = self._send(pages.page(cursor))
            yield from items

    def _lines(self, call: Call[T]) -> Iterator[T]:
        with reaching(self._http), closing(self._http.send(call.request(self._http), stream=True)) as response:
            if not response.is_success:
                response.read()
            check(response)
            lines = Lines()
            for chunk in response.iter_bytes():
                yield from map(call.read, lines.add(chunk))


class MemorySpace(Operations):
    """One user's or one agent's memories. When a write returns, it is durable and every later call sees it."""

    def __init__(self, larch: Larch, name: str) -> None:
        self._larch = larch
        self.name = name

    def export(self) -> Iterator[Memory]:
        """Every memory with its history, replaced and expired ones too, for `import_all`."""
        return self._larch._lines(_calls.export(self.name))

    @staticmethod
    def _method(call: Callable[..., Call[T]]) -> Callable[..., object]:
        @wraps(call)
        def method(space: MemorySpace, /, *args: Any, **kwargs: Any) -> T:
            return space._larch._send(call(space.name, *args, **kwargs))

        return method
