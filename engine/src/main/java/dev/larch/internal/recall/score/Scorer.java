package dev.larch.internal.recall.score;

import java.util.List;

/** Measures one thing about candidates, and adds it to their scores under a row of the table of weights. */
public interface Scorer {
    /** Scores some of the pool's candidates, each of which it is shown once. */
    void score(List<Candidate> candidates, Candidates pool);
}
