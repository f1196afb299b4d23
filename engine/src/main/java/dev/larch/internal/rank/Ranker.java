package dev.larch.internal.rank;

import dev.larch.internal.state.SpaceView;
import dev.larch.internal.tree.topic.Found;
import dev.larch.internal.tree.topic.Probe;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Ranks a space's leaves. The probe is the question's, and counts the comparisons. */
public final class Ranker {
    private static final int WIDTH = 48;
    private static final int POSTING_BUDGET = 2048;

    /** So wide that the top is the same as if every memory were scored. */
    private static final int FLAT_WIDTH = 256;

    /** Log-odds for each standard deviation. Without neighbours and links, a memory's own cosine is worth more. */
    private static final double COSINE = 0.8;

    private static final double FLAT_COSINE = 1;

    private Ranker() {}

    /** The best {@code depth} memories by every signal, from a number of candidates that does not grow with the space. */
    public static Ranking tree(SpaceView corpus, Ask ask, Probe probe, int depth) {
        if (corpus.terms().size() == 0) {
            return flagged(corpus, ask, List.of(), 0);
        }
        Pool pool = new Pool(corpus, ask, probe, COSINE);
        pool.fill(depth, WIDTH, POSTING_BUDGET, (vector, count) -> vector.nearest(count, 0, ask.accept()));
        Dialogue dialogue = new Dialogue(pool);
        dialogue.score(depth);
        new Associations(pool).score();
        return best(pool, depth, dialogue.visited());
    }

    /** The best {@code depth} memories by the signals that look at one memory alone, from all vectors and postings. */
    public static Ranking flatHybrid(SpaceView corpus, Ask ask, Probe probe, int depth) {
        if (corpus.terms().size() == 0) {
            return flagged(corpus, ask, List.of(), 0);
        }
        Pool pool = new Pool(corpus, ask, probe, FLAT_COSINE);
        pool.fill(depth, FLAT_WIDTH, Integer.MAX_VALUE, (vector, count) -> vector.scan(count, ask.accept()));
        return best(pool, depth, 0);
    }

    /** What a search by cosine alone found, with the flags that every mode has. */
    public static Ranking byCosine(SpaceView corpus, Ask ask, Found found, long timeNodes) {
        List<Scored> scored = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            scored.add(Scored.byCosine(found.nodes()[i], found.scores()[i]));
        }
        return flagged(corpus, ask, scored, timeNodes);
    }

    private static Ranking flagged(SpaceView corpus, Ask ask, List<Scored> byCosine, long timeNodes) {
        Int2DoubleMap cosines = new Int2DoubleOpenHashMap();
        byCosine.forEach(hit -> cosines.put(hit.node(), hit.score()));
        Names names = new Names(ask.question().text(), corpus.terms());
        boolean lacking = new Relevance(corpus, ask, cosines::get).isLacking(byCosine, names.fullName());
        return new Ranking(byCosine, lacking, names.unknown(), 0, timeNodes, 0);
    }

    private static Ranking best(Pool pool, int depth, int timeNodes) {
        List<Candidate> ranked = pool.ranked();
        List<Scored> scored =
                ranked.stream().limit(depth).map(Candidate::scored).toList();
        Names names = new Names(pool.ask.question().text(), pool.corpus.terms());
        boolean lacking = ranked.isEmpty()
                || (!pool.isAnsweredIndirectly(ranked.get(0))
                        && new Relevance(pool.corpus, pool.ask, pool.meaning.question::cosine)
                                .isLacking(scored, names.fullName()));
        return new Ranking(
                scored,
                lacking,
                names.unknown(),
                pool.wording.read(),
                timeNodes + (long) pool.dates.visited(),
                pool.meaning.otherComparisons());
    }
}
