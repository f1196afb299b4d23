import re
from pathlib import Path

import pytest

from larch_memory._server import Server

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_examples_before_the_harnesses_run(
    server: Server, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LARCH_URL", server.url)
    monkeypatch.setenv("LARCH_TOKEN", server.token)
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8").split("## MemFail")[0], re.DOTALL)

    for example in examples:
        exec(example, {})

    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", "".join(examples))
