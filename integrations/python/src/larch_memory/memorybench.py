"""Larch as an agent of MemoryBench's harness (THUIR/MemoryBench)."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Lock
from typing import Literal, Protocol
from weakref import WeakValueDictionary

from . import Larch, LarchError, Memory, MemorySpace
from ._harness import as_query, has_words

_PROMPTS = {
    "en": "Memories of earlier conversations:\n{}\n\nUse those that help, and answer the user:\n{}",
    "zh": "以往对话的记忆：\n{}\n\n请参考其中有用的部分，回答用户：\n{}",
}


class Config(Protocol):
    @property
    def memory_cache_dir(self) -> str | Path: ...
    @property
    def retrieve_k(self) -> int: ...


class LanguageModel(Protocol):
    def generate_response(self, messages: list[dict[str, str]]) -> str: ...


class _Folder:
    """A server that starts at its first use. Agents on one folder share it, since a space has one writer."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._larch: Larch | None = None
        self._users = 0
        self._idle = Condition()

    @contextmanager
    def space(self) -> Iterator[MemorySpace]:
        with self._idle:
            self._larch = self._larch or Larch.open(self._path)
            space = self._larch.space("default")
            self._users += 1
        try:
            yield space
        finally:
            with self._idle:
                self._users -= 1
                self._idle.notify_all()

    def close(self) -> None:
        with self._idle:
            self._idle.wait_for(lambda: self._users == 0)
            if self._larch:
                self._larch.close()
            self._larch = None


_FOLDERS: WeakValueDictionary[Path, _Folder] = WeakValueDictionary()
_FOLDERS_LOCK = Lock()


class LarchAgent:
    """Keeps a store in `larch` under the config's `memory_cache_dir`. Threads may share it."""

    def __init__(self, config: Config, llm: LanguageModel | None = None) -> None:
        self.config = config
        self.llm = llm
        path = Path(config.memory_cache_dir).resolve() / "larch"
        with _FOLDERS_LOCK:
            self._folder = _FOLDERS.setdefault(path, _Folder(path))

    def add_conversation_to_memory(
        self, messages: Sequence[Mapping[str, str]], conversation_idx: int | str = 0
    ) -> None:
        """Storing a dialogue again, or a longer one, adds only what is new.

        Each of the harness's data sets numbers its dialogues anew, so the ids come from the words too.
        """
        digest = hashlib.sha256(str(conversation_idx).encode())
        turns: list[Memory] = []
        for message in messages:
            role, text = message["role"], message["content"]
            if role != "system" and has_words(text):
                digest.update(ascii((role, text)).encode())
                id = f"{conversation_idx}-{digest.hexdigest()[:16]}"
                turns.append(Memory(id=id, text=text, speaker=role, session=turns[0].id if turns else id))
        with self._folder.space() as space:
            space.remember_all(turns)

    def add_memory(self, content: str, doc_id: int | str | None = None) -> None:
        if has_words(content):
            with self._folder.space() as space:
                space.remember(content, id="" if doc_id is None else str(doc_id))

    def delete_memory(self, doc_id: int | str) -> None:
        with self._folder.space() as space:
            space.forget(str(doc_id))

    def retrieve_memory(self, content: str, k: int = 10) -> list[str]:
        if k < 1 or not has_words(content):
            return []
        with self._folder.space() as space:
            hits = space.recall(as_query(content), k=k).hits
        return [f"{hit.speaker}: {hit.text}" if hit.speaker else hit.text for hit in hits]

    def save_memories(self) -> None:
        """Every write is durable already. This stops the server, so that the harness may copy or move the folder."""
        self._folder.close()

    def load_memories(self) -> None:
        """Opens the folder as it is now."""
        self._folder.close()
        with self._folder.space() as space:
            space.count()

    def clear_all_memories(self) -> None:
        with self._folder.space() as space:
            space.forget_all()

    def generate_response(
        self, messages: Sequence[Mapping[str, str]], lang: Literal["en", "zh"] = "en", retrieve_k: int | None = None
    ) -> str:
        """Puts what the last message recalls before it, in a copy, and has the model answer."""
        if self.llm is None:
            raise LarchError("The agent has no model. Give it the harness's, as LarchAgent(config, llm).")
        asked = [dict(message) for message in messages]
        question = asked[-1]["content"]
        memories = self.retrieve_memory(question, self.config.retrieve_k if retrieve_k is None else retrieve_k)
        if memories:
            asked[-1]["content"] = _PROMPTS[lang].format("\n".join(memories), question)
        return self.llm.generate_response(messages=asked)

    def close(self) -> None:
        self._folder.close()
