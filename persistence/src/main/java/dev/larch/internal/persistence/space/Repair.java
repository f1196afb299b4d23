package dev.larch.internal.persistence.space;

import dev.larch.internal.persistence.Entry;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.file.Log;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Rebuilds a damaged journal: from the saved maps if they are intact, which loses nothing, or else from its remains. */
final class Repair {
    private Repair() {}

    /** Returns where the original went, or nothing if the space loads as it is. */
    static <S extends State> Optional<Path> run(String space, State.Factory<S> factory, Lease lease, Runnable load) {
        try {
            load.run();
            return Optional.empty();
        } catch (StorageException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
        }
        Lease.Salvage salvage = lease.salvage();
        Image<S> saved = Image.saved(space, factory, lease.cache());
        if (saved != null) {
            try (saved.nodes) {
                // A power cut can bring back a manifest that the journal has since left behind.
                if (salvage.readable(entry -> {}) <= saved.position.sequence()) {
                    return Optional.of(salvage.replace(saved.state::checkpoint));
                }
            }
        }
        BitSet refused = new BitSet();
        while (findRefused(Image.empty(space, factory, lease.cache()), salvage, refused)) {
            Log.warn("A repair leaves out " + refused.cardinality() + " entries that depend on lost ones");
        }
        return Optional.of(salvage.replace(out -> readExcept(salvage, refused, (index, entry) -> out.accept(entry))));
    }

    /** An entry that fails may leave half a change, so only a pass without a failure shows that the rest is sound. */
    private static boolean findRefused(Image<?> trial, Lease.Salvage salvage, BitSet refused) {
        int before = refused.cardinality();
        try (trial.nodes) {
            readExcept(salvage, refused, (index, entry) -> {
                try {
                    trial.apply(entry);
                } catch (RuntimeException e) {
                    refused.set(index);
                }
            });
        }
        return refused.cardinality() > before;
    }

    private static void readExcept(Lease.Salvage salvage, BitSet refused, BiConsumer<Integer, Entry> entries) {
        AtomicInteger count = new AtomicInteger();
        salvage.readable(entry -> {
            int index = count.getAndIncrement();
            if (!refused.get(index)) {
                entries.accept(index, entry);
            }
        });
    }
}
