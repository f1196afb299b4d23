package dev.larch.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.larch.Memory;
import dev.larch.adapters.Arguments;
import dev.larch.adapters.PromptRecall;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The tools of {@link LarchMemory#tools}. The space comes from the call's memory id, so a model cannot reach another
 * user's. No tool erases, since any text that a model reads can ask it to.
 */
public final class MemoryTools {
    private static final String SAVED = "Saved.";
    private static final String BLANK = "Nothing was saved, because the text is blank.";
    private static final String NOT_FOUND = "Nothing was found.";

    private final LarchMemory memory;

    MemoryTools(LarchMemory memory) {
        this.memory = memory;
    }

    /** Stores a fact. One with the key of an earlier fact becomes its new version. */
    @Tool("Saves one lasting fact about the user to long-term memory.")
    public String remember(
            @ToolMemoryId Object memoryId,
            @P(name = "text", description = "The fact, as one sentence that makes sense by itself") String text,
            @P(
                            name = "key",
                            description = "For a fact with one current value, its name, such as employer."
                                    + " A later fact with the same key replaces it",
                            required = false)
                    @Nullable
                    String key) {
        if (Arguments.isBlank(text)) {
            return BLANK;
        }
        memory.conversation(memoryId)
                .remember(Memory.builder()
                        .text(text)
                        .key(Objects.toString(key, ""))
                        .kind(Memory.Kind.SEMANTIC));
        return SAVED;
    }

    /** Returns the memories that answer a query, dated and fenced. */
    @Tool("Searches long-term memory for what the user said, or what was saved, in earlier conversations.")
    public String recall(
            @ToolMemoryId Object memoryId, @P(name = "query", description = "A question or some words") String query) {
        return memory.conversation(memoryId)
                .recall(Objects.toString(query, ""), List.of())
                .map(PromptRecall::block)
                .orElse(NOT_FOUND);
    }

    static boolean isNotice(String result) {
        return List.of(SAVED, BLANK, NOT_FOUND).contains(result);
    }
}
