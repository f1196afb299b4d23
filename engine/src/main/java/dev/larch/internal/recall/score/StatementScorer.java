package dev.larch.internal.recall.score;

import dev.larch.internal.classify.Act;
import dev.larch.internal.classify.Statement;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.state.SpaceView;
import dev.larch.internal.state.StoredStatement;
import java.util.List;

/** Whether the best turns say something lasting about their speaker, which a request for help should heed. */
public final class StatementScorer implements Scorer {
    private static final int READ = 48;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        SpaceView space = pool.search.space;
        double request =
                pool.search.question.labels().ofAny(act -> act == Act.TASK || act == Act.ADVICE || act == Act.WISH);
        for (Candidate candidate : ranked.subList(0, Math.min(READ, ranked.size()))) {
            double personal = 0;
            double instructs = 0;
            for (StoredStatement stored : candidate.turn
                    ? space.statements().of(space.catalog().of(candidate.node))
                    : List.<StoredStatement>of()) {
                Statement statement = stored.statement();
                instructs = Math.max(instructs, statement.act() == Act.INSTRUCTION ? statement.confidence() : 0);
                personal = Math.max(personal, statement.act().isPersonal() ? statement.confidence() : 0);
            }
            pool.add(candidate, Weight.STATEMENT, personal);
            pool.add(candidate, Weight.BEARS_ON_REQUEST, request * personal);
            pool.add(candidate, Weight.INSTRUCTS, request * instructs);
        }
    }
}
