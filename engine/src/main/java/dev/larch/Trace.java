package dev.larch;

import dev.larch.internal.recall.Tracing;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one sentence of a reply comes from, as in OLMoTrace and CoV-RAG. It goes by words, and calls no language model.
 *
 * @param quotes the longest runs of its words that stand in memories, in lower case, each with up to three of those
 * @param support the memories that together say what it says; empty if nothing supports it
 */
public record Trace(String sentence, Map<String, List<Memory>> quotes, List<Memory> support) {
    /** Copies the collections. */
    public Trace {
        quotes = Collections.unmodifiableMap(new LinkedHashMap<>(quotes));
        support = List.copyOf(support);
    }

    /**
     * Traces each sentence of a reply that states something to the current memories that match a filter. If the reply
     * itself is stored, leave it out by the filter, or it supports itself.
     */
    public static List<Trace> of(String reply, MemorySpace space, Filter filter) {
        return new Tracing(space, filter).of(reply);
    }
}
