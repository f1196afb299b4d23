package dev.larch.internal.space;

import dev.larch.Memory;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.state.Version;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Streams the memories of some ids, a page for each hold of the lock. The ids are fixed first, so that a write
 * meanwhile cannot make a memory appear twice or be passed over.
 */
final class Pager implements Iterator<List<Memory>> {
    private static final int MEMORIES = 256;
    private static final int CHARACTERS = 1 << 20;

    private final Spaces spaces;
    private final String space;
    private final Iterator<String> ids;
    private final BiFunction<SpaceState, Version, Optional<Memory>> reader;

    private Pager(
            Spaces spaces, String space, List<String> ids, BiFunction<SpaceState, Version, Optional<Memory>> reader) {
        this.spaces = spaces;
        this.space = space;
        this.ids = ids.iterator();
        this.reader = reader;
    }

    /** The reader gets the latest version of each memory that is still there. */
    static Stream<Memory> stream(
            Spaces spaces,
            String space,
            Function<SpaceState, Stream<Version>> chosen,
            BiFunction<SpaceState, Version, Optional<Memory>> reader) {
        List<String> ids = spaces.read(
                space, state -> chosen.apply(state).map(version -> version.id).toList());
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(new Pager(spaces, space, ids, reader), Spliterator.ORDERED),
                        false)
                .flatMap(List::stream);
    }

    @Override
    public boolean hasNext() {
        return ids.hasNext();
    }

    @Override
    public List<Memory> next() {
        return spaces.read(space, state -> {
            List<Memory> page = new ArrayList<>();
            long size = 0;
            for (int read = 0; read < MEMORIES && size < CHARACTERS && ids.hasNext(); read++) {
                Optional<Memory> memory = Optional.ofNullable(state.catalog().latest(ids.next()))
                        .flatMap(version -> reader.apply(state, version));
                memory.ifPresent(page::add);
                size += memory.map(found -> found.text().length()
                                + found.payload().map(bytes -> bytes.length).orElse(0))
                        .orElse(0);
            }
            return page;
        });
    }
}
