package dev.larch.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.larch.adapters.Conversation;
import dev.larch.adapters.MemoryBlock;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A chat memory over working memory. Two things stay on the heap, under this object's lock, so that they never become
 * memories: the system message, which an AI service adds again on each call, and the current question's retrieved
 * content, which its tool loop expects to read back.
 */
final class WindowMemory implements ChatMemory {
    private final Object id;
    private final Conversation conversation;
    private final Map<Turn, ChatMessage> unstored = new HashMap<>();
    private @Nullable SystemMessage system;

    WindowMemory(Object id, Conversation conversation) {
        this.id = id;
        this.conversation = conversation;
    }

    @Override
    public Object id() {
        return id;
    }

    @Override
    public void add(ChatMessage message) {
        add(List.of(message));
    }

    @Override
    public synchronized void add(Iterable<ChatMessage> messages) {
        conversation.add(take(messages));
    }

    /** The default clears and adds again, which would store every message a second time. */
    @Override
    public synchronized void set(Iterable<ChatMessage> messages) {
        if (!messages.iterator().hasNext()) {
            throw new IllegalArgumentException("messages must not be empty");
        }
        system = null;
        conversation.replace(take(messages));
    }

    @Override
    public synchronized List<ChatMessage> messages() {
        Window window = conversation.window();
        List<ChatMessage> messages = new ArrayList<>();
        Map<Turn, ChatMessage> whole = new HashMap<>(unstored);
        // From the end, since an earlier question may have had the same words.
        for (int i = window.turns().size() - 1; i >= 0; i--) {
            ChatMessage message = whole.remove(window.turns().get(i));
            messages.add(
                    0,
                    message != null
                            ? message
                            : Messages.toMessage(window.turns().get(i)));
        }
        if (!window.background().isEmpty()) {
            messages.add(
                    0,
                    SystemMessage.from(MemoryBlock.append(system == null ? "" : system.text(), window.background())));
        } else if (system != null) {
            messages.add(0, system);
        }
        return messages;
    }

    @Override
    public synchronized void clear() {
        conversation.clear();
        system = null;
        unstored.clear();
    }

    @Override
    public CompletableFuture<Void> addAsync(List<ChatMessage> messages) {
        return Blocking.run(() -> add(messages));
    }

    @Override
    public CompletableFuture<Void> setAsync(List<ChatMessage> messages) {
        return Blocking.run(() -> set(messages));
    }

    @Override
    public CompletableFuture<List<ChatMessage>> messagesAsync() {
        return Blocking.call(this::messages);
    }

    /** Keeps what belongs on the heap, and returns what belongs in the store. */
    private List<Turn> take(Iterable<ChatMessage> messages) {
        List<Turn> turns = new ArrayList<>();
        for (ChatMessage message : messages) {
            if (message instanceof SystemMessage given) {
                system = withoutBackground(given);
                continue;
            }
            Turn turn = Messages.toTurn(message);
            turns.add(turn);
            if (message instanceof UserMessage || (message instanceof AiMessage ai && !ai.hasToolExecutionRequests())) {
                unstored.clear();
            }
            if (!(message instanceof AiMessage)) {
                unstored.put(turn, message);
            }
        }
        return turns;
    }

    private static @Nullable SystemMessage withoutBackground(SystemMessage message) {
        String own = MemoryBlock.remove(message.text());
        if (own.equals(message.text())) {
            return message;
        }
        return own.isBlank() ? null : SystemMessage.from(own);
    }
}
