package dev.larch.internal.recall.score;

import dev.larch.internal.recall.source.SearchContext;
import dev.larch.internal.recall.source.TermMatch;
import dev.larch.internal.recall.weight.Weight;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.Span;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the best pieces of long turns, where the question's words may stand together or lie scattered by chance. */
public final class SentenceScorer implements Scorer {
    private static final int READ = 24;

    @Override
    public void score(List<Candidate> ranked, Candidates pool) {
        SearchContext search = pool.search;
        List<String> asked = search.question.terms();
        for (Candidate candidate : ranked.subList(0, Math.min(READ, ranked.size()))) {
            if (IntStream.range(0, candidate.match.length)
                            .filter(t -> candidate.match[t] > 0)
                            .count()
                    < 2) {
                continue;
            }
            String text = search.space.text(candidate.node);
            List<Word> words = Terms.words(text);
            Set<String> joined = new HashSet<>();
            double best = 0;
            int at = 0;
            for (Span sentence : Sentences.of(text)) {
                Set<String> terms = new HashSet<>();
                for (int before = -2; at < words.size() && words.get(at).start() < sentence.end(); at++) {
                    int place = asked.indexOf(words.get(at).term());
                    terms.add(words.get(at).term());
                    if (place > 0 && place == before + 1) {
                        joined.add(words.get(at).term());
                    }
                    before = place < 0 ? -2 : place;
                }
                best = Math.max(
                        best,
                        search.wording.terms().stream()
                                .filter(term -> term.kind() == TermMatch.Kind.TELLING && terms.contains(term.text()))
                                .mapToDouble(TermMatch.Term::weight)
                                .sum());
            }
            pool.add(candidate, Weight.ONE_SENTENCE, search.wording.coverage(best));
            pool.add(candidate, Weight.PHRASES, joined.size() / Math.sqrt(asked.size() + 1));
        }
    }
}
