package dev.larch.adapters;

import dev.larch.Filter;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.util.Collection;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/** A space seen as a vector store. The mode is one of the two that rank by cosine alone and group nothing. */
public record DocumentStore(MemorySpace space, Query.Mode mode) {
    private static final int MOST_HITS = 10_000;

    public List<Hit> search(Query.Builder query, Filter filter, int wanted) {
        // Callers pass a huge number to mean "all". That is refused only if the answer would have to be cut short.
        int k = wanted <= MOST_HITS ? wanted : Math.min(wanted, space.stats().memories());
        return k == 0
                ? List.of()
                : space.recall(query.mode(mode).filter(filter).k(k).build()).hits();
    }

    public void remove(Filter filter) {
        try (Stream<Memory> matching = space.list(filter)) {
            remove(matching.map(Memory::id).toList());
        }
    }

    public void remove(Collection<String> ids) {
        remove(space, ids);
    }

    /** Passes over ids that are not there, also when another thread removes one first. */
    static void remove(MemorySpace space, Collection<String> ids) {
        List<String> present =
                ids.stream().distinct().filter(id -> space.get(id).isPresent()).toList();
        try {
            if (!present.isEmpty()) {
                space.forget(present);
            }
        } catch (NoSuchElementException raced) {
            remove(space, present);
        }
    }
}
