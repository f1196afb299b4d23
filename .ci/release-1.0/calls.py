"""Command lines, HTTP calls and MCP calls as release 1.0 documented them. Each yields facts about its answer."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

NOW = "--now=2024-06-01T00:00:00Z"
MEMORIES: list[dict[str, Any]] = [
    {"id": "home", "text": "I moved to Lisbon.", "speaker": "Ada", "session": "1", "time": "2024-03-08T13:56:00Z"},
    {"id": "bees", "text": "I keep bees.", "speaker": "Ada", "session": "1", "metadata": {"lang": "en"}},
    {"id": "rent", "text": "The rent is 700 euros a month.", "time": "2024-04-01T00:00:00Z"},
    {"id": "raised", "text": "The rent is 900 euros a month.", "time": "2024-05-01T00:00:00Z"},
]

# A later release may rank, summarize and word things otherwise, so only the types of these count.
MAY_IMPROVE = {
    *("score", "signals", "path", "context", "background", "tokens", "comparisons", "postings", "timeNodes"),
    *("summary", "recalled", "keywords", "related", "strength", "detail", "content", "instructions", "serverInfo"),
}

# A line that starts with ~ answers with things of the release's own, such as node ids, so only its types count.
COMMANDS = """
import - --ack
add "I work at Acme." --id job --key employer --tag work --kind semantic --time 2023-01-09 --metadata desk=4
add "I work at Globex." --id job --key employer --depends-on home
recall "Which city did I move to?" -k 2 --json --explain --speaker Ada --from 2024-01-01 --budget 200
recall "Where do I work?" --as-of 2023-06-01 --mode flat-hybrid --view memories --json
working-memory "Any insects?" --budget 300 --session 1 --json
conflicts --json
settle raised rent
link bees about home
feedback "Any insects?" bees like
restore job 1
get job --json
list --latest 2 --json
~tree --tree time --depth 1 --children 2 --json
~stats --json
forget home
export
backup {copy}
check
get unknown
forget --all
spaces --json
"""

ROUTES: list[tuple[str, dict[str, Any] | None]] = [
    ("rememberAll", {"memories": MEMORIES}),
    ("remember", {"id": "job", "text": "I work at Acme.", "key": "employer", "tags": ["work"]}),
    ("update", {"id": "job", "text": "I work at Globex."}),
    ("restore", {"id": "job", "version": 1}),
    ("importAll", {"memories": MEMORIES}),
    ("recall", {"query": "Which city did I move to?", "k": 2, "explain": True, "filter": {"speaker": "Ada"}}),
    ("workingMemory", {"query": "Any insects?", "budget": 300, "session": "1"}),
    ("conflicts", None),
    ("settle", {"id": "raised", "otherId": "rent", "keepOther": False}),
    ("link", {"id": "bees", "type": "about", "targetId": "home"}),
    ("feedback", {"query": "Any insects?", "id": "bees", "type": "like"}),
    ("get?id=bees", None),
    ("unlink", {"id": "bees", "type": "about", "targetId": "home"}),
    ("note?id=rent", None),
    ("list?speaker=Ada", None),
    ("latest?count=1", None),
    ("export", None),
    ("~list?limit=1", None),
    ("~correct", {"query": "Write the report", "correction": "Put the totals first."}),
    ("awaitSummaries", {}),
    ("~tree/root?tree=time", None),
    ("~tree/node?id={root}", None),
    ("~tree/children?id={root}", None),
    ("tree/sources?id={root}&limit=1", None),
    ("~stats", None),
    ("~metrics", None),
    ("forget", {"ids": ["home", "unknown"]}),
    ("compact", {}),
    ("check", None),
    ("spaces", None),
    ("get?id=home", None),
    ("remember", {"text": 7}),
    ("forgetAll?space=default", {}),
]

TOOLS: list[tuple[str, dict[str, Any]]] = [
    *(("remember", memory) for memory in MEMORIES),
    ("update", {"id": "bees", "text": "I keep goats."}),
    ("recall", {"query": "Which city did I move to?", "k": 2, "budget": 200, "filter": {"speaker": "Ada"}}),
    ("~recall", {"query": "rent", "view": "summaries"}),
    ("~expand", {"id": "{root}"}),
    ("forget", {"ids": ["home"]}),
    ("forget", {"ids": ["unknown"]}),
]


def facts(path: str, value: Any, exact: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, field in value.items():
            if key in MAY_IMPROVE or key == "next":
                yield f"{path}.{key}: {type(field).__name__}"
            elif key != "isSession":  # Only a session has it, and the trees may have other levels.
                yield from facts(f"{path}.{key}", field[:1] if key == "hits" else field, exact)
    elif isinstance(value, list):
        yield f"{path}: list" + (f" of {len(value)}" if exact else "")
        for index, item in enumerate(value):
            yield from facts(f"{path}[{index if exact else ''}]", item, exact)
    else:
        yield f"{path} = {json.dumps(value)}" if exact else f"{path}: {type(value).__name__}"


def lines(text: str) -> list[Any]:
    return [json.loads(line) if line.startswith(("{", "[", '"')) else line for line in text.splitlines()]


def command_line(larch: Path, folder: Path) -> Iterator[str]:
    for line in COMMANDS.strip().splitlines():
        words = shlex.split(line.removeprefix("~").format(copy=folder / "copy"))
        memories = "".join(json.dumps(memory) + "\n" for memory in MEMORIES)
        done = subprocess.run(
            [larch, *words, NOW, "--store", folder / "cli"], input=memories, capture_output=True, text=True
        )
        yield f"larch {line} exits with {done.returncode}"
        if "--json" in words or words[0] in ("import", "add", "export"):
            yield from facts(f"larch {line} ", lines(done.stdout), not line.startswith("~"))


def http(larch: Path, folder: Path) -> Iterator[str]:
    command: list[str | Path] = [larch, "serve", "--port", "0", NOW, "--store", folder / "http"]
    with subprocess.Popen(command, env={**os.environ, "LARCH_TOKEN": "t" * 32}, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            client = HTTPConnection(urlsplit(server.stdout.readline().decode().strip()).netloc, timeout=120)
            root = ""
            for number, (route, body) in enumerate(ROUTES):
                path = "/api/" + route.removeprefix("~").format(root=root)
                method, sent = ("GET", None) if body is None else ("POST", json.dumps(body))
                client.request(method, path, sent, {"Authorization": "Bearer " + "t" * 32})
                response = client.getresponse()
                answer = lines(response.read().decode())
                root = answer[0]["id"] if "tree/root" in route else root
                yield f"HTTP {number} {route} answers {response.status}"
                yield from facts(f"HTTP {number} {route} ", answer, not route.startswith("~"))
        finally:
            server.terminate()


def mcp(larch: Path, folder: Path) -> Iterator[str]:
    command: list[str | Path] = [larch, "mcp", NOW, "--store", folder / "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message: Any) -> Any:
            assert server.stdin
            assert server.stdout
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"] if "id" in message else None

        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
        yield from facts("MCP initialize ", send(id="hello", method="initialize", params=hello), True)
        send(method="notifications/initialized")
        root = ""
        for number, (tool, arguments) in enumerate(TOOLS):
            arguments = {"id": root} if tool == "~expand" else arguments
            result = send(id=number, method="tools/call", params={"name": tool.lstrip("~"), "arguments": arguments})
            root = result["structuredContent"]["hits"][0]["id"] if tool == "~recall" else root
            yield from facts(f"MCP {number} {tool} ", result, not tool.startswith("~"))
