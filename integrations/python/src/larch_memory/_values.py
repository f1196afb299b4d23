"""The values of the HTTP API. A field that a later server adds is kept, under the server's spelling."""

import base64
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal, TypedDict

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, PlainSerializer, WrapValidator
from pydantic.alias_generators import to_camel

Kind = Literal["episodic", "semantic", "procedural"]
Tree = Literal["topic", "time"]
Intent = Literal["lookup", "period", "overview", "list", "chain", "agenda"]
FeedbackType = Literal["like", "dislike", "used", "copied", "retried", "correction"]


class _WrittenTime(datetime):
    """Keeps the server's nanoseconds, without which a memory that is sent back would be a new version."""

    written: str


def _read_time(value: Any, parse: Any) -> datetime:
    time: datetime = value if isinstance(value, _WrittenTime) else parse(value)
    if not isinstance(value, str) or not time.microsecond:
        return time
    kept = _WrittenTime.combine(time.date(), time.timetz())
    kept.written = value
    return kept


def write_time(time: datetime) -> str:
    if time.utcoffset() is None:
        raise ValueError(f"The time {time} names no zone. Give it one, as with .astimezone().")
    return getattr(time, "written", None) or time.isoformat()


def camel(name: str) -> str:
    return to_camel(name.removesuffix("_"))


Time = Annotated[AwareDatetime, WrapValidator(_read_time), PlainSerializer(write_time, when_used="json")]
Bytes = Annotated[
    bytes,
    BeforeValidator(lambda value: base64.b64decode(value, validate=True) if isinstance(value, str) else value),
    PlainSerializer(lambda value: base64.b64encode(value).decode(), when_used="json"),
]


class Value(BaseModel):
    model_config = ConfigDict(alias_generator=camel, populate_by_name=True, extra="allow")

    def __repr_args__(self) -> list[tuple[str | None, Any]]:
        return [(name, value) for name, value in super().__repr_args__() if name in self.model_fields_set]


class Link(Value):
    type: str
    target: str
    target_version: int | None = None


class Feedback(Value):
    type: FeedbackType
    query: str
    time: Time


class _Attributes(Value):
    id: str = ""
    text: str = ""
    speaker: str = ""
    time: Time | None = None
    session: str = ""
    metadata: dict[str, Any] = {}
    version: int = 1
    key: str = ""
    kind: Kind | None = None
    expires: Time | None = None
    pinned: bool = False
    searchable: bool = True
    attachment: str | None = None
    media_type: str | None = None
    tags: list[str] = []
    links: list[Link] = []


class Memory(_Attributes):
    """Needs a text, a vector or a payload. A stored one has an id and a time."""

    feedback: list[Feedback] = []
    vector: list[float] | None = None
    payload: Bytes | None = None
    history: list["Memory"] = []


class Filter(Value):
    """Which memories a call looks at: any of the speakers and sessions, and all of the tags and phrases."""

    # A misspelt condition must not widen a forget.
    model_config = ConfigDict(extra="forbid")

    from_: Time | None = None
    until: Time | None = None
    speaker: str | list[str] | None = None
    session: str | list[str] | None = None
    kind: Kind | None = None
    tag: str | list[str] | None = None
    phrase: str | list[str] | None = None
    metadata: dict[str, Any] | None = None


class Conflict(Value):
    older: Memory
    newer: Memory
    was: str
    now: str


class Days(Value):
    first: date
    last: date


class Period(Value):
    unit: Literal["days", "weeks", "months", "years"]
    first: date


class Hit(_Attributes):
    """A memory or a summary that was recalled. `signals` and `path` come with `explain=True`."""

    type: Literal["memory", "summary"]
    score: float
    space: str = ""
    speaks_of: list[Days] = []
    period: Period | None = None
    repeats: list[str] = []
    outdated: Conflict | None = None
    changed_prerequisites: list[str] = []
    signals: dict[str, float] = {}
    path: dict[Tree, list[str]] = {}


class ProfileEntry(Value):
    id: str
    text: str
    sources: list[str]
    kind: str
    time: Time
    speaker: str = ""
    keys: list[str] = []
    outdated_keys: list[str] = []
    expires: Time | None = None
    pinned: bool = False


class Profile(Value):
    entries: list[ProfileEntry]
    dismissed: list[ProfileEntry] = []
    zone: str = ""
    user: str = ""


class _Prompt(Value):
    context: str
    tokens: int
    profile: list[ProfileEntry] = []
    instructions: str = ""
    background: str = ""


class Recall(_Prompt):
    """The hits, best first, and as `context` the same as text for a prompt."""

    query: str
    hits: list[Hit]
    nothing_relevant: bool
    intent: Intent | None = None
    left_out: list[str] = []
    unknown_names: list[str] = []
    comparisons: int


class WorkingMemory(_Prompt):
    pinned: list[Memory]
    summary: str = ""
    recalled: list[Hit]
    turns: list[Memory]


class Note(Value):
    memory: Memory
    status: Literal["current", "replaced", "expired"]
    replaced_by: Memory | None = None
    replaces: list[Memory] = []
    strength: float
    keywords: list[str]
    related: list[Memory]
    conflicts: list[Conflict]
    changed_prerequisites: list[str] = []


class Node(Value):
    id: str
    tree: Tree
    label: str
    summary: str
    size: int
    child_count: int
    memory: Memory | None = None
    quoted: list[str] = []
    stale: bool = False
    is_session: bool = False
    period: Period | None = None


class Stats(Value):
    space: str
    memories: int
    leaves: int
    sessions: int
    stale_summaries: int
    storage: str
    embedder: str = ""
    zone: str = ""


class MemoryFields(TypedDict, total=False):
    id: str
    speaker: str
    time: datetime | None
    session: str
    metadata: Mapping[str, Any]
    key: str
    kind: Kind
    expires: datetime | None
    pinned: bool
    searchable: bool
    attachment: str
    media_type: str
    tags: Sequence[str]
    links: Sequence[Link]
    vector: Sequence[float]
    payload: bytes


class QueryOptions(TypedDict, total=False):
    k: int
    budget: int
    filter: Filter
    mode: str
    intent: Intent
    view: Literal["memories", "summaries", "mixed"]
    order: Literal["relevance", "time", "general-to-specific"]
    also: Sequence[str]
    as_of: datetime
    recent_turns: Sequence[str]
    sub_queries: Sequence[str]
    prerequisites: bool
    profile: bool
    zone: str
    without: Sequence[str]
    vector: Sequence[float]
