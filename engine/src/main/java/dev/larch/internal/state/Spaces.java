package dev.larch.internal.state;

import dev.larch.LarchException;
import dev.larch.Tree;
import dev.larch.internal.entry.Change;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.entry.ChangeCodec;
import dev.larch.internal.persistence.Repaired;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.Store;
import dev.larch.internal.persistence.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The engine's one way to a store: it keeps out other embedders' vectors, and speaks in {@link LarchException}s. */
public final class Spaces implements AutoCloseable {
    private final Store<SpaceState> store;
    private final Created defaults;
    private final EmbedderLabel label;
    private volatile boolean labelled;
    private volatile boolean closed;

    /** Takes over a store, whose new spaces get these settings. The origin is their embedder's. */
    public Spaces(Store<SpaceState> store, Created defaults, String origin) {
        this.store = store;
        this.defaults = defaults;
        this.label = EmbedderLabel.of(defaults, origin);
    }

    /** The store's label, if another embedder wrote it. */
    public Optional<EmbedderLabel> otherLabel() {
        return Optional.of(use(open -> EmbedderLabel.due(open, label)))
                .filter(due -> !due.model().isEmpty() && !due.sameModel(label));
    }

    /** Fails if another embedder wrote the store. */
    public void requireEmbedder() {
        otherLabel().ifPresent(other -> {
            throw otherEmbedder("The store", other);
        });
        EmbedderLabel recorded = EmbedderLabel.parse(use(Store::label));
        labelled = recorded.equals(label)
                || (recorded.sameModel(label) && label.origin().isEmpty());
    }

    /** Records that the store is this embedder's. */
    public void label() {
        run(open -> open.label(label.toString()));
        labelled = true;
    }

    /** See {@link dev.larch.Larch#faults}. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>(use(Store::faults));
        if (!use(Store::label).isEmpty() && isMislabelled()) {
            faults.add(0, "larch.store names another embedder than the spaces have. Run repair to write it again.");
        }
        return faults;
    }

    /** Repairs a space, and the store's label with it. */
    public Optional<Repaired> repair(String space) {
        Optional<Repaired> repaired = use(open -> open.repair(space));
        if (isMislabelled()) {
            label();
        }
        return repaired;
    }

    private boolean isMislabelled() {
        return use(open -> !EmbedderLabel.parse(open.label()).sameModel(label)
                && EmbedderLabel.due(open, label).sameModel(label));
    }

    private LarchException otherEmbedder(String what, EmbedderLabel other) {
        return new LarchException(
                LarchException.Reason.OTHER_EMBEDDER,
                what + " was written with the embedder " + other + ", but this one is " + label
                        + ". Use the first, or embed again with `larch reembed` or Larch.builder().reembed(...).",
                null);
    }

    /** Whether a space's vectors are this embedder's. */
    public boolean isOwn(SpaceView state) {
        return state.settings().dimensions() == defaults.dimensions()
                && state.settings().embedder().equals(defaults.embedder());
    }

    private SpaceView own(SpaceView state) {
        if (!isOwn(state)) {
            throw otherEmbedder("The space", EmbedderLabel.of(state.settings(), ""));
        }
        return state;
    }

    public <T> T read(String space, Function<SpaceView, T> reader) {
        return use(open -> open.read(space, state -> reader.apply(own(state))));
    }

    /** Reads without asking the database for other replicas' writes. For work that only feeds this replica's caches. */
    public <T> T peek(String space, Function<SpaceView, T> reader) {
        return use(open -> open.peek(space, state -> reader.apply(own(state))));
    }

    /** Journals the changes that a planner adds to its list. The planner may run more than once. */
    public <T> T write(String space, BiFunction<SpaceView, List<Change>, T> planner) {
        return use(open -> open.write(space, state -> {
            List<Change> changes = new ArrayList<>();
            T planned = planner.apply(own(state), changes);
            if (!changes.isEmpty() && !state.created()) {
                changes.add(0, born(defaults));
            }
            return new WritePlan<>(changes.stream().map(ChangeCodec::encode).toList(), planned);
        }));
    }

    /** Stores a built-in summary, which is not journalled, unless the space was erased since it was made. */
    public void keepExtract(String space, long birth, Tree tree, int node, SummaryTable.Stamp stamp, byte[] extract) {
        run(open -> open.derive(space, state -> {
            if (state.settings().birth() == birth) {
                state.summaries(tree).putExtract(node, stamp, extract);
            }
        }));
    }

    /** Labels the store with its first memory, so that another embedder is refused as early as it opens. */
    public void labelIfNew() {
        if (!labelled) {
            requireEmbedder();
            if (!labelled) {
                label();
            }
        }
    }

    /** The first entry for a space that has this embedder, and the trees of the given settings. */
    public Created born(Created trees) {
        return new Created(
                ThreadLocalRandom.current().nextLong(),
                defaults.embedder(),
                defaults.dimensions(),
                trees.balanced(),
                trees.theta0(),
                trees.lambda(),
                trees.fanOut(),
                trees.gap());
    }

    public void run(Consumer<Store<SpaceState>> work) {
        use(open -> {
            work.accept(open);
            return open;
        });
    }

    public <T> T use(Function<Store<SpaceState>, T> work) {
        try {
            return translating(() -> work.apply(store));
        } catch (IllegalStateException e) {
            if (closed) {
                throw new LarchException(LarchException.Reason.UNAVAILABLE, "The store is closed.", e);
            }
            throw e;
        }
    }

    public static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (StorageException e) {
            throw new LarchException(
                    LarchException.Reason.valueOf(e.reason().name()), String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public void close() {
        closed = true;
        run(Store::close);
    }
}
