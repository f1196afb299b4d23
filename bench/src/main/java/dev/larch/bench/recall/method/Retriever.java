package dev.larch.bench.recall.method;

import dev.larch.bench.data.Item;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A method that has stored one space's memories. */
@FunctionalInterface
public interface Retriever {
    Retrieved retrieve(String query, @Nullable Instant asked, int k);

    /** Whether the memory is stored word for word. */
    default boolean holds(Item item) {
        return true;
    }
}
