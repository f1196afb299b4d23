package dev.larch.bench.speed.sample;

import dev.larch.Memory;
import dev.larch.Query;
import dev.larch.bench.data.DataException;
import java.time.Instant;
import java.util.List;

/**
 * A sample's first lines, parted into so many to store and so many to ask. The queries are taken out at even steps, so
 * they are about the same things as what is stored and never are among it.
 */
public record Split(Sample sample, int size, int queries) {
    /** The most queries that a split holds out. */
    public static final int QUERIES = 1000;

    /** The memories of a session. */
    public static final int SESSION = 24;

    /** A hundred memories have it, evenly spread, whatever the size. */
    public static final String TAG = "starred";

    private static final int TAGGED = 100;
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final int SECONDS_APART = 60;

    public Split {
        if (size + queries > sample.lines()) {
            throw new DataException("A size of " + size + " needs " + (size + queries)
                    + " lines of text, but there are " + sample.lines() + ". Give more text or a smaller size.");
        }
    }

    /** Holds out {@link #QUERIES}, or as many as are stored if that is fewer. */
    public static Split of(Sample sample, int size) {
        int spare = Math.max(1, sample.lines() - size);
        return new Split(sample, size, Math.min(Math.min(QUERIES, spare), size));
    }

    /** Opens a sample just large enough; the arguments are those of {@link Sample#open}. */
    public static Split open(String source, int size, int dimensions) {
        Sample sample = Sample.open(source, size + QUERIES, dimensions);
        if (sample.dimensions() != dimensions) {
            throw new DataException("Real text has " + sample.dimensions() + " dimensions, not " + dimensions + ".");
        }
        return of(sample, size);
    }

    public float[] vector(int index) {
        return sample.vector(line(index));
    }

    public String text(int index) {
        return sample.text(line(index));
    }

    public float[] queryVector(int query) {
        return sample.vector(queryLine(query));
    }

    public String queryText(int query) {
        return sample.text(queryLine(query));
    }

    /** A query with its vector, so that nothing needs embedding. */
    public Query.Builder query(int query) {
        return Query.builder(queryText(query)).vector(queryVector(query));
    }

    /** A turn of a dialogue between two, with its vector. Past the size, the lines come round again. */
    public Memory memory(int index) {
        int line = line(index % size);
        return Memory.builder()
                .id(id(index))
                .text(sample.text(line))
                .vector(sample.vector(line))
                .speaker(index % 2 == 0 ? "Ada" : "Ben")
                .session(session(index))
                .tags(index % Math.max(1, size / TAGGED) == 0 ? List.of(TAG) : List.of())
                .time(time(index))
                .metadata("shelf", Integer.toString(index % 100))
                .build();
    }

    public static String id(int index) {
        return "m" + index;
    }

    public static String session(int index) {
        return Integer.toString(index / SESSION);
    }

    public static Instant time(int index) {
        return START.plusSeconds((long) index * SECONDS_APART);
    }

    /** Each query follows a run of so many stored lines; what is left over comes last. */
    private int run() {
        return size / queries;
    }

    int line(int index) {
        return index + Math.min(queries, index / run());
    }

    int queryLine(int query) {
        return (query + 1) * (run() + 1) - 1;
    }
}
