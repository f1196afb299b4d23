package dev.larch.internal.space;

import dev.larch.Embedder;
import dev.larch.Judge;
import dev.larch.Profiler;
import dev.larch.Reranker;
import dev.larch.Summarizer;
import dev.larch.Tagger;
import dev.larch.internal.entry.Change.Created;
import dev.larch.internal.life.Decay;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.model.Caller;
import dev.larch.internal.model.Embedding;
import dev.larch.internal.model.Metrics;
import dev.larch.internal.model.ModelJudge;
import dev.larch.internal.model.Models;
import dev.larch.internal.persistence.StoreOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.ToIntFunction;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What the public builder collects. An engine works on a copy that nobody changes. */
public final class Settings implements Cloneable {
    @Nullable
    Embedder embedder;

    @Nullable
    Summarizer summarizer;

    @Nullable
    Reranker reranker;

    @Nullable
    Judge judge;

    @Nullable
    Tagger tagger;

    @Nullable
    Profiler profiler;

    @Nullable
    ToIntFunction<String> tokenCounter;

    @Nullable
    Executor executor;

    @Nullable
    Duration decay;

    @Nullable
    DataSource database;

    Duration modelTimeout = Duration.ofMinutes(2);
    Clock clock = Clock.systemUTC();
    double theta0 = 0.4;
    double lambda = 0.5;
    boolean ownsEmbedder;
    boolean publishedRule;
    boolean judgeRetires;
    int timeFanOut = 8;
    Duration sessionGap = Duration.ofMinutes(30);
    int sizeLimit = Integer.MAX_VALUE;
    Duration databaseTimeout = Duration.ofSeconds(10);
    boolean forceWrites = true;
    boolean requireOffHeap;
    boolean readOnly;
    Duration purgeDelay = Duration.ofMinutes(1);
    long cacheLimit = 4L << 30;

    public void embedder(Embedder embedder) {
        this.embedder = Objects.requireNonNull(embedder, "embedder");
    }

    public void summarizer(Summarizer summarizer) {
        this.summarizer = Objects.requireNonNull(summarizer, "summarizer");
    }

    public void reranker(Reranker reranker) {
        this.reranker = Objects.requireNonNull(reranker, "reranker");
    }

    public void judge(Judge judge) {
        this.judge = Objects.requireNonNull(judge, "judge");
    }

    public void tagger(Tagger tagger) {
        this.tagger = Objects.requireNonNull(tagger, "tagger");
    }

    public void profiler(Profiler profiler) {
        this.profiler = Objects.requireNonNull(profiler, "profiler");
    }

    public void judgeRetires(boolean retires) {
        this.judgeRetires = retires;
    }

    public void tokenCounter(ToIntFunction<String> counter) {
        this.tokenCounter = Objects.requireNonNull(counter, "counter");
    }

    public void modelTimeout(Duration timeout) {
        this.modelTimeout = Limits.duration("model time-out", timeout);
    }

    public void clock(Clock clock) {
        this.clock = Objects.requireNonNull(clock, "clock");
    }

    public void executor(Executor executor) {
        this.executor = Objects.requireNonNull(executor, "executor");
    }

    public void thresholds(double theta0, double lambda) {
        if (!(theta0 >= -1 && theta0 <= 1 && lambda >= 0 && lambda <= 10)) {
            throw new IllegalArgumentException("theta0 is " + theta0 + " and lambda is " + lambda
                    + "; expected a cosine from -1 to 1, and a rate from 0 to 10.");
        }
        this.theta0 = theta0;
        this.lambda = lambda;
    }

    public void publishedRule(boolean published) {
        this.publishedRule = published;
    }

    public void timeFanOut(int children) {
        this.timeFanOut = Limits.range("time tree's fan-out", children, 3, 64);
    }

    public void sessionGap(Duration gap) {
        this.sessionGap = Limits.duration("session gap", gap);
    }

    public void decay(Duration unit) {
        this.decay = Limits.duration("unit of decay", unit);
    }

    public void sizeLimit(int memories) {
        this.sizeLimit = Limits.range("size limit", memories, 1, Integer.MAX_VALUE);
    }

    public void forceWrites(boolean force) {
        this.forceWrites = force;
    }

    public void requireOffHeap(boolean require) {
        this.requireOffHeap = require;
    }

    public void readOnly(boolean readOnly) {
        this.readOnly = readOnly;
    }

    public void purgeDelay(Duration delay) {
        this.purgeDelay = Limits.duration("purge delay", delay);
    }

    public void database(DataSource database) {
        this.database = Objects.requireNonNull(database, "database");
    }

    public void databaseTimeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofMillis(100)) < 0 || timeout.compareTo(Duration.ofMinutes(5)) > 0) {
            throw new IllegalArgumentException(
                    "The database time-out is " + timeout + "; it must lie between 100 ms and five minutes.");
        }
        this.databaseTimeout = timeout;
    }

    public void cacheLimit(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("The cache limit is " + bytes + " bytes; it must be at least 1.");
        }
        this.cacheLimit = bytes;
    }

    public Settings copy() {
        try {
            return (Settings) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** A copy with an embedder that no caller knows of, and that the store must therefore close. */
    Settings owning(Embedder standIn) {
        Settings copy = copy();
        copy.embedder = standIn;
        copy.ownsEmbedder = true;
        return copy;
    }

    StoreOptions storeOptions() {
        return new StoreOptions(forceWrites, readOnly, requireOffHeap, purgeDelay, cacheLimit);
    }

    /** A backup is always forced, and is written even from a store that is only read. */
    StoreOptions backupOptions() {
        return new StoreOptions(true, false, false, purgeDelay, cacheLimit);
    }

    Created newSpace(Embedding embedding) {
        return new Created(
                0,
                embedding.id(),
                embedding.dimensions(),
                !publishedRule,
                theta0,
                lambda,
                timeFanOut,
                sessionGap.toMillis() * 1_000);
    }

    /** A store that is only read has nowhere to put what a background model would write. */
    Models models(Caller caller, Metrics metrics) {
        Judge judging = judgeRetires && judge != null ? ModelJudge.examined(judge) : judge;
        return readOnly
                ? new Models(caller, metrics, null, reranker, null, false, null, null)
                : new Models(caller, metrics, summarizer, reranker, judging, judgeRetires, tagger, profiler);
    }

    Decay fading() {
        return decay == null ? Decay.MONTHLY : new Decay(decay);
    }
}
