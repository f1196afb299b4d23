import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from larch_memory import AccessError, AsyncLarch, BadInputError, Larch, LarchError, StartError, UnreachableError
from larch_memory._server import Server


def test_a_folder_keeps_its_memories_after_its_server_has_stopped(tmp_path: Path) -> None:
    store = tmp_path / "a städte"
    with Larch.open(store) as first:
        first.space("ada").remember("I keep bees.", id="bees")
        address = str(first._http.base_url.join("/"))

    async def reopen() -> list[str]:
        async with await AsyncLarch.open(store) as second:
            await second.space("ada").remember("I keep hens.", id="hens")
            return [memory.id async for memory in second.space("ada").list()]

    with pytest.raises(UnreachableError, match="did not answer"), Larch(address) as late:
        late.spaces()
    with pytest.raises(LarchError, match="closed"):
        first.spaces()
    assert asyncio.run(reopen()) == ["bees", "hens"]


def test_a_server_ends_with_a_python_that_was_killed(tmp_path: Path) -> None:
    # The server inherits a lock on this file, so taking the lock waits for its end.
    launcher, held = tmp_path / "launcher", tmp_path / "held"
    launcher.write_text(f'#!/bin/sh\nexec flock "{held}" "{os.environ["LARCH_COMMAND"]}" "$@"\n')
    launcher.chmod(0o700)
    program = "import os, sys, larch_memory as m; kept = m.Larch.open(sys.argv[1], command=sys.argv[2]); os._exit(7)"

    assert subprocess.run([sys.executable, "-c", program, tmp_path / "store", launcher], check=False).returncode == 7
    assert subprocess.run(["flock", "--wait", "60", held, "true"], check=False).returncode == 0


def test_a_server_that_cannot_start_says_why(tmp_path: Path) -> None:
    with pytest.raises(StartError, match="LARCH_COMMAND"):
        Larch.open(tmp_path, command=tmp_path / "missing")
    with pytest.raises(StartError, match="--colour"):
        Larch.open(tmp_path, "--colour")


def test_the_token_comes_from_the_link_or_the_environment(server: Server, monkeypatch: pytest.MonkeyPatch) -> None:
    with Larch(f"{server.url}#token={server.token}") as linked:
        assert linked.space("unused").count() == 0
    with pytest.raises(AccessError), Larch(server.url, "wrong") as stranger:
        list(stranger.space("unused").export())
    monkeypatch.setenv("LARCH_URL", server.url.rstrip("/"))
    monkeypatch.setenv("LARCH_TOKEN", server.token)
    with Larch() as configured:
        assert configured.space("unused").count() == 0


def test_a_wrong_address_is_no_missing_memory(server: Server) -> None:
    with pytest.raises(BadInputError, match="http://"):
        Larch("localhost:5272")
    with pytest.raises(LarchError), Larch(server.url + "elsewhere", server.token) as lost:
        lost.space("ada").get("bees")
