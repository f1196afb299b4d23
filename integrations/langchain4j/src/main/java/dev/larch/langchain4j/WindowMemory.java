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
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A chat memory over working memory. Two things stay on the heap, under this object's lock, so that they never become
 * memories: the system message, which an AI service adds again on each call, and the current question's retrieved
 * content, which its tool loop expects to read back.
 */
final class WindowMemory implements ChatMemory {
    private final Object id;
    private final Conversation conversation;
    private final NewQuestions questions;
    private final Map<Turn, ChatMessage> unstored = new HashMap<>();
    private @Nullable SystemMessage system;
    private boolean answered;

    /** The very objects that the last read returned. */
    private final Set<ChatMessage> read = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Set from a {@link #clear} for as long as only those objects come back, which is how the framework removes one. */
    private @Nullable Consumer<Turn> putBack;

    WindowMemory(Object id, Conversation conversation, NewQuestions questions) {
        this.id = id;
        this.conversation = conversation;
        this.questions = questions;
    }

    /** A guardrail may have the question answered again, for which the model needs what was retrieved. */
    synchronized void answered(boolean answered) {
        this.answered = answered;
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
        List<Turn> turns = take(messages);
        if (putBack != null
                && StreamSupport.stream(messages.spliterator(), false).allMatch(read::remove)) {
            turns.forEach(putBack);
        } else {
            putBack = null;
            conversation.add(turns);
        }
    }

    /** The default clears and adds again, which would store every message a second time. */
    @Override
    public synchronized void set(Iterable<ChatMessage> messages) {
        if (!messages.iterator().hasNext()) {
            throw new IllegalArgumentException("messages must not be empty");
        }
        system = null;
        putBack = null;
        conversation.replace(take(messages));
    }

    @Override
    public synchronized List<ChatMessage> messages() {
        Window window = conversation.window();
        List<Turn> turns = new ArrayList<>(window.turns());
        questions.take(id).ifPresent(question -> {
            // If the last call failed, what it retrieved is stale, and the service is about to send its question again.
            unstored.clear();
            Turn last = turns.isEmpty() ? null : turns.get(turns.size() - 1);
            if (last != null && last.role() == Turn.Role.USER && last.text().equals(question)) {
                turns.remove(turns.size() - 1);
            }
        });
        List<ChatMessage> messages = new ArrayList<>();
        Map<Turn, ChatMessage> whole = new HashMap<>(answered ? Map.of() : unstored);
        // From the end, since an earlier question may have had the same words.
        for (int i = turns.size() - 1; i >= 0; i--) {
            ChatMessage message = whole.remove(turns.get(i));
            messages.add(0, message != null ? message : Messages.toMessage(turns.get(i)));
        }
        if (!window.background().isEmpty()) {
            messages.add(
                    0,
                    SystemMessage.from(MemoryBlock.append(system == null ? "" : system.text(), window.background())));
        } else if (system != null) {
            messages.add(0, system);
        }
        putBack = null;
        read.clear();
        read.addAll(messages);
        return messages;
    }

    @Override
    public synchronized void clear() {
        putBack = conversation.clear();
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
            answered = turn.isReply();
            if (message instanceof UserMessage) {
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
