"""The methods that both clients' spaces have. Each client says how a call is sent, and the types follow from that."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

from . import _calls
from ._wire import Call, Pages

if TYPE_CHECKING:
    from ._async import AsyncMemorySpace
    from ._sync import MemorySpace

P = ParamSpec("P")
T = TypeVar("T")


class _Method(Generic[P, T]):
    def __init__(self, call: Callable[Concatenate[str, P], Call[T]]) -> None:
        self._call = call

    @overload
    def __get__(self, space: "MemorySpace", owner: Any) -> Callable[P, T]: ...
    @overload
    def __get__(self, space: "AsyncMemorySpace", owner: Any) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, space: Any, owner: Any) -> Any:
        return owner._method(self._call).__get__(space, owner)


class _Listing(Generic[P, T]):
    def __init__(self, call: Callable[Concatenate[str, P], Pages[T]]) -> None:
        self._call = call

    @overload
    def __get__(self, space: "MemorySpace", owner: Any) -> Callable[P, Iterator[T]]: ...
    @overload
    def __get__(self, space: "AsyncMemorySpace", owner: Any) -> Callable[P, AsyncIterator[T]]: ...
    def __get__(self, space: Any, owner: Any) -> Any:
        @wraps(self._call)
        def listing(space: Any, /, *args: P.args, **kwargs: P.kwargs) -> Any:
            return space._larch._pages(self._call(space.name, *args, **kwargs))

        return listing.__get__(space, owner)


class Operations:
    """What a space does, whether its calls block or are awaited."""

    remember = _Method(_calls.remember)
    remember_all = _Method(_calls.remember_all)
    import_all = _Method(_calls.import_all)
    update = _Method(_calls.update)
    restore = _Method(_calls.restore)
    forget = _Method(_calls.forget)
    would_forget = _Method(_calls.would_forget)
    forget_all = _Method(_calls.forget_all)
    recall = _Method(_calls.recall)
    working_memory = _Method(_calls.working_memory)
    get = _Method(_calls.get)
    note = _Method(_calls.note)
    list = _Listing(_calls.list_)
    latest = _Method(_calls.latest)
    count = _Method(_calls.count)
    continuations = _Method(_calls.continuations)
    link = _Method(_calls.link)
    unlink = _Method(_calls.unlink)
    conflicts = _Listing(_calls.conflicts)
    settle = _Method(_calls.settle)
    feedback = _Method(_calls.feedback)
    correct = _Method(_calls.correct)
    profile = _Method(_calls.profile)
    profile_pin = _Method(_calls.profile_pin)
    profile_dismiss = _Method(_calls.profile_dismiss)
    profile_reset = _Method(_calls.profile_reset)
    profile_correct = _Method(_calls.profile_correct)
    profile_zone = _Method(_calls.profile_zone)
    profile_user = _Method(_calls.profile_user)
    tree_root = _Method(_calls.tree_root)
    tree_node = _Method(_calls.tree_node)
    tree_children = _Listing(_calls.tree_children)
    tree_sources = _Listing(_calls.tree_sources)
    stats = _Method(_calls.stats)
    check = _Method(_calls.check)
    await_summaries = _Method(_calls.await_summaries)
    compact = _Method(_calls.compact)
