package dev.larch.langchain4j;

import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.larch.Gate;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.adapters.ChatSettings;
import dev.larch.adapters.Conversation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Long-term memory for an AI service. Immutable, and safe from many threads.
 *
 * <pre>{@code
 * LarchMemory memory = LarchMemory.of(Larch.open(Path.of("memory")));
 * Assistant assistant = AiServices.builder(Assistant.class)
 *         .chatModel(chatModel)
 *         .chatMemoryProvider(memory)
 *         .contentRetriever(memory.retriever())
 *         .registerListeners(memory.listeners())
 *         .build();
 * }</pre>
 */
public final class LarchMemory implements ChatMemoryProvider {
    /** What an AI service passes when its method has no {@code @MemoryId}. */
    private static final String NO_MEMORY_ID = "default";

    private final Function<Object, Place> locate;
    private final ChatSettings settings;
    private final NewQuestions questions;

    private LarchMemory(Function<Object, Place> locate, ChatSettings settings, NewQuestions questions) {
        this.locate = locate;
        this.settings = settings;
        this.questions = questions;
    }

    /**
     * Gives each user a space. The memory id names the user: a string, number, UUID, enum or {@link ConversationId}. A
     * call without one is refused, since all such calls would share their memories.
     */
    public static LarchMemory of(Larch larch) {
        Objects.requireNonNull(larch, "larch");
        return new LarchMemory(memoryId -> ofUser(larch, memoryId), ChatSettings.DEFAULT, new NewQuestions());
    }

    /** Keeps everything in one space, for an agent with one user. A memory id, if any, names a conversation. */
    public static LarchMemory of(MemorySpace space) {
        Objects.requireNonNull(space, "space");
        return new LarchMemory(memoryId -> new Place(space, name(memoryId)), ChatSettings.DEFAULT, new NewQuestions());
    }

    /** Returns a copy whose window, with pinned memories and the summary, has this many tokens; 3,000 by default. */
    public LarchMemory windowTokens(int tokens) {
        return with(settings.withWindowTokens(tokens));
    }

    /** Returns a copy that recalls up to this many tokens for a question; 1,000 by default. */
    public LarchMemory recallTokens(int tokens) {
        return with(settings.withRecallTokens(tokens));
    }

    /** Returns a copy that starts each question's query with this, to set a filter, sub-queries or a walker. */
    public LarchMemory query(Function<String, Query.Builder> query) {
        return with(settings.withQuery(query));
    }

    /**
     * Returns a copy that also recalls from the spaces that this function gives for the name of the user's space, such
     * as their team's and a handbook. Nothing is written to those.
     */
    public LarchMemory also(Function<String, List<String>> spaces) {
        return with(settings.withAlso(spaces));
    }

    /**
     * Returns a copy that also makes what tools return recallable, under the speaker {@code tool} and up to 2,000
     * characters of each result; off by default.
     */
    public LarchMemory recallToolResults(boolean recall) {
        return with(settings.withRecallToolResults(recall));
    }

    /**
     * Returns a copy with or without the user's {@linkplain dev.larch.Profile profile}; on by default. A prompt gets the
     * standing instructions always, and other entries when they bear on the question, within {@link #recallTokens}.
     */
    public LarchMemory profile(boolean profile) {
        return with(settings.withProfile(profile));
    }

    /**
     * Returns a copy that asks this gate before it recalls for a question. The window and the standing instructions are
     * sent whatever it says.
     */
    public LarchMemory gate(Gate gate) {
        return with(settings.withGate(gate));
    }

    private LarchMemory with(ChatSettings other) {
        return new LarchMemory(locate, other, questions);
    }

    /**
     * The chat memory of an id. It stores each message, except for system messages and retrieved content. Its {@code
     * clear} and {@code set} change the window and forget nothing; {@link MemorySpace#forget} erases.
     */
    @Override
    public ChatMemory get(Object memoryId) {
        return new WindowMemory(memoryId, conversation(memoryId), questions);
    }

    /** Recalls from the space of the query's memory id. It returns one fenced content, or none. */
    public ContentRetriever retriever() {
        return new Retriever(this, questions);
    }

    /** The tools with which a model can remember and recall by itself, for {@code AiServices.tools}. */
    public MemoryTools tools() {
        return new MemoryTools(this);
    }

    /**
     * For {@code AiServices.registerListeners}. They erase a question that moderation refused and a reply that a
     * guardrail or a parser did, and store the reply that was delivered instead.
     */
    public List<AiServiceListener<?>> listeners() {
        return new Delivery(this).listeners();
    }

    /**
     * What the retriever put into a prompt, given a {@code Result}'s sources or a {@code TokenStream}'s retrieved
     * contents; empty if it recalled nothing. Its query and a hit's id are what {@link MemorySpace#feedback} takes.
     */
    public static Optional<Recall> citations(List<Content> sources) {
        return sources.stream()
                .flatMap(source -> source.textSegment() instanceof Retriever.RecalledSegment segment
                        ? Stream.of(segment.recall)
                        : Stream.empty())
                .findFirst();
    }

    Conversation conversation(@Nullable Object memoryId) {
        Place place = locate.apply(memoryId == null || memoryId.equals(NO_MEMORY_ID) ? "" : memoryId);
        return new Conversation(place.space(), place.session(), Messages.FORMAT, settings);
    }

    private static Place ofUser(Larch larch, Object memoryId) {
        if (memoryId instanceof ConversationId id) {
            return new Place(larch.space(id.user()), id.conversation());
        }
        if (name(memoryId).isBlank()) {
            throw new IllegalArgumentException("The memory id is missing, blank or \"default\", so users would share"
                    + " their memories. Add a @MemoryId parameter, or use LarchMemory.of(space) for a single user.");
        }
        return new Place(larch.space(name(memoryId)), "");
    }

    /** Any other object's text may change between runs, or be the same for two users. */
    private static String name(Object memoryId) {
        if (memoryId instanceof Enum<?> constant) {
            return constant.name();
        }
        if (memoryId instanceof CharSequence || memoryId instanceof Number || memoryId instanceof UUID) {
            return memoryId.toString();
        }
        throw new IllegalArgumentException(
                "The memory id is a " + memoryId.getClass().getName()
                        + "; expected a string, number, UUID or enum, or with LarchMemory.of(larch) a ConversationId.");
    }

    private record Place(MemorySpace space, String session) {}
}
