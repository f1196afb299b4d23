package dev.larch.adapters;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.WorkingMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One chat in a user's space: its own history, and recall from all that the space holds. Cheap to make. */
public final class Conversation {
    private static final int LONGEST_QUESTION = 4_000;
    private static final int RECENT_TURNS = 2;
    private static final int FIRST_LOOK_BACK = 16;

    /** A chat in which no user ever speaks must not bring its whole history into a prompt. */
    private static final int LONGEST_EXCHANGE = 1_024;

    private final Transcript transcript;
    private final ChatSettings settings;

    /**
     * Names a chat.
     *
     * @param session the chat's session, or empty for a user's only chat, whose sessions are inferred from pauses
     * @param format the framework whose JSON is in the turns' details
     */
    public Conversation(MemorySpace space, String session, String format, ChatSettings settings) {
        this.transcript = new Transcript(space, session, format);
        this.settings = settings;
    }

    public MemorySpace space() {
        return transcript.space();
    }

    public void add(List<Turn> turns) {
        transcript.append(turns);
    }

    /** Empties the window. Everything that was said can still be recalled. */
    public void clear() {
        if (!transcript.latest(1).isEmpty()) {
            transcript.restart(List.of(), List.of());
        }
    }

    /** Makes these turns the window. A call that waits for results stays, since the caller may not have seen it. */
    public void replace(List<Turn> turns) {
        List<Memory> entries = entries(workingMemory());
        Window current = Window.of("", turns(entries));
        List<Turn> wanted = new ArrayList<>(turns);
        if (!current.pending().isEmpty() && !turns.contains(current.pending().get(0))) {
            wanted.addAll(current.pending());
        }
        List<Turn> held = current.turnsAndPending();
        if (wanted.size() >= held.size() && wanted.subList(0, held.size()).equals(held)) {
            add(wanted.subList(held.size(), wanted.size()));
        } else {
            List<Memory> known = new ArrayList<>(transcript.resolve(entries));
            known.addAll(transcript.latest(entries.size() + 2 * turns.size() + 1));
            transcript.restart(wanted, known);
        }
    }

    /** The latest turns that fit the budget, and always all since the user last spoke. */
    public Window window() {
        WorkingMemory working = workingMemory();
        List<Memory> entries = entries(working);
        List<String> background = new ArrayList<>();
        working.pinned().forEach(memory -> background.add(memory.text()));
        if (!working.summary().isEmpty() && entries.stream().noneMatch(Transcript::isRestart)) {
            background.add("Earlier in this conversation:\n" + working.summary());
        }
        return Window.of(MemoryBlock.of(String.join("\n", background)), turns(entries));
    }

    /**
     * What the space knows about a question, fenced; empty if it knows nothing.
     *
     * @param shown the texts that the prompt holds already, oldest first, which are not recalled again
     */
    public String recall(String question, List<String> shown) {
        if (Arguments.isBlank(question)) {
            return "";
        }
        Query.Builder query = settings.query().apply(ends(question));
        Query given = query.build();
        Set<String> known = Set.copyOf(shown);
        if (!known.isEmpty()) {
            query.filter(given.filter().matching(memory -> !known.contains(memory.text())));
        }
        if (given.recentTurns().isEmpty()) {
            query.recentTurns(recent(shown, question));
        }
        query.budget(given.budget().orElse(settings.recallTokens()));
        return MemoryBlock.of(space().recall(query.build()).context());
    }

    private static List<String> recent(List<String> shown, String question) {
        List<String> said = shown.stream()
                .filter(text -> !Arguments.isBlank(text) && !text.equals(question))
                .toList();
        return said.subList(Math.max(0, said.size() - RECENT_TURNS), said.size()).stream()
                .map(Conversation::ends)
                .toList();
    }

    /** A long message tends to put its point first or last. */
    private static String ends(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_QUESTION
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUESTION / 2)) + " "
                        + text.substring(text.offsetByCodePoints(text.length(), -LONGEST_QUESTION / 2));
    }

    private WorkingMemory workingMemory() {
        return space().workingMemory(transcript.session(), settings.windowTokens());
    }

    private List<Turn> turns(List<Memory> entries) {
        List<Turn> turns = transcript.resolve(entries).stream()
                .flatMap(memory -> transcript.turn(memory).stream())
                .toList();
        return entries.stream().anyMatch(Transcript::isRestart) ? withinBudget(turns) : turns;
    }

    /** Working memory cannot see the size of what a restart keeps, so repeated rewrites would outgrow the budget. */
    private List<Turn> withinBudget(List<Turn> turns) {
        long tokens = 0;
        int start = turns.size();
        for (int i = turns.size() - 1; i >= 0; i--) {
            tokens += turns.get(i).estimatedTokens();
            if (tokens > settings.windowTokens() && start < turns.size()) {
                return turns.subList(start, turns.size());
            }
            if (turns.get(i).role() == Turn.Role.USER) {
                start = i;
            }
        }
        return turns;
    }

    /** Several providers want a prompt to open with the user, so a window that is cut is cut before a user's turn. */
    private List<Memory> entries(WorkingMemory working) {
        List<Memory> fitting =
                working.turns().stream().filter(transcript::holds).toList();
        int start = 0;
        while (start < fitting.size() && !opens(fitting.get(start))) {
            start++;
        }
        if (start == fitting.size()) {
            return lastExchange();
        }
        boolean uncut = start > 0 && transcript.latest(fitting.size() + 1).size() == fitting.size();
        return uncut ? fitting : fitting.subList(start, fitting.size());
    }

    private List<Memory> lastExchange() {
        for (int count = FIRST_LOOK_BACK; ; count *= 4) {
            List<Memory> entries = transcript.latest(count);
            for (int i = entries.size() - 1; i >= 0; i--) {
                if (opens(entries.get(i))) {
                    return entries.subList(i, entries.size());
                }
            }
            if (entries.size() < count) {
                return entries;
            }
            if (count >= LONGEST_EXCHANGE) {
                return entries.subList(count - FIRST_LOOK_BACK, count);
            }
        }
    }

    private boolean opens(Memory entry) {
        return Transcript.isRestart(entry)
                || transcript
                        .turn(entry)
                        .filter(turn -> turn.role() == Turn.Role.USER)
                        .isPresent();
    }
}
