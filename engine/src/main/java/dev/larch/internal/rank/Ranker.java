package dev.larch.internal.rank;

import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import java.util.ArrayList;
import java.util.List;

/** Ranks a space's leaves. The probe is the question's, and counts the comparisons. */
public final class Ranker {
    private static final double LEAST_RELEVANT_COSINE = 0.2;

    private Ranker() {}

    /** The best {@code depth} leaves by every signal. */
    public static Ranking tree(Corpus corpus, Ask ask, Probe probe, int depth) {
        return byCosine(corpus, ask, probe.nearest(depth, 0, ask.accept()), 0);
    }

    /** The best {@code depth} leaves by the signals that look at one memory alone. */
    public static Ranking flatHybrid(Corpus corpus, Ask ask, Probe probe, int depth) {
        return byCosine(corpus, ask, probe.scan(depth, ask.accept()), 0);
    }

    /** What a search by cosine alone found, with the flags that every mode has. */
    @SuppressWarnings("UnusedVariable")
    public static Ranking byCosine(Corpus corpus, Ask ask, Found found, long timeNodes) {
        List<Scored> scored = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            scored.add(Scored.byCosine(found.nodes()[i], found.scores()[i]));
        }
        boolean nothingRelevant = scored.isEmpty() || scored.get(0).score() < LEAST_RELEVANT_COSINE;
        return new Ranking(scored, nothingRelevant, List.of(), 0, timeNodes);
    }
}
