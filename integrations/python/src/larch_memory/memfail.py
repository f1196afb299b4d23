"""Larch as a memory system of MemFail's harness (ishirgarg/MemFail)."""

import os
import uuid
import weakref
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime, timezone
from tempfile import TemporaryDirectory
from typing import Protocol

from . import Larch, Memory, MemorySpace
from ._harness import as_query, has_words


class Message(Protocol):
    """Its `prompt` holds recalled memories too, so that is never read."""

    @property
    def raw_query(self) -> str | None: ...
    @property
    def response(self) -> str | None: ...
    @property
    def timestamp(self) -> float | None: ...


class Conversation(Protocol):
    @property
    def conversation_id(self) -> object: ...
    @property
    def messages(self) -> Sequence[Message]: ...


class LarchMemorySystem:
    """Keeps every turn word for word, with a session for each conversation.

    Without a space it starts empty, and erases what it stored when it is closed: in a new space of the server at
    LARCH_URL if that is set, and otherwise with a server of its own on a temporary folder.
    """

    def __init__(self, num_memories: int = 10, *, space: MemorySpace | None = None) -> None:
        self.num_memories = num_memories
        owned = ExitStack()
        if space is None:
            larch = Larch() if os.environ.get("LARCH_URL") else Larch.open(owned.enter_context(TemporaryDirectory()))
            space = owned.enter_context(larch).space(f"memfail-{uuid.uuid4()}")
            owned.callback(space.forget_all)
        self.space = space
        self._release = weakref.finalize(self, owned.close)

    def get_memories(self, prompt: str, conversation: Conversation | None = None) -> str:
        if self.num_memories < 1 or not has_words(prompt):
            return ""
        earlier = [text for turn in _messages(conversation)[-1:] for text in (turn.raw_query, turn.response) if text]
        recent = [as_query(text) for text in earlier if has_words(text)]
        return self.space.recall(as_query(prompt), k=self.num_memories, recent_turns=recent).context

    def update_memory(self, prompt: str, response: str, conversation_history: Conversation | None = None) -> None:
        session = str(conversation_history.conversation_id) if conversation_history is not None else ""
        stamps = [turn.timestamp for turn in _messages(conversation_history)[-1:] if turn.raw_query == prompt]
        time = datetime.fromtimestamp(stamps[0], timezone.utc) if stamps and stamps[0] is not None else None
        self.space.remember_all(
            Memory(text=text, speaker=speaker, session=session, time=time)
            for speaker, text in (("user", prompt), ("assistant", response))
            if has_words(text)
        )

    def finalize_conversation(self, conversation: Conversation | None = None) -> None:
        """Each turn was stored as it came, so only the summaries are left to wait for."""
        self.space.await_summaries()

    def get_all_memories(self) -> list[str]:
        return [memory.text for memory in self.space.export()]

    def close(self) -> None:
        self._release()


def _messages(conversation: Conversation | None) -> list[Message]:
    return list(conversation.messages) if conversation is not None else []
