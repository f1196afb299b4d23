package dev.larch.internal.persistence;

import dev.larch.internal.persistence.StorageException.Reason;
import dev.larch.internal.persistence.directory.DirectoryVolume;
import dev.larch.internal.persistence.journal.Disk;
import dev.larch.internal.persistence.replica.ReplicaStore;
import dev.larch.internal.persistence.replica.SharedJournals;
import dev.larch.internal.persistence.space.MemoryVolume;
import dev.larch.internal.persistence.space.SpaceStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/** Opens stores. */
public final class Stores {
    private Stores() {}

    /** Returns a store that has no files and ends with its process. */
    public static <S extends State> Store<S> inMemory(State.Factory<S> factory) {
        return new SpaceStore<>(new MemoryVolume(), new StoreOptions(true, false, false, Duration.ZERO, 0), factory);
    }

    /** Opens the store in a directory. One that is missing or empty becomes a store on the first write. */
    public static <S extends State> Store<S> open(Path directory, StoreOptions options, State.Factory<S> factory) {
        return new SpaceStore<>(new DirectoryVolume(directory, options, new Disk()), options, factory);
    }

    /**
     * Opens a store whose journals are in a database that other replicas use too, with its maps cached locally.
     *
     * @param timeout how long a call waits for a database that does not answer
     */
    public static <S extends State> Store<S> shared(
            DataSource database,
            Duration timeout,
            Path cacheDirectory,
            StoreOptions options,
            State.Factory<S> factory) {
        SharedJournals.Provider provider = ServiceLoader.load(
                        SharedJournals.Provider.class, Stores.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> new StorageException(
                                Reason.UNAVAILABLE,
                                "A store in a database needs dev.larch:larch-postgres on the class path. Add that dependency."));
        return ReplicaStore.open(() -> provider.connect(database, timeout, options), cacheDirectory, options, factory);
    }
}
