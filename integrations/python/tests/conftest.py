import os
from collections.abc import Iterator
from pathlib import Path

import pytest

from larch_memory import Larch, MemorySpace
from larch_memory._server import Server

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """One real server for all tests that need no store of their own."""
    started = Server(tmp_path_factory.mktemp("store"), None, ())
    yield started
    started.stop()


@pytest.fixture(scope="session", autouse=True)
def environment() -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LARCH_COMMAND", os.environ.get("LARCH_COMMAND", str(ROOT / "larch")))
        patch.delenv("LARCH_URL", raising=False)
        patch.delenv("LARCH_TOKEN", raising=False)
        yield


@pytest.fixture
def larch(server: Server) -> Iterator[Larch]:
    with Larch(server.url, server.token) as client:
        yield client


@pytest.fixture
def space(larch: Larch, request: pytest.FixtureRequest) -> MemorySpace:
    return larch.space(request.node.name)
