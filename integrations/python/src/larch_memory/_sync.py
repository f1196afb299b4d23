"""The client whose calls block."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import httpx
from typing_extensions import Self

from . import _calls
from ._server import Server, StrPath
from ._values import Memory
from ._wire import Call, Lines, Pages, check, connection, reaching

P = ParamSpec("P")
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


def _method(call: Callable[Concatenate[str, P], Call[T]]) -> Callable[Concatenate["MemorySpace", P], T]:
    @wraps(call)
    def method(self: "MemorySpace", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._larch._send(call(self.name, *args, **kwargs))

    return method


def _listing(call: Callable[Concatenate[str, P], Pages[T]]) -> Callable[Concatenate["MemorySpace", P], Iterator[T]]:
    @wraps(call)
    def method(self: "MemorySpace", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        return self._larch._pages(call(self.name, *args, **kwargs))

    return method


class MemorySpace:
    """One user's or one agent's memories. When a write returns, it is durable and every later call sees it."""

    def __init__(self, larch: Larch, name: str) -> None:
        self._larch = larch
        self.name = name

    def export(self) -> Iterator[Memory]:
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
