import asyncio
from datetime import datetime, timedelta, timezone

import httpx
import pytest

from larch_memory import (
    AsyncLarch,
    AsyncMemorySpace,
    BadInputError,
    Filter,
    Larch,
    LarchError,
    Memory,
    MemorySpace,
    NotFoundError,
    Period,
)
from larch_memory._server import Server
from larch_memory._values import MemoryFields, QueryOptions, camel

MARCH = datetime(2024, 3, 8, 14, 56, tzinfo=timezone(timedelta(hours=1)))
AWKWARD = 'Zoë said "hi" & left\u2028for 東京 😀\x85?'


def test_what_is_remembered_is_recalled(space: MemorySpace) -> None:
    space.remember("I moved to Lisbon in March.", id="home", speaker="Ada", time=MARCH)
    space.remember_all(["I keep bees.", Memory(text="The rent is due on Friday.")])

    recall = space.recall("Which city is home now?", k=1, explain=True, recent_turns=["Hello"])

    assert [(hit.id, hit.speaker, hit.time) for hit in recall.hits] == [("home", "Ada", MARCH)]
    assert recall.hits[0].signals
    assert "Ada: I moved to Lisbon in March." in recall.context
    assert space.recall("city", filter=Filter(until=MARCH)).hits == []


def test_an_export_comes_back_whole(larch: Larch) -> None:
    space, copy = larch.space(AWKWARD), larch.space("copy")
    space.remember("First words.", id=AWKWARD)
    space.remember(AWKWARD, id=AWKWARD, payload=b"\0\xff", metadata={"snake_case": [1, None]}, tags=("a",))

    [memory] = space.export()

    assert (memory.text, memory.payload, memory.metadata) == (AWKWARD, b"\0\xff", {"snake_case": [1, None]})
    assert [earlier.text for earlier in memory.history] == ["First words."]
    assert space.get(AWKWARD) == memory
    assert space.remember(memory).version == 2
    assert (space.import_all([memory]), copy.import_all(space.export())) == (0, 1)
    assert list(copy.export()) == [memory]
    assert {AWKWARD, "copy"} <= set(larch.spaces())


def test_a_listing_goes_through_its_pages(space: MemorySpace) -> None:
    space.remember_all(Memory(id=str(n), text=f"Note {n % 2} of many", searchable=False) for n in range(2_100))

    assert [memory.id for memory in space.list()] == [str(n) for n in range(2_100)]
    assert [memory.id for memory in space.latest(Filter(phrase="note 0"), 2)] == ["2096", "2098"]
    assert space.count(Filter(phrase=["note 1", "of many"])) == 1_050
    assert space.continuations("note") == {"0": 1_050, "1": 1_050}


def test_a_filter_narrows_a_listing_and_a_forget(space: MemorySpace) -> None:
    space.remember("I keep bees.", id="bees", time=MARCH, metadata={"n": 1}, speaker="Ada")
    space.remember("I keep hens.", id="hens", metadata={"n": 2}, speaker="Bo")
    marked = Filter(from_=MARCH, metadata={"n": 1}, speaker=["Ada", "Bo"])

    assert [memory.id for memory in space.list(marked)] == space.would_forget(marked) == ["bees"]
    assert space.forget(marked) == ["bees"]
    assert space.forget(["hens", "unknown"]) == ["hens"]
    assert space.get("hens") is None
    space.compact()
    assert (space.stats().memories, space.check()) == (0, [])


def test_a_memory_is_changed_linked_and_rated(space: MemorySpace) -> None:
    space.remember("I work at Acme.", id="old", speaker="Ada", time=MARCH, session="1")
    space.remember("I work at Globex.", id="new", speaker="Ada", session="2")

    assert [(conflict.older.id, conflict.newer.id) for conflict in space.conflicts()] == [("old", "new")]
    space.settle("new", "old", keep_other=False)
    assert space.note("old").status == "replaced"
    assert [memory.id for memory in space.note("new").replaces] == ["old"]
    space.unlink("new", "replaces", "old")
    space.link("new", "coexists", "old")
    space.feedback("job", "new", "like")
    assert space.update("new", "I work at Initech.", if_version=1).version == 2
    restored = space.restore("new", 1)
    assert (restored.text, restored.version) == ("I work at Globex.", 3)
    stored = space.note("new").memory
    assert ([link.type for link in stored.links], [rating.type for rating in stored.feedback]) == (
        ["coexists"],
        ["like"],
    )
    assert space.correct("job", "Name the latest employer.").kind == "procedural"
    assert [turn.id for turn in space.working_memory("1", "job", budget=200).turns] == ["old"]


