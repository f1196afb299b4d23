package dev.larch;

import dev.larch.internal.space.Engine;
import dev.larch.internal.space.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import javax.sql.DataSource;

/**
 * A store of isolated {@linkplain MemorySpace spaces}. Open one per process and share it between threads.
 *
 * <pre>{@code
 * try (Larch larch = Larch.open(Path.of("memory"))) {
 *     MemorySpace ada = larch.space("ada");
 *     ada.remember("I moved to Lisbon in March.");
 *     String context = ada.recall("Which city is home now?").context();
 * }
 * }</pre>
 */
public interface Larch extends AutoCloseable {
    /** Opens the store in a directory with the default settings. A missing or empty directory becomes a store. */
    static Larch open(Path directory) {
        return builder().open(directory);
    }

    /** Returns a store with the default settings that writes no file and is gone when it is closed. */
    static Larch inMemory() {
        return builder().inMemory();
    }

    /** Starts from the default settings. */
    static Builder builder() {
        return new Builder();
    }

    /** Returns the space of this name, which is any text of 1 to 1,024 characters. It exists from its first write. */
    MemorySpace space(String name);

    /** The embedder in use, which is the store's own model if the builder was given none. */
    default Embedder embedder() {
        throw new UnsupportedOperationException("This implementation of Larch does not tell its embedder.");
    }

    /** The names of the spaces that exist, sorted, damaged ones too. One whose name is lost shows in {@link #faults}. */
    List<String> spaces();

    /**
     * One line for each fault that shows at a glance, such as a file that is missing or cut short. A space's line starts
     * with its name. {@link MemorySpace#check} reads a space through.
     */
    default List<String> faults() {
        throw new UnsupportedOperationException("This implementation of Larch does not look for faults.");
    }

    /**
     * Saves all that a damaged space's files still hold, and keeps copies of them beside the store. It also writes the
     * file {@code larch.store} again, if that is missing or damaged.
     *
     * @return empty if the space was sound
     */
    default Optional<Repair> repair(String space) {
        throw new UnsupportedOperationException("This implementation of Larch has no repair.");
    }

    /**
     * Copies every space into a missing or empty directory, which then opens as a store. Writes may go on.
     *
     * @throws LarchException naming the damaged spaces, once the copy has been finished without them
     */
    void backup(Path directory);

    /** Copies every space into a database that has none, for {@link Builder#database}. Writes may go on. */
    void backup(DataSource database);

    /**
     * Totals since this store was opened. Each of {@code remember}, {@code recall}, {@code forget}, {@code embed},
     * {@code summarize}, {@code judge}, {@code tag}, {@code profile} and {@code rerank} has a {@code .count} of calls, their {@code
     * .nanos}, and their {@code .failures}, as in {@code recall.count}.
     */
    Map<String, Long> metrics();

    /** Purges what was forgotten and releases the files. Does not wait for a model. Later calls fail. */
    @Override
    void close();

    /** A store's settings. Those of the trees are fixed for a space at its first write. */
    final class Builder {
        private final Settings settings = new Settings();

        private Builder() {}

        /** Embeds with this, and never loads the default embedder. */
        public Builder embedder(Embedder embedder) {
            settings.embedder(embedder);
            return this;
        }

        /** Has this write summaries in the background. The built-in ones stand in until it has. */
        public Builder summarizer(Summarizer summarizer) {
            settings.summarizer(summarizer);
            return this;
        }

        /** Has this score the best candidates of each recall again. */
        public Builder reranker(Reranker reranker) {
            settings.reranker(reranker);
            return this;
        }

        /** Has this look at each new conflict in the background, and dismiss those that are none. */
        public Builder judge(Judge judge) {
            settings.judge(judge);
            return this;
        }

        /**
         * Lets the {@link #judge} also retire the older memory of a conflict, if it says nothing else and is not
         * pinned. That is a {@link Link#REPLACES} link, which {@link MemorySpace#unlink} takes back. Off by default.
         */
        public Builder judgeRetires(boolean retires) {
            settings.judgeRetires(retires);
            return this;
        }

        /** Has this rewrite the {@link Profile}'s entries in the background. The user's own sentences stand in. */
        public Builder profiler(Profiler profiler) {
            settings.profiler(profiler);
            return this;
        }

        /** Has this tag, in the background, each new memory that has no tags. */
        public Builder tagger(Tagger tagger) {
            settings.tagger(tagger);
            return this;
        }

