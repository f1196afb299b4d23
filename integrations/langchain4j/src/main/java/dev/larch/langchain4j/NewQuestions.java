package dev.larch.langchain4j;

import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * How the retriever tells a chat memory that its next read is for a new question, which the framework does not say. An
 * entry lasts until that read, or as long as the call's memory id does.
 */
final class NewQuestions {
    private final Map<Object, String> byMemoryId = new WeakHashMap<>();

    synchronized void put(Object memoryId, String question) {
        // An equal key of an earlier call would be kept, and could be collected during this one.
        byMemoryId.remove(memoryId);
        byMemoryId.put(memoryId, question);
    }

    synchronized Optional<String> take(Object memoryId) {
        return Optional.ofNullable(byMemoryId.remove(memoryId));
    }
}