def test_the_profile_and_the_trees_are_read(space: MemorySpace) -> None:
    space.remember("I am allergic to peanuts.", id="nuts", speaker="Ada")
    space.profile_user("Ada")
    space.profile_zone("Europe/Lisbon")
    space.await_summaries()

    [entry] = space.profile().entries
    space.profile_dismiss(entry.id)
    assert (space.profile().entries, [gone.id for gone in space.profile().dismissed]) == ([], [entry.id])
    space.profile_reset(entry.id)
    space.profile_pin(entry.id)
    assert [(kept.sources, kept.pinned) for kept in space.recall("dinner", profile=True).profile] == [(["nuts"], True)]
    root = space.tree_root("time")
    assert space.tree_node(root.id).size == sum(child.size for child in space.tree_children(root.id)) == 1
    assert [memory.id for memory in space.tree_sources(root.id)] == ["nuts"]
    assert space.profile_correct(entry.id, "I am allergic to pears.").text == "I am allergic to pears."


def test_a_node_of_the_calendar_names_its_period(space: MemorySpace) -> None:
    space.remember("Spring.", time=MARCH)
    space.remember("A year on.", time=MARCH.replace(year=MARCH.year + 1))

    first, _ = space.tree_children(space.tree_root("time").id)
    assert first.period == Period(unit="years", first=MARCH.date().replace(month=1, day=1))


def test_an_error_names_its_cause_and_changes_nothing(space: MemorySpace) -> None:
    space.remember("Kept.", id="a")

    with pytest.raises(BadInputError, match="speeker"):
        space.remember("Lost.", speeker="Ada")
    with pytest.raises(ValueError, match="timezone"):
        space.remember("Lost.", time=MARCH.replace(tzinfo=None))
    with pytest.raises(ValueError, match="sesion"):
        space.forget(Filter(speaker="", sesion="1"))
    with pytest.raises(BadInputError, match="no condition"):
        space.forget(Filter())
    with pytest.raises(BadInputError, match="empty list"):
        space.count(Filter(speaker=[]))
    for call in (space.forget, space.would_forget, space.count, space.list):
        with pytest.raises(TypeError, match="a Filter"):
            call({"session": "1"})
    with pytest.raises(TypeError, match="several"):
        space.remember_all("Lost.")
    with pytest.raises(NotFoundError, match='"b"'):
        space.note("b")
    with pytest.raises(LarchError) as stale:
        space.remember("Lost.", id="a", if_version=0)
    assert (stale.value.status, stale.value.reason) == (409, "other-version")
    assert [memory.text for memory in space.export()] == ["Kept."]


def test_awaited_calls_run_side_by_side(server: Server) -> None:
    async def use() -> None:
        async with AsyncLarch(server.url, server.token) as larch:
            space = larch.space("awaited")
            await asyncio.gather(*(space.remember(f"{AWKWARD} {n}", id=str(n)) for n in range(20)))

            assert {memory.id async for memory in space.list()} == {str(n) for n in range(20)}
            assert {memory.text async for memory in space.export()} == {f"{AWKWARD} {n}" for n in range(20)}
            assert "awaited" in await larch.spaces()
            assert (await larch.metrics())["remember.count"] > 0
            with pytest.raises(BadInputError, match="blank"):
                await space.recall(" ")

    asyncio.run(use())


def test_the_names_are_those_of_the_http_api(server: Server) -> None:
    token = {"Authorization": f"Bearer {server.token}"}
    api = httpx.get(server.url + "api/openapi.json", headers=token, trust_env=False).json()
    operations = {operation["operationId"] for path in api["paths"].values() for operation in path.values()}
    schemas = api["components"]["schemas"]
    methods = {name for name in dir(MemorySpace) if not name.startswith("_")}

    assert methods == {name for name in dir(AsyncMemorySpace) if not name.startswith("_")}
    assert set(map(camel, methods)) - operations == {"wouldForget"}
    assert set(map(camel, Filter.model_fields)) == set(schemas["Filter"]["properties"])
    assert set(map(camel, MemoryFields.__annotations__)) <= set(schemas["Memory"]["properties"])
    assert set(map(camel, QueryOptions.__annotations__)) <= set(schemas["Query"]["properties"])
