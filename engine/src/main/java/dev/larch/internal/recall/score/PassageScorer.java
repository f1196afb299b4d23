package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.time.ReadOnlyTimeTree;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** How well the stretch of its session that a turn stands in matches: a subject runs on for longer than a reply. */
public final class PassageScorer implements Scorer {
    private static final int REACH = 36;
    private static final double[] NEAR = fading(4);
    private static final double[] FAR = fading(12);
    private static final double[] LENT = fading(8);
    /** A turn whose plain match is this much below the best counts 1/e of it. */
    private static final double TEMPERATURE = 2;

    private record Placed(Candidate turn, int place, double heat) {}

    private static double[] fading(double turns) {
        return IntStream.rangeClosed(0, REACH)
                .mapToDouble(off -> Math.exp(-off / turns))
                .toArray();
    }

    @Override
    public void score(List<Candidate> turns, Candidates pool) {
        SearchContext search = pool.search;
        Int2ObjectMap<List<Candidate>> sessions = new Int2ObjectOpenHashMap<>();
        turns.forEach(turn -> sessions.computeIfAbsent(search.session(turn.node), node -> new ArrayList<>()));
        double best = Double.NEGATIVE_INFINITY;
        for (Candidate candidate : pool.ranked()) {
            List<Candidate> session = candidate.turn ? sessions.get(search.session(candidate.node)) : null;
            if (session != null) {
                session.add(candidate);
                best = Math.max(best, candidate.plain);
            }
        }
        Set<Candidate> wanted = new HashSet<>(turns);
        for (List<Candidate> session : sessions.values()) {
            List<Placed> placed = new ArrayList<>();
            for (Candidate turn : session) {
                int place = session.size() == 1 ? 0 : place(search.space.timeline(), turn.node);
                placed.add(new Placed(turn, place, Math.exp((turn.plain - best) / TEMPERATURE)));
            }
            placed.sort(Comparator.comparingInt(Placed::place));
            int[] saidBefore = new int[search.wording.terms().size()];
            for (int i = 0; i < placed.size(); i++) {
                Placed one = placed.get(i);
                if (wanted.contains(one.turn())) {
                    List<Placed> around =
                            placed.subList(Math.max(0, i - REACH), Math.min(placed.size(), i + REACH + 1));
                    score(one, around, saidBefore, pool);
                }
                for (int t = 0; t < saidBefore.length; t++) {
                    saidBefore[t] += one.turn().match[t] > 0 ? 1 : 0;
                }
            }
        }
    }

    private static void score(Placed one, List<Placed> around, int[] saidBefore, Candidates pool) {
        Candidate turn = one.turn();
        float[] borrowed = new float[turn.match.length];
        float[] introduced = new float[turn.match.length];
        for (int t = 0; t < introduced.length; t++) {
            introduced[t] = Math.scalb(turn.match[t], -saidBefore[t]);
        }
        double near = 0;
        double far = 0;
        for (Placed other : around) {
            int off = Math.abs(other.place() - one.place());
            if (off > 0 && off <= REACH) {
                for (int t = 0; t < borrowed.length; t++) {
                    borrowed[t] = Math.max(borrowed[t], (float) LENT[off] * other.turn().match[t] - turn.match[t]);
                }
                near += NEAR[off] * other.heat();
                far += FAR[off] * other.heat();
            }
        }
        TermMatch wording = pool.search.wording;
        pool.add(turn, Weight.NEAR_MATCHES, Math.log1p(near));
        pool.add(turn, Weight.FAR_MATCHES, Math.log1p(far));
        pool.add(
                turn,
                Weight.PASSAGE_TERMS,
                NeighbourScorer.need(turn, pool) * pool.termScale() * wording.score(borrowed));
        pool.add(turn, Weight.INTRODUCES, pool.termScale() * wording.score(introduced));
    }

    /** The number of leaves before one in its session. */
    private static int place(ReadOnlyTimeTree timeline, int leaf) {
        int place = 0;
        for (int node = leaf; !timeline.isSession(node); node = timeline.parent(node)) {
            for (int sibling : timeline.children(timeline.parent(node))) {
                if (sibling == node) {
                    break;
                }
                place += timeline.size(sibling);
            }
        }
        return place;
    }
}
