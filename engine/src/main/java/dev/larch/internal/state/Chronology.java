package dev.larch.internal.state;

import dev.larch.internal.text.BlockList;
import java.util.AbstractList;
import java.util.Collections;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** Versions by time and then by arrival, as a list that its readers cannot change. */
final class Chronology extends AbstractList<Version> implements RandomAccess {
    private final BlockList slots = new BlockList();
    private final IntFunction<Version> bySlot;

    Chronology(IntFunction<Version> bySlot) {
        this.bySlot = bySlot;
    }

    void insert(Version version) {
        boolean last = isEmpty() || Version.compare(get(size() - 1), version) < 0;
        slots.insertAt(last ? size() : ~Collections.binarySearch(this, version, Version::compare), version.slot);
    }

    void delete(Version version) {
        slots.removeAt(Collections.binarySearch(this, version, Version::compare));
    }

    @Override
    public Version get(int position) {
        return bySlot.apply(slots.get(Objects.checkIndex(position, size())));
    }

    @Override
    public int size() {
        return slots.size();
    }
}
