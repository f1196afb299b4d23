import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from larch_memory import Larch
from larch_memory._server import Server
from larch_memory.memfail import LarchMemorySystem
from larch_memory.memorybench import LarchAgent


@dataclass
class Message:
    raw_query: str
    response: str
    timestamp: float | None
    prompt: str = "Recalled memories, which are not the user's words."


@dataclass
class Conversation:
    messages: list[Message] = field(default_factory=list)
    conversation_id: uuid.UUID = field(default_factory=uuid.uuid4)


@dataclass
class Config:
    memory_cache_dir: Path
    retrieve_k: int = 1


class Echo:
    def generate_response(self, messages: list[dict[str, str]]) -> str:
        return messages[-1]["content"]


def test_memfail_stores_each_turn_once_and_recalls_it() -> None:
    memory = LarchMemorySystem(num_memories=1)
    assert memory.get_memories("Where do I live?", Conversation()) == ""
    for turn in (Message("I moved to Lisbon.", "Noted.", 1709906160.0), Message("I keep bees.", " ", None)):
        conversation = Conversation([turn])
        memory.update_memory(turn.raw_query, turn.response, conversation)
        memory.finalize_conversation(conversation)

    assert memory.get_memories("Which city is home now?", Conversation()) == "[2024-03-08] user: I moved to Lisbon."
    assert memory.get_all_memories() == ["I moved to Lisbon.", "Noted.", "I keep bees."]
    memory.close()


def test_memfail_systems_on_one_server_are_apart_and_leave_nothing(
    server: Server, larch: Larch, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("LARCH_URL", f"{server.url}#token={server.token}")
    one, other = LarchMemorySystem(), LarchMemorySystem()
    one.update_memory("I keep bees.", "", Conversation())
    other.update_memory("", "", Conversation())

    assert (one.get_all_memories(), other.get_all_memories()) == (["I keep bees."], [])
    assert one.space.name in larch.spaces()
    one.close()
    other.close()
    assert one.space.name not in larch.spaces()


def test_memorybench_keeps_its_memory_in_the_cache_folder(tmp_path: Path) -> None:
    first = LarchAgent(Config(tmp_path / "first"))
    texts = ["I moved to Lisbon.", "I keep bees.", "The rent is due on Friday.", "I keep bees."]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda text: first.add_conversation_to_memory([{"role": "user", "content": text}], 7), texts))
    first.save_memories()
    agent = LarchAgent(Config(tmp_path / "copy"), Echo())
    shutil.copytree(tmp_path / "first", tmp_path / "copy")
    agent.load_memories()

    assert sorted(agent.retrieve_memory("anything " * 20_000)) == sorted({f"user: {text}" for text in texts})
    LarchAgent(Config(tmp_path / "copy")).add_memory("The violin needs new strings.", doc_id=0)
    assert agent.retrieve_memory("Which instrument needs repair?", k=1) == ["The violin needs new strings."]
    agent.delete_memory(0)
    agent.delete_memory("unknown")
    assert len(agent.retrieve_memory("Which instrument?")) == 3

    messages = [{"role": "user", "content": "Which city is home now?"}]
    assert "user: I moved to Lisbon.\n\n" in agent.generate_response(messages)
    assert "回答用户：\nWhich city" in agent.generate_response(messages, lang="zh", retrieve_k=2)
    assert messages == [{"role": "user", "content": "Which city is home now?"}]
    agent.clear_all_memories()
    assert agent.generate_response(messages) == "Which city is home now?"
    agent.close()
