package dev.larch.internal.persistence.replica;

import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.directory.SpaceKey;
import dev.larch.internal.persistence.directory.SpaceLayout;
import dev.larch.internal.persistence.file.LockFile;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.nodes.Chronicle;
import dev.larch.internal.persistence.nodes.HeapNodes;
import dev.larch.internal.persistence.nodes.MapDirectory;
import dev.larch.internal.persistence.nodes.NodeCache;
import dev.larch.internal.persistence.nodes.ScratchNodes;
import dev.larch.internal.persistence.space.Lease;
import dev.larch.internal.persistence.space.Volume;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Spaces whose journals are in a database, with their maps cached in a local directory. */
final class ReplicaVolume implements Volume {
    private final SharedJournals journals;
    private final ReplicaCache cache;
    private final StoreOptions options;
    private final boolean offHeap;
    private final Map<String, ReplicaLease> leases = new ConcurrentHashMap<>();

    ReplicaVolume(SharedJournals journals, ReplicaCache cache, StoreOptions options) {
        this.journals = journals;
        this.cache = cache;
        this.options = options;
        this.offHeap = Chronicle.usable(options);
    }

    /** If another process is using the space's copy, this one keeps its nodes in memory. */
    @Override
    public Lease open(String space, boolean write) {
        SpaceKey key = SpaceKey.of(space);
        SpaceLayout layout = cache.layout(key);
        SharedJournal journal = journals.journal(hash(key), space);
        LockFile.Hold hold = cache.take(key);
        NodeCache nodes = hold != null
                ? new MapDirectory(layout.directory(), offHeap, false)
                : () -> offHeap ? new ScratchNodes() : new HeapNodes();
        ReplicaLease lease = new ReplicaLease(space, layout, journal, nodes, !options.readOnly(), () -> {
            leases.remove(space);
            if (hold != null) {
                cache.release(key, hold);
            }
        });
        leases.put(space, lease);
        return lease;
    }

    /** The hash in a directory's name is the space's key in the database, so a sweep needs no names. */
    private static UUID hash(SpaceKey key) {
        String text = key.text();
        int end = text.length();
        return new UUID(
                HexFormat.fromHexDigitsToLong(text, end - 32, end - 16),
                HexFormat.fromHexDigitsToLong(text, end - 16, end));
    }

    /** Notes that a call has used a space, and returns whether the cache may have grown by it. */
    boolean used(String space, boolean derived) {
        ReplicaLease lease = leases.get(space);
        if (lease == null) {
            return false;
        }
        lease.lastUsed = System.nanoTime();
        boolean changed = lease.hasMoved() || derived;
        if (changed) {
            cache.measure(lease.layout.key());
        }
        return changed;
    }

    /** The names of the open spaces, the one that has been idle longest first. */
    List<String> openSpaces() {
        return leases.values().stream()
                .map(lease -> Map.entry(lease.space, lease.lastUsed))
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The open spaces whose copies come from a journal that is gone or from none, and if so told, may hold erased bytes. */
    List<String> outdatedOpenSpaces(boolean orUnpurged) {
        List<ReplicaLease> open = List.copyOf(leases.values());
        Map<UUID, JournalPosition> places = new HashMap<>();
        open.forEach(lease -> places.put(hash(lease.layout.key()), lease.position()));
        Set<UUID> outdated = journals.outdated(places, orUnpurged);
        return open.stream()
                .filter(lease -> outdated.contains(hash(lease.layout.key())))
                .map(lease -> lease.space)
                .toList();
    }

    /** Deletes the closed copies that are unfinished, stale or foreign, or that may hold what was erased since. */
    void deleteOutdatedCopies() {
        Map<SpaceKey, JournalPosition> copies = cache.survey();
        Map<UUID, JournalPosition> places = new HashMap<>();
        copies.forEach((key, place) -> places.put(hash(key), place));
        Set<UUID> outdated = journals.outdated(places, true);
        copies.keySet().stream().filter(key -> outdated.contains(hash(key))).forEach(cache::delete);
    }

    @Override
    public List<String> spaces() {
        return journals.spaces();
    }

    /** The replica that erased starts its purge after half the delay. Others step in only when that is overdue. */
    @Override
    public List<String> unpurged() {
        return journals.unpurged(options.purgeDelay().dividedBy(4).multipliedBy(3));
    }

    @Override
    public List<String> check(String space) {
        List<String> faults = new ArrayList<>();
        try (SharedJournal journal = journals.journal(hash(SpaceKey.of(space)), space)) {
            journal.inspect(new SharedJournal.Inspector(sound -> {}, damaged -> {}, faults::add));
        }
        return faults;
    }

    @Override
    public String label() {
        return journals.label();
    }

    @Override
    public void label(String label) {
        journals.label(label);
    }

    @Override
    public String storage() {
        return offHeap ? "chronicle" : "heap";
    }

    @Override
    public void close() {
        cache.end();
        journals.close();
    }
}