        /** Counts tokens for budgets with this. The default is an estimate that errs on the high side. */
        public Builder tokenCounter(ToIntFunction<String> counter) {
            settings.tokenCounter(counter);
            return this;
        }

        /** How long one call of an embedder or another plugged-in model may take; two minutes by default. */
        public Builder modelTimeout(Duration timeout) {
            settings.modelTimeout(timeout);
            return this;
        }

        /** The clock for default times, expiry, decay and dates in queries; the system's, in UTC, by default. */
        public Builder clock(Clock clock) {
            settings.clock(clock);
            return this;
        }

        /** Runs background work here; by default on a daemon thread of the store's own. */
        public Builder executor(Executor executor) {
            settings.executor(executor);
            return this;
        }

        /** MemTree's θ0, from -1 to 1, and λ, from 0 to 10, in θ(d) = θ0·exp(λ·d/maxDepth); 0.4 and 0.5 by default. */
        public Builder thresholds(double theta0, double lambda) {
            settings.thresholds(theta0, lambda);
            return this;
        }

        /**
         * Inserts by MemTree's rule as published, for research: the topic tree is unbounded, and each insert writes
         * and embeds the summaries on its path before it returns. If a model fails at that, the write throws, but the
         * memories up to that one stay stored.
         */
        public Builder publishedRule(boolean published) {
            settings.publishedRule(published);
            return this;
        }

        /** HAT's M: the most children of a node in the time tree, from 3 to 64; 8 by default. */
        public Builder timeFanOut(int children) {
            settings.timeFanOut(children);
            return this;
        }

        /** The silence that ends a session, for memories that name none; 30 minutes by default. */
        public Builder sessionGap(Duration gap) {
            settings.sessionGap(gap);
            return this;
        }

        /**
         * Lets unused memories sink in rank. After this time a memory that was never used has about half its weight,
         * and each use slows the loss; 30 days suits chat. Off by default.
         */
        public Builder decay(Duration unit) {
            settings.decay(unit);
            return this;
        }

        /** Forgets the least valuable memories of a space that grows past this many. No limit by default. */
        public Builder sizeLimit(int memories) {
            settings.sizeLimit(memories);
            return this;
        }

        /**
         * Whether a write reaches the disk before it returns, as it does by default. If not, writes are faster and
         * still survive a crash of the process, but a power loss can take the last second of them.
         */
        public Builder forceWrites(boolean force) {
            settings.forceWrites(force);
            return this;
        }

        /** Whether a JVM without Chronicle's flags is an error. By default the nodes then stay on the heap. */
        public Builder requireOffHeap(boolean require) {
            settings.requireOffHeap(require);
            return this;
        }

        /** Reads each space as a snapshot, which works while another process writes to it. Writes are refused. */
        public Builder readOnly(boolean readOnly) {
            settings.readOnly(readOnly);
            return this;
        }

        /** The longest time for which a forgotten memory's bytes stay in a file; one minute by default. */
        public Builder purgeDelay(Duration delay) {
            settings.purgeDelay(delay);
            return this;
        }

        /**
         * Keeps the journal in PostgreSQL, for any number of replicas; needs {@code larch-postgres}. The directory
         * given to {@link #open} is then a disposable cache.
         */
        public Builder database(DataSource database) {
            settings.database(database);
            return this;
        }

        /** How long a call waits for a {@link #database} that does not answer; ten seconds by default. */
        public Builder databaseTimeout(Duration timeout) {
            settings.databaseTimeout(timeout);
            return this;
        }

        /** The most disk that the cache of a {@link #database} takes; 4 GiB by default. */
        public Builder cacheLimit(long bytes) {
            settings.cacheLimit(bytes);
            return this;
        }

        /** Opens the store in a directory. A missing or empty directory becomes a store. */
        public Larch open(Path directory) {
            return Engine.open(settings.copy(), directory);
        }

        /** Returns a store that writes no file and is gone when it is closed. */
        public Larch inMemory() {
            return Engine.inMemory(settings.copy());
        }

        /**
         * Embeds a store's memories again with this builder's embedder, which the store accepts from then on in place
         * of its old one. If it is interrupted, calling it again goes on where it stopped. The trees are built anew, so a
         * {@link Summarizer} writes its summaries again, and a caller's own vector gives way to the text's.
         *
         * @param progress told the number of memories done so far
         */
        public void reembed(Path directory, LongConsumer progress) {
            Engine.reembed(settings.copy(), directory, progress);
        }
    }
}
