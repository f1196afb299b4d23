"""Follows docs/tutorial.md word for word, with a stand-in for the chat model.

.ci/consumer runs it once it has installed Larch: tutorial.py FOLDER MAVEN_REPOSITORY
"""

import json
import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).resolve().parents[1]
prompts: list[str] = []


class Model(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompts.extend(message["content"] for message in request["messages"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"choices": [{"message": {"content": "Noted."}, "finish_reason": "stop"}]}')


def blocks(language: str) -> list[str]:
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text("utf-8"))


def follow(folder: Path, repository: str) -> None:
    server = HTTPServer(("127.0.0.1", 0), Model)
    Thread(target=server.serve_forever, daemon=True).start()
    environment = {**os.environ, "PATH": f"{ROOT}:{os.environ['PATH']}"}
    environment["MAVEN_OPTS"] = f"{os.environ.get('MAVEN_OPTS', '')} -Dmaven.repo.local={repository}"

    def run(commands: str, typed: str = "") -> str:
        commands = commands.replace("localhost:11434", f"127.0.0.1:{server.server_port}")
        return subprocess.check_output(["bash", "-ec", commands], cwd=folder, env=environment, input=typed, text=True)

    _, fetch, start, inspect = blocks("sh")
    first, second, expected = blocks("text")
    folder.mkdir()
    (folder / "pom.xml").write_text(blocks("xml")[0])
    (folder / "Agent.java").write_text(blocks("java")[0])
    run(fetch)
    run(start, first)
    prompts.clear()
    run(start, second)
    for line in expected.splitlines():
        assert any(line in prompt for prompt in prompts), f"No prompt has {line!r}: {prompts}"
    assert "walnuts" in run(inspect)
    assert not [file for file in folder.glob("memory/**/*") if file.is_file() and b"walnuts" in file.read_bytes()]
    print("The tutorial's agent remembers.")


if __name__ == "__main__":
    follow(Path(sys.argv[1]), sys.argv[2])
