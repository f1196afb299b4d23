"""Each operation on a space, once. The clients make a plain and an awaitable method of each."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar

from typing_extensions import Unpack

from ._errors import BadInputError
from ._values import (
    Conflict,
    FeedbackType,
    Filter,
    Memory,
    MemoryFields,
    Node,
    Note,
    Profile,
    ProfileEntry,
    QueryOptions,
    Recall,
    Stats,
    Tree,
    WorkingMemory,
)
from ._wire import Call, Pages, fields

T = TypeVar("T")


def _post(space: str, route: str, read: Callable[[Any], T], /, **body: Any) -> Call[T]:
    return Call(route, {"space": space}, read, body)


def _command(space: str, route: str, /, **body: Any) -> Call[None]:
    return _post(space, route, lambda _: None, **body)


def _matching(space: str, filter: Filter | None) -> dict[str, Any]:
    if not isinstance(filter, Filter | None):
        raise TypeError(f'Expected a Filter, as in Filter(phrase="keep bees"), but got a {type(filter).__name__}.')
    params = fields(filter or Filter())
    for name in ("speaker", "session"):
        # An address cannot say "none of them", and would match every memory.
        if params.get(name) == []:
            raise BadInputError(f"The filter's {name} is an empty list. Name one, or leave it out.")
    if "metadata" in params:
        params["metadata"] = json.dumps(params["metadata"])
    return {"space": space, **params}


def _memory(memory: str | Memory) -> Memory:
    return memory if isinstance(memory, Memory) else Memory(text=memory)


def _batch(memories: Iterable[str | Memory]) -> list[Memory]:
    if isinstance(memories, str | Memory):
        raise TypeError("Expected several memories, as in a list; remember takes a single one.")
    return [_memory(memory) for memory in memories]


def _memories(answer: Any) -> list[Memory]:
    return [Memory.model_validate(memory) for memory in answer["memories"]]


def _targets(what: str | Iterable[str] | Filter) -> Mapping[str, Any]:
    if isinstance(what, Filter):
        return {"filter": what}
    if isinstance(what, Mapping):
        # Its keys would be taken for unknown ids, and passed over.
        raise TypeError('Expected ids or a Filter, as in Filter(session="monday"), but got a mapping.')
    return {"ids": [what] if isinstance(what, str) else list(what)}


def remember(
    space: str, /, text: str | Memory = "", *, if_version: int | None = None, **more: Unpack[MemoryFields]
) -> Call[Memory]:
    """Stores a memory. The same id with the same content changes nothing; with other content, it is a new version."""
    memory = Memory.model_validate({**dict(_memory(text)), **more})
    return _post(space, "remember", Memory.model_validate, **fields(memory), if_version=if_version)


def remember_all(space: str, /, memories: Iterable[str | Memory]) -> Call[list[Memory]]:
    """Stores memories in order, all of them or none."""
    return _post(space, "rememberAll", _memories, memories=_batch(memories))


def import_all(space: str, /, memories: Iterable[Memory]) -> Call[int]:
    """Stores exported memories with their histories, all of them or none, and says how many were new or changed."""
    return _post(space, "importAll", lambda answer: int(answer["changed"]), memories=_batch(memories))


def update(
    space: str, /, id: str, text: str, *, time: datetime | None = None, if_version: int | None = None
) -> Call[Memory]:
    """Stores a new version with another text and the same other fields."""
    return _post(space, "update", Memory.model_validate, id=id, text=text, time=time, if_version=if_version)


def restore(space: str, /, id: str, version: int) -> Call[Memory]:
    """Stores an earlier version's content as the newest version."""
    return _post(space, "restore", Memory.model_validate, id=id, version=version)


def forget(space: str, /, what: str | Iterable[str] | Filter) -> Call[list[str]]:
    """Erases memories by id or by filter, with their histories, and returns the ids. Unknown ids are passed over."""
    return _post(space, "forget", lambda answer: list(answer["forgotten"]), **_targets(what))


def would_forget(space: str, /, what: str | Iterable[str] | Filter) -> Call[list[str]]:
    """The ids that `forget` would erase."""
    return _post(space, "forget", lambda answer: list(answer["wouldForget"]), **_targets(what), dry_run=True)


def forget_all(space: str, /) -> Call[None]:
    """Erases the space."""
    return _command(space, "forgetAll")


def recall(space: str, /, query: str = "", *, explain: bool = False, **options: Unpack[QueryOptions]) -> Call[Recall]:
    """Finds what answers a query, and changes nothing."""
    text = None if not query and "vector" in options else query
    return _post(space, "recall", Recall.model_validate, query=text, explain=explain, **options)


def working_memory(space: str, /, session: str, query: str, **options: Unpack[QueryOptions]) -> Call[WorkingMemory]:
    """Assembles a session's next prompt within `budget`, which must be given. The empty session is the latest turns."""
    return _post(space, "workingMemory", WorkingMemory.model_validate, session=session, query=query, **options)


def get(space: str, /, id: str) -> Call[Memory | None]:
    """A memory with its history, even if it has expired or was replaced; None if there is none."""
    return Call("get", {"space": space, "id": id}, lambda it: Memory.model_validate(it) if it else None, optional=True)


