package dev.larch.internal.state;

import dev.larch.Memory;
import dev.larch.internal.entry.In;
import dev.larch.internal.entry.Out;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every version of every memory, by id, by leaf and by time. */
public final class Catalog {
    private final ObjectArrayList<@Nullable Version> byLeaf = new ObjectArrayList<>();
    private final LatestVersions latest = new LatestVersions();
    private final Chronology chronology = new Chronology(this::of);
    private final Chronology superseded = new Chronology(this::of);
    private final Set<Version> pinned = new LinkedHashSet<>();
    private final Names names = new Names();
    private int expiring;

    /** Bits for what ranking asks of hundreds of leaves, whose versions are seldom in the processor's cache. */
    private final BitSet alone = new BitSet(0);

    private final BitSet turns = new BitSet(0);

    Version add(int slot, int leaves, Memory memory) {
        return add(new Version(slot, leaves, memory, names));
    }

    /** Makes room for so many versions. */
    void expect(int versions, int slotLimit) {
        latest.expect(versions);
        byLeaf.ensureCapacity(slotLimit);
    }

    /** Adds the versions that {@link #bytesOf} wrote. */
    List<Version> addAll(In saved) {
        Supplier<String> name = names.reader(saved);
        return saved.list(() -> add(new Version(saved, name)));
    }

    private Version add(Version version) {
        reserve(version.slot);
        for (int i = 0; i < Math.max(1, version.leaves); i++) {
            byLeaf.add(version);
        }
        alone.set(version.slot, version.leaves == 1);
        turns.set(version.slot, byLeaf.size(), version.isTurn());
        Version earlier = latest.put(version);

        if (earlier != null) {
            version.follow(earlier);
            chronology.delete(earlier);
            superseded.insert(earlier);
            pinned.remove(earlier);
        }
        chronology.insert(version);
        if (version.pinned) {
            pinned.add(version);
        }
        expiring += version.expires == Version.NEVER ? 0 : 1;
        return version;
    }

    /** Makes sure that no slot below this one is given out. */
    void reserve(int slotLimit) {
        // Setting the size would copy the list for each of a run of erased slots.
        while (byLeaf.size() < slotLimit) {
            byLeaf.add(null);
        }
    }

    void remove(String id) {
        for (Version version : versions(id)) {
            (version.later() == null ? chronology : superseded).delete(version);
            for (int i = 0; i < Math.max(1, version.leaves); i++) {
                byLeaf.set(version.slot + i, null);
            }
            alone.clear(version.slot);
            turns.clear(version.slot, version.slot + Math.max(1, version.leaves));
            names.remove(version.speaker);
            names.remove(version.session);
            pinned.remove(version);
            expiring -= version.expires == Version.NEVER ? 0 : 1;
        }
        latest.remove(id);
    }

    /** The number of memories. */
    public int size() {
        return latest.size();
    }

    public int slotLimit() {
        return byLeaf.size();
    }

    /** The version that a leaf or slot belongs to. */
    public Version of(int leaf) {
        return Objects.requireNonNull(byLeaf.get(leaf));
    }

    int slot(int leaf) {
        return alone.get(leaf) ? leaf : of(leaf).slot;
    }

    int leafCount(int leaf) {
        return alone.get(leaf) ? 1 : of(leaf).leaves;
    }

    boolean isTurn(int leaf) {
        return turns.get(leaf);
    }

    /** The version that starts at a slot, if there is one. */
    public @Nullable Version at(int slot) {
        Version version = slot < byLeaf.size() ? byLeaf.get(slot) : null;
        return version != null && version.slot == slot ? version : null;
    }

    public @Nullable Version latest(String id) {
        return latest.get(id);
    }

    /** A memory's versions, oldest first; none for an unknown id. */
    public List<Version> versions(String id) {
        List<Version> versions = new ArrayList<>();
        for (Version version = latest.get(id); version != null; version = version.earlier()) {
            versions.add(version);
        }
        Collections.reverse(versions);
        return versions;
    }

    /** Every version of every memory, in order of arrival. */
    public List<Version> all() {
        List<Version> all = new ArrayList<>(size());
        for (int slot = 0; slot < byLeaf.size(); slot++) {
            Version version = at(slot);
            if (version != null) {
                all.add(version);
            }
        }
        return all;
    }

    /** Each memory's latest version, by time and then by arrival. */
    public List<Version> inTimeOrder() {
        return chronology;
    }

    /** The other versions, in the same order. */
    List<Version> superseded() {
        return superseded;
    }

    /** The latest versions that are pinned. */
    public Set<Version> pinned() {
        return Collections.unmodifiableSet(pinned);
    }

    public boolean anyExpiry() {
        return expiring > 0;
    }

    static byte[] bytesOf(List<Version> versions) {
        Out out = new Out();
        Consumer<String> name = Names.writer(out);
        return out.list(versions, version -> version.writeTo(out, name)).toBytes();
    }
}
