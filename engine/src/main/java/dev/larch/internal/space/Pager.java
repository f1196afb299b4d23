package dev.larch.internal.space;

import dev.larch.Memory;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Streams what is read of some memories, a page for each hold of the lock. The ids are fixed first, so that a write
 * meanwhile cannot make a memory appear twice or be passed over.
 */
final class Pager<T> implements Iterator<List<T>> {
    private static final int MEMORIES = 256;
    private static final int CHARACTERS = 1 << 20;

    private final Spaces spaces;
    private final String space;
    private final Iterator<String> ids;
    private final BiFunction<SpaceView, Version, Stream<T>> reader;
    private final ToIntFunction<T> size;

    private Pager(
            Spaces spaces,
            String space,
            List<String> ids,
            BiFunction<SpaceView, Version, Stream<T>> reader,
            ToIntFunction<T> size) {
        this.spaces = spaces;
        this.space = space;
        this.ids = ids.iterator();
        this.reader = reader;
        this.size = size;
    }

    /** The reader gets the latest version of each memory that is still there. */
    static <T> Stream<T> stream(
            Spaces spaces,
            String space,
            Function<SpaceView, Stream<Version>> chosen,
            BiFunction<SpaceView, Version, Stream<T>> reader,
            ToIntFunction<T> size) {
        List<String> ids = spaces.read(
                space, state -> chosen.apply(state).map(version -> version.id).toList());
        Pager<T> pages = new Pager<>(spaces, space, ids, reader, size);
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(pages, Spliterator.ORDERED), false)
                .flatMap(List::stream);
    }

    static int size(Memory memory) {
        return memory.text().length()
                + memory.payload().map(bytes -> bytes.length).orElse(0);
    }

    @Override
    public boolean hasNext() {
        return ids.hasNext();
    }

    @Override
    public List<T> next() {
        return spaces.read(space, state -> {
            List<T> page = new ArrayList<>();
            long total = 0;
            for (int read = 0; read < MEMORIES && total < CHARACTERS && ids.hasNext(); read++) {
                Version version = state.catalog().latest(ids.next());
                if (version != null) {
                    List<T> items = reader.apply(state, version).toList();
                    page.addAll(items);
                    total += items.stream().mapToLong(size::applyAsInt).sum();
                }
            }
            return page;
        });
    }
}
