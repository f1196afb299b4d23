package dev.larch.internal.recall.source;

import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Postings;
import dev.larch.internal.text.ReadOnlyTermIndex;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import dev.larch.internal.tree.topic.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The memories that may go on from one in a chain of facts: those that say something of a name which it brings in. */
public record NextSteps(SearchContext search, int from) implements Source {
    private static final int MOST_NAMES = 3;
    private static final int MOST_POSTINGS = 256;
    /** A longer text has too many names for any to be the one that leads on. */
    private static final int MOST_WORDS = 64;

    @Override
    public IntList gather(Found best) {
        ReadOnlyTermIndex index = search.space.terms();
        IntList leaves = new IntArrayList();
        for (List<String> name : names()) {
            Postings rarest = index.postings(Collections.min(name, Comparator.comparingInt(index::frequency)));
            if (rarest.size() > MOST_POSTINGS && search.space.isTurn(from)) {
                // What so many turns say is no name that leads on.
                continue;
            }
            for (int at = Math.max(0, rarest.size() - MOST_POSTINGS); at < rarest.size(); at++) {
                int leaf = rarest.leaf(at);
                if (leaf != from
                        && name.stream().allMatch(term -> index.postings(term).contains(leaf))) {
                    leaves.add(leaf);
                }
            }
        }
        return leaves;
    }

    /**
     * Its runs of capitalized words that the question lacks, the last first. A statement closes with what is new in
     * it, so where that is no name, as in "plays goalkeeper", the closing word stands in.
     */
    public List<List<String>> names() {
        String text = search.space.text(from);
        List<Word> words = Terms.words(text);
        if (words.isEmpty() || words.size() > MOST_WORDS) {
            return List.of();
        }
        Deque<List<String>> names = new ArrayDeque<>();
        int open = -1;
        for (Word word : words) {
            boolean named = !Filler.is(word.term())
                    && (Character.isUpperCase(text.codePointAt(word.start()))
                            || word.equals(words.get(words.size() - 1)));
            if (named && (open < 0 || word.start() > open + 1)) {
                names.push(new ArrayList<>());
            }
            if (named) {
                names.element().add(word.term());
            }
            open = named ? word.end() : -1;
        }
        return names.stream()
                .filter(name -> !search.question.terms().containsAll(name))
                .filter(name -> search.space.terms().spokenBy(name.get(0)).size() == 0)
                .limit(MOST_NAMES)
                .toList();
    }
}
