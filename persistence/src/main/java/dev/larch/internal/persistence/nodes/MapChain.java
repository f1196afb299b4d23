package dev.larch.internal.persistence.nodes;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chronicle maps that together grow without bound. A key is in at most one of them.
 *
 * <p>A small chain is one map, which is copied into a larger one when it fills. From {@link #COPY_LIMIT} on a map is
 * added instead, so growth never copies more than that.
 */
final class MapChain {
    private static final long FIRST = 64 << 10;
    private static final long COPY_LIMIT = 4 << 20;
    private static final long LARGEST = 512 << 20;

    /** Makes and disposes of a chain's maps. */
    interface MapMaker {
        FixedMap create(long capacity);

        void dispose(FixedMap map);
    }

    private final MapMaker maker;
    private final List<FixedMap> maps;

    MapChain(MapMaker maker, List<FixedMap> maps) {
        this.maker = maker;
        this.maps = new ArrayList<>(maps);
    }

    byte @Nullable [] get(Long key) {
        for (int i = maps.size() - 1; i >= 0; i--) {
            byte[] value = maps.get(i).get(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Removes a key and returns the value that it had. */
    byte @Nullable [] remove(Long key) {
        for (int i = maps.size() - 1; i >= 0; i--) {
            byte[] value = maps.get(i).remove(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    /** Adds a key that is absent to the oldest map with room, which reuses what removals have freed. */
    void insert(Long key, byte[] value) {
        while (true) {
            for (FixedMap map : maps) {
                if (map.insert(key, value)) {
                    return;
                }
            }
            grow();
        }
    }

    private void grow() {
        long total = maps.stream().mapToLong(FixedMap::capacity).sum();
        if (maps.size() == 1 && total < COPY_LIMIT) {
            FixedMap small = maps.set(0, maker.create(2 * total));
            try {
                small.forEach(this::insert);
            } finally {
                maker.dispose(small);
            }
        } else {
            maps.add(maker.create(Math.max(FIRST, Math.min(total, LARGEST))));
        }
    }

    List<FixedMap> maps() {
        return maps;
    }
}
