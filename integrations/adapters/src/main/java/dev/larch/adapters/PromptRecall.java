package dev.larch.adapters;

import dev.larch.Gate;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a question recalled into a prompt.
 *
 * @param block the fenced text; never empty
 */
public record PromptRecall(Recall recall, String block) {
    private static final int LONGEST_QUESTION = 4_000;
    private static final int RECENT_TURNS = 2;

    static Optional<PromptRecall> of(MemorySpace space, ChatSettings settings, String question, List<Turn> shown) {
        if (Arguments.isBlank(question)) {
            return Optional.empty();
        }
        Query.Builder query = settings.query().apply(Arguments.ends(question, LONGEST_QUESTION));
        Query given = query.build();
        if (!shown.isEmpty()) {
            query.filter(given.filter().matching(isShown(shown).negate()));
        }
        if (given.recentTurns().isEmpty()) {
            query.recentTurns(recent(shown, question));
        }
        query.also(Stream.concat(given.also().stream(), settings.also().apply(space.name()).stream())
                .distinct()
                .toArray(String[]::new));
        query.budget(given.budget().orElse(settings.recallTokens()));
        // The budget keeps room for the instructions, which the window puts into the system message.
        Recall recall = space.recall(query.profile(settings.profile()).build());
        String block = MemoryBlock.of(recall.background());
        return block.isEmpty() ? Optional.empty() : Optional.of(new PromptRecall(recall, block));
    }

    /** A gate that fails must not cost the answer. Its message is logged only if it is Larch's, which quotes no text. */
    static boolean isWanted(Gate gate, String question) {
        try {
            return !Arguments.isBlank(question) && gate.needsRecall(Arguments.ends(question, LONGEST_QUESTION));
        } catch (RuntimeException e) {
            System.getLogger("dev.larch")
                    .log(
                            System.Logger.Level.WARNING,
                            "The gate failed, so the recall goes ahead: {0}",
                            e instanceof LarchException
                                    ? e.getMessage()
                                    : e.getClass().getName());
            return true;
        }
    }

    private static Predicate<Memory> isShown(List<Turn> shown) {
        Set<String> texts = shown.stream().map(Turn::text).collect(Collectors.toSet());
        Set<List<String>> results = shown.stream()
                .filter(turn -> turn.role() == Turn.Role.TOOL && !turn.calls().contains(""))
                .map(Turn::calls)
                .collect(Collectors.toSet());
        return memory -> texts.contains(memory.text())
                || (memory.metadata().get(Turn.CALLS) instanceof List<?> calls
                        && results.stream().anyMatch(calls::equals));
    }

    private static List<String> recent(List<Turn> shown, String question) {
        List<String> said = shown.stream()
                .map(Turn::text)
                .filter(text -> !Arguments.isBlank(text) && !text.equals(question))
                .toList();
        return said.subList(Math.max(0, said.size() - RECENT_TURNS), said.size()).stream()
                .map(text -> Arguments.ends(text, LONGEST_QUESTION))
                .toList();
    }
}