def note(space: str, /, id: str) -> Call[Note]:
    """A memory with its status, keywords, related memories and conflicts."""
    return Call("note", {"space": space, "id": id}, Note.model_validate)


def list_(space: str, /, filter: Filter | None = None) -> Pages[Memory]:
    """The current memories that match, in time order. They are fetched as the iterator advances."""
    return Pages("list", _matching(space, filter), "memories", Memory.model_validate)


def latest(space: str, /, filter: Filter | None = None, count: int = 100) -> Call[list[Memory]]:
    """The last memories of `list`, oldest first."""
    return Call("latest", {**_matching(space, filter), "count": count}, _memories)


def count(space: str, /, filter: Filter | None = None) -> Call[int]:
    """The number of memories in `list`."""
    return Call("count", _matching(space, filter), lambda answer: int(answer["count"]))


def continuations(space: str, /, after: str, filter: Filter | None = None, limit: int = 100) -> Call[dict[str, int]]:
    """The words that come right after a phrase, with how often each does, the commonest first."""
    params = {**_matching(space, filter), "after": after, "limit": limit}
    return Call("continuations", params, lambda answer: dict(answer["continuations"]))


def export(space: str, /) -> Call[Memory]:
    return Call("export", {"space": space}, Memory.model_validate)


def link(space: str, /, id: str, type: str, target_id: str) -> Call[None]:
    """Links one memory to another."""
    return _command(space, "link", id=id, type=type, target_id=target_id)


def unlink(space: str, /, id: str, type: str, target_id: str) -> Call[None]:
    """Removes a link."""
    return _command(space, "unlink", id=id, type=type, target_id=target_id)


def conflicts(space: str, /) -> Pages[Conflict]:
    """The detected conflicts that nobody has settled."""
    return Pages("conflicts", {"space": space}, "conflicts", Conflict.model_validate)


def settle(space: str, /, id: str, other_id: str, *, keep_other: bool) -> Call[None]:
    """Settles a conflict for the memory that holds. The other is retired, unless it is kept."""
    return _command(space, "settle", id=id, other_id=other_id, keep_other=keep_other)


def feedback(space: str, /, query: str, id: str, type: FeedbackType) -> Call[None]:
    """Records how a memory served a query, which moves its rank for similar queries."""
    return _command(space, "feedback", query=query, id=id, type=type)


def correct(space: str, /, query: str, correction: str) -> Call[Memory]:
    """Stores a correction of an answer, which returns for similar queries."""
    return _post(space, "correct", Memory.model_validate, query=query, correction=correction)


def profile(space: str, /) -> Call[Profile]:
    """What the space knows of its user."""
    return Call("profile", {"space": space}, Profile.model_validate)


def profile_pin(space: str, /, id: str) -> Call[None]:
    """Puts an entry of the profile into every prompt."""
    return _command(space, "profile/pin", id=id)


def profile_dismiss(space: str, /, id: str) -> Call[None]:
    """Takes an entry out of the profile. Its sources stay."""
    return _command(space, "profile/dismiss", id=id)


def profile_reset(space: str, /, id: str) -> Call[None]:
    """Takes back a pin or a dismissal."""
    return _command(space, "profile/reset", id=id)


def profile_correct(space: str, /, id: str, text: str) -> Call[ProfileEntry]:
    """Replaces an entry by a text, which is stored as a memory of its own."""
    return _post(space, "profile/correct", ProfileEntry.model_validate, id=id, text=text)


def profile_zone(space: str, /, zone: str) -> Call[None]:
    """Gives the space a zone in which days are read and shown. The empty string removes it."""
    return _command(space, "profile/zone", zone=zone)


def profile_user(space: str, /, user: str) -> Call[None]:
    """Names the speaker who is the user. The empty string takes that back."""
    return _command(space, "profile/user", user=user)


def tree_root(space: str, /, tree: Tree = "topic") -> Call[Node]:
    """A tree's root."""
    return Call("tree/root", {"space": space, "tree": tree}, Node.model_validate)


def tree_node(space: str, /, id: str) -> Call[Node]:
    """A node of either tree."""
    return Call("tree/node", {"space": space, "id": id}, Node.model_validate)


def tree_children(space: str, /, id: str) -> Pages[Node]:
    """A node's children."""
    return Pages("tree/children", {"space": space, "id": id}, "children", Node.model_validate)


def tree_sources(space: str, /, id: str) -> Pages[Memory]:
    """The current memories under a node or a summary, in time order."""
    return Pages("tree/sources", {"space": space, "id": id}, "memories", Memory.model_validate)


def stats(space: str, /) -> Call[Stats]:
    """The space's counts."""
    return Call("stats", {"space": space}, Stats.model_validate)


def check(space: str, /) -> Call[list[str]]:
    """Verifies the space's files and trees, and returns one line for each fault."""
    return Call("check", {"space": space}, lambda answer: list(answer["faults"]))


def await_summaries(space: str, /) -> Call[None]:
    """Waits for the summaries that are due."""
    return _command(space, "awaitSummaries")


def compact(space: str, /) -> Call[None]:
    """Rewrites the space's files without what was forgotten."""
    return _command(space, "compact")


SPACES: Pages[str] = Pages("spaces", {}, "spaces", str)
METRICS: Call[dict[str, int]] = Call("metrics", {}, dict)
