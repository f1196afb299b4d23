package dev.larch.internal.recall;

import dev.larch.Filter;
import dev.larch.Intent;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Trace;
import dev.larch.internal.limit.Limits;
import dev.larch.internal.text.ExactWords;
import dev.larch.internal.text.Grounding;
import dev.larch.internal.text.Sentences;
import dev.larch.internal.text.SmallTalk;
import dev.larch.internal.text.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Traces a reply: its quotations by the index of phrases, and its support by a recall for each sentence. */
public record Tracing(MemorySpace space, Filter filter) {
    private static final int SHORTEST_QUOTE = 4;
    private static final int LONGEST_QUOTE = 64;
    private static final int MOST_MEMORIES = 3;
    private static final double SUPPORTED = 0.6;

    public List<Trace> of(String reply) {
        return Sentences.of(Limits.text("reply", reply, Limits.QUERY)).stream()
                .map(span -> span.of(reply))
                .filter(Tracing::states)
                .map(sentence -> new Trace(sentence, quotes(ExactWords.of(sentence)), support(sentence)))
                .toList();
    }

    private static boolean states(String sentence) {
        return "?？؟".indexOf(sentence.charAt(sentence.length() - 1)) < 0
                && !Grounding.telling(sentence).isEmpty()
                && !SmallTalk.is(sentence, Terms.words(sentence));
    }

    /** Whatever follows the first word of a stored run is stored too, so the end never has to go back. */
    private Map<String, List<Memory>> quotes(List<String> words) {
        Map<String, List<Memory>> quotes = new LinkedHashMap<>();
        for (int start = 0, end = 0; start + SHORTEST_QUOTE <= words.size() && end < words.size(); start++) {
            String longest = "";
            List<Memory> quoted = List.of();
            for (int next = Math.max(end + 1, start + SHORTEST_QUOTE);
                    next <= Math.min(words.size(), start + LONGEST_QUOTE);
                    next++) {
                String phrase = String.join(" ", words.subList(start, next));
                List<Memory> having = space.latest(filter.phrase(phrase), MOST_MEMORIES);
                if (having.isEmpty()) {
                    break;
                }
                longest = phrase;
                quoted = having;
                end = next;
            }
            if (!Grounding.telling(longest).isEmpty()) {
                quotes.put(longest, quoted);
            }
            if (end - start == LONGEST_QUOTE) {
                start = end - 1;
            }
        }
        return quotes;
    }

    /** A few hits, each chosen for the words that it adds, if together they bear the sentence out. None is outdated. */
    private List<Memory> support(String sentence) {
        Query query =
                Query.builder(sentence).filter(filter).intent(Intent.LOOKUP).build();
        List<Memory> offered = space.recall(query).hits().stream()
                .filter(hit -> hit.outdated().isEmpty())
                .flatMap(hit -> hit.memory().stream())
                .collect(Collectors.toCollection(ArrayList::new));
        Set<String> open = Grounding.telling(sentence);
        List<Memory> chosen = new ArrayList<>();
        while (chosen.size() < MOST_MEMORIES && !offered.isEmpty()) {
            Memory next = offered.stream()
                    .max(Comparator.comparingLong(memory -> Terms.of(said(memory)).stream()
                            .distinct()
                            .filter(open::contains)
                            .count()))
                    .orElseThrow();
            // Memories with no word in common could be pieced together into anything.
            boolean joins = chosen.isEmpty()
                    || chosen.stream()
                            .anyMatch(other -> !Collections.disjoint(
                                    Grounding.telling(other.text()), Grounding.telling(next.text())));
            if (!joins || !open.removeAll(Set.copyOf(Terms.of(said(next))))) {
                break;
            }
            offered.remove(next);
            chosen.add(next);
        }
        String source = chosen.stream().map(Tracing::said).collect(Collectors.joining("\n"));
        return new Grounding(source).bearsOut(sentence, SUPPORTED) && !opensWithAnother(sentence, open, offered)
                ? chosen
                : List.of();
    }

    /** A capital at the start makes no name, unless other memories spell the word so too. */
    private static boolean opensWithAnother(String sentence, Set<String> open, List<Memory> others) {
        return Terms.words(sentence).stream()
                .filter(word -> word.start() == 0 && open.contains(word.term()))
                .anyMatch(word ->
                        others.stream().anyMatch(other -> said(other).contains(sentence.substring(0, word.end()))));
    }

    private static String said(Memory memory) {
        return memory.speaker() + "\n" + memory.text();
    }
}
