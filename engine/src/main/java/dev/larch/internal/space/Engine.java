package dev.larch.internal.space;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.Repair;
import dev.larch.internal.derive.Derivations;
import dev.larch.internal.derive.PublishedPath;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Caller;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.model.Metrics;
import dev.larch.internal.model.Models;
import dev.larch.internal.persistence.State;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.Stores;
import dev.larch.internal.recall.Recaller;
import dev.larch.internal.recall.pack.Tokens;
import dev.larch.internal.recall.weight.Tuning;
import dev.larch.internal.state.EmbedderLabel;
import dev.larch.internal.state.SpaceState;
import dev.larch.internal.state.Spaces;
import dev.larch.internal.write.Eviction;
import dev.larch.internal.write.LanguageNotice;
import dev.larch.internal.write.Reembedding;
import dev.larch.internal.write.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An open store, and the parts that its spaces share. */
public final class Engine implements Larch {
    final Settings settings;
    final Metrics metrics = new Metrics();
    final Embedding embedding;
    final Spaces spaces;
    final Recaller recaller;
    final Derivations derivations;
    final Writer writer;

    private final @Nullable Path home;
    private final Caller caller;
    private final State.Factory<SpaceState> states;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Engine(
            Settings settings, @Nullable Path home, Function<State.Factory<SpaceState>, Store<SpaceState>> opener) {
        this.settings = settings;
        this.home = home;
        caller = new Caller(settings.modelTimeout);
        embedding = new Embedding(settings.embedder, settings.ownsEmbedder, caller, metrics);
        Created defaults = settings.newSpace(embedding);
        states = SpaceState.factory(defaults, true);
        try {
            spaces = new Spaces(
                    Spaces.translating(() -> opener.apply(SpaceState.factory(defaults, home != null))),
                    defaults,
                    embedding.embedder().origin());
        } catch (RuntimeException e) {
            caller.close();
            embedding.close();
            throw e;
        }
        Models models = settings.models(caller, metrics);
        recaller = new Recaller(
                spaces,
                embedding,
                models,
                settings.clock,
                Objects.requireNonNullElse(settings.tokenCounter, Tokens::estimate),
                settings.decay == null ? null : settings.fading(),
                Tuning.SHIPPED);
        derivations = new Derivations(spaces, models, settings.clock, settings.executor, settings.database != null);
        writer = new Writer(
                spaces,
                embedding,
                derivations,
                new PublishedPath(spaces, embedding, models, settings.clock),
                new Eviction(settings.sizeLimit, settings.fading()),
                new LanguageNotice(spaces, embedding.id()),
                settings.clock);
    }

    public static Larch open(Settings settings, Path directory) {
        Engine engine = unchecked(settings, directory);
        Optional<Embedder> standIn;
        try {
            standIn = engine.spaces.otherLabel().flatMap(engine::standIn);
            if (standIn.isEmpty()) {
                engine.spaces.requireEmbedder();
                return engine;
            }
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
        engine.close();
        return open(settings.owning(standIn.get()), directory);
    }

    private Optional<Embedder> standIn(EmbedderLabel label) {
        return settings.ownsEmbedder
                ? Optional.empty()
                : embedder().standIn(label.id(), settings.embedder == null ? label.origin() : "");
    }

    private static Engine unchecked(Settings settings, Path directory) {
        Objects.requireNonNull(directory, "directory");
        DataSource database = settings.database;
        return new Engine(
                settings,
                directory,
                states -> database == null
                        ? Stores.open(directory, settings.storeOptions(), states)
                        : Stores.shared(
                                database, settings.databaseTimeout, directory, settings.storeOptions(), states));
    }

    public static Larch inMemory(Settings settings) {
        if (settings.database != null || settings.readOnly) {
            throw new IllegalArgumentException(
                    "A store in memory has no database and cannot be read-only. Call open(directory).");
        }
        return new Engine(settings, null, Stores::inMemory);
    }

    public static void reembed(Settings settings, Path directory, LongConsumer progress) {
        try (Engine engine = unchecked(settings, directory)) {
            new Reembedding(engine.spaces, engine.embedding, progress).run();
        }
    }

    /** Recalls with other weights, for the bench's fit. */
    public Recaller recaller(Tuning tuning) {
        return recaller.with(tuning);
    }

    @Override
    public MemorySpace space(String name) {
        return new Space(this, Limits.requiredName("space's name", name));
    }

    @Override
    public Embedder embedder() {
        return embedding.embedder();
    }

    @Override
    public List<String> spaces() {
        return spaces.use(Store::spaces);
    }

    @Override
    public List<String> faults() {
        return spaces.faults();
    }

    @Override
    public Optional<Repair> repair(String space) {
        record Outcome(int kept, OptionalInt lost, Path original) implements Repair {}
        return spaces.repair(Limits.requiredName("space's name", space))
                .map(done -> new Outcome(done.kept(), done.lost(), done.original()));
    }

    @Override
    public void backup(Path directory) {
        if (home != null
                && directory
                        .toAbsolutePath()
                        .normalize()
                        .startsWith(home.toAbsolutePath().normalize())) {
            throw new IllegalArgumentException(
                    "The backup " + directory + " would lie inside the store. Choose a directory outside it.");
        }
        copyTo(() -> Stores.open(directory, settings.backupOptions(), states));
    }

    @Override
    public void backup(DataSource database) {
        try (Scratch cache = Scratch.create()) {
            copyTo(() -> Stores.shared(
                    database, settings.databaseTimeout, cache.directory(), settings.backupOptions(), states));
        }
    }

    private void copyTo(Supplier<Store<SpaceState>> opener) {
        spaces.run(store -> {
            try (Store<SpaceState> target = opener.get()) {
                store.copyTo(target);
            }
        });
    }

    @Override
    public Map<String, Long> metrics() {
        return metrics.snapshot();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            derivations.close();
            caller.close();
            try (embedding) {
                spaces.close();
            }
        }
    }
}
