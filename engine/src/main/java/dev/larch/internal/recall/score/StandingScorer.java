package dev.larch.internal.recall.score;

import dev.larch.Tree;
import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.tree.Hierarchy;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Where the best turns stand among each other in both trees: side by side, or each the best of its branch. */
public final class StandingScorer implements Scorer {
    private static final int RESCORED = 48;
    /** A turn that scores this much below the best counts 1/e of it. */
    private static final double TEMPERATURE = 3;

    private record Standing(Candidate turn, double trust, int segment, int session, int topic) {}

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        SearchContext search = pool.search;
        Hierarchy topics = search.space.tree(Tree.TOPIC);
        List<Standing> best = ranked.stream()
                .limit(RESCORED)
                .filter(Candidate::isTurn)
                .map(turn -> new Standing(
                        turn,
                        Math.exp((turn.score - ranked.get(0).score) / TEMPERATURE),
                        search.space.timeline().parent(turn.node),
                        search.session(turn.node),
                        topics.parent(turn.node)))
                .toList();
        Map<Candidate, Double> trusts = best.stream().collect(Collectors.toMap(Standing::turn, Standing::trust));
        for (int i = 0; i < best.size(); i++) {
            Standing one = best.get(i);
            int inSession = 1;
            int inTopic = 1;
            double inSegment = 0;
            for (int j = 0; j < best.size(); j++) {
                Standing other = best.get(j);
                inSession += j < i && other.session() == one.session() ? 1 : 0;
                inTopic += j < i && other.topic() == one.topic() ? 1 : 0;
                inSegment = Math.max(inSegment, j != i && other.segment() == one.segment() ? other.trust() : 0);
            }
            double beside = 0;
            for (int leaf : one.turn().around(search)) {
                beside = Math.max(beside, trusts.getOrDefault(pool.of(leaf), 0.0));
            }
            pool.add(one.turn(), Weight.SEGMENT_MATCH, inSegment);
            pool.add(one.turn(), Weight.NEXT_TO_BEST, beside);
            pool.add(one.turn(), Weight.LEADS_SESSION, 1.0 / inSession);
            pool.add(one.turn(), Weight.LEADS_TOPIC, 1.0 / inTopic);
            pool.add(one.turn(), Weight.RARE_TOPIC, 2 / Math.sqrt(topics.size(one.topic())));
        }
    }
}
