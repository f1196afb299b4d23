package dev.larch.spring;

import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.adapters.Arguments;
import dev.larch.adapters.ChatSettings;
import dev.larch.adapters.Conversation;
import dev.larch.adapters.Turn;
import dev.larch.adapters.Window;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.Message;

/**
 * Conversations' latest messages, for code that takes a {@link ChatMemory}. It stores them as the {@link
 * LarchMemoryAdvisor} does, but recalls nothing. Safe from many threads.
 *
 * <p>A system message is configuration and not a memory, so a conversation's latest one is kept on the heap only.
 */
public final class LarchChatMemory implements ChatMemory {
    private static final ChatSettings WINDOW_ALONE = ChatSettings.DEFAULT.withProfile(false);

    private final Function<String, MemorySpace> spaces;
    private final ChatSettings settings;
    private final Map<String, Message> systemMessages = new ConcurrentHashMap<>();

    /**
     * The conversations whose last message through this object asked for tools. The framework reads the history before
     * it adds the results, and so needs such a call back; one that a crash left open would only break the next prompt.
     */
    private final Set<String> waiting = ConcurrentHashMap.newKeySet();

    private LarchChatMemory(Function<String, MemorySpace> spaces, ChatSettings settings) {
        this.spaces = spaces;
        this.settings = settings;
    }

    /** Keeps one user's conversations in that user's space. */
    public static LarchChatMemory of(MemorySpace space) {
        Objects.requireNonNull(space, "space");
        return new LarchChatMemory(conversation -> space, WINDOW_ALONE);
    }

    /** Keeps each conversation in the space of the user that the function gives for its id. No user is an error. */
    public static LarchChatMemory of(Larch larch, Function<String, @Nullable String> userOfConversation) {
        Objects.requireNonNull(larch, "larch");
        Objects.requireNonNull(userOfConversation, "userOfConversation");
        return new LarchChatMemory(
                id -> larch.space(
                        Arguments.id("user", userOfConversation.apply(id), "Return one for every conversation.")),
                WINDOW_ALONE);
    }

    /** Returns a chat memory over the same spaces whose window has this many tokens; 3,000 by default. */
    public LarchChatMemory windowTokens(int tokens) {
        return new LarchChatMemory(spaces, settings.withWindowTokens(tokens));
    }

    @Override
    public void add(String conversationId, List<Message> messages) {
        List<Turn> turns = messages.stream()
                .filter(Messages::isHistory)
                .map(Messages::toTurn)
                .toList();
        conversation(conversationId).add(turns);
        messages.stream().filter(Messages::isSystem).forEach(system -> systemMessages.put(conversationId, system));
        for (Turn turn : turns) {
            if (turn.callsTools()) {
                waiting.add(conversationId);
            } else {
                waiting.remove(conversationId);
            }
        }
    }

    @Override
    public List<Message> get(String conversationId) {
        Window window = conversation(conversationId).window();
        List<Turn> turns = waiting.contains(conversationId) ? window.turnsAndPending() : window.turns();
        return Stream.concat(
                        Stream.ofNullable(systemMessages.get(conversationId)),
                        turns.stream().map(Messages::toMessage))
                .toList();
    }

    /** Empties the conversation's window and forgets nothing; {@link MemorySpace#forget} erases. */
    @Override
    public void clear(String conversationId) {
        conversation(conversationId).clear();
        systemMessages.remove(conversationId);
        waiting.remove(conversationId);
    }

    private Conversation conversation(String id) {
        Arguments.id("conversation", id, "Give one; there is no shared default.");
        return new Conversation(spaces.apply(id), id, Messages.FORMAT, settings);
    }
}
