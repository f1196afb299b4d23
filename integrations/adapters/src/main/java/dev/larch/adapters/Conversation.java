package dev.larch.adapters;

import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.WorkingMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One chat in a user's space: its own history, and recall from all that the space holds. Cheap to make. */
public final class Conversation {
    private static final int FIRST_LOOK_BACK = 16;

    /** A chat in which no user ever speaks must not bring its whole history into a prompt. */
    private static final int LONGEST_EXCHANGE = 1_024;

    private final Transcript transcript;
    private final ChatSettings settings;

    /**
     * Names a chat.
     *
     * @param session the chat's session, or empty for a user's only chat, whose sessions are inferred from pauses
     */
    public Conversation(MemorySpace space, String session, MessageFormat format, ChatSettings settings) {
        if (settings.also().apply(space.name()).contains(space.name())) {
            throw new IllegalArgumentException("The user's space is also one of the further spaces to recall from, so"
                    + " others would read this chat. Give a shared space a name that no user can have.");
        }
        this.transcript = new Transcript(space, session, format, settings.recallToolResults());
        this.settings = settings;
    }

    /** Stores turns, but not a question that is only asked again because it got no reply. */
    public void add(List<Turn> turns) {
        boolean repeated = !turns.isEmpty() && awaitsReply(turns.get(0));
        transcript.append(repeated ? turns.subList(1, turns.size()) : turns);
    }

    private boolean awaitsReply(Turn question) {
        if (question.role() != Turn.Role.USER) {
            return false;
        }
        return transcript.resolve(lastExchange()).stream()
                .flatMap(memory -> transcript.turn(memory).stream())
                .filter(turn -> turn.role() == Turn.Role.USER || turn.isReply())
                .reduce((earlier, later) -> later)
                .filter(question::equals)
                .isPresent();
    }

    /** Makes a tool's results recallable, if the settings ask for that, and leaves the window as it is. */
    public void addResults(Turn results) {
        if (settings.recallToolResults()) {
            transcript.appendResults(results);
        }
    }

    /** Stores a fact for the tool that is running. Forgetting the fact, or this conversation, erases both. */
    public void remember(Memory.Builder fact) {
        Memory stored =
                transcript.space().remember(fact.session(transcript.session()).build());
        transcript
                .last(turn -> turn.role() != Turn.Role.TOOL)
                .filter(last -> transcript.turn(last).orElseThrow().callsTools())
                .ifPresent(call -> transcript.forgetWith(call, stored));
    }

    /** Erases the last message if it passes the test, and says whether it did. */
    public boolean retract(Predicate<Turn> refused) {
        Optional<Memory> last = transcript
                .last(turn -> true)
                .filter(memory -> refused.test(transcript.turn(memory).orElseThrow()));
        last.ifPresent(transcript::erase);
        return last.isPresent();
    }

    /**
     * Empties the window. Everything that was said can still be recalled.
     *
     * @return what puts a turn of the old window back, without storing it again
     */
    public Consumer<Turn> clear() {
        List<Memory> unused = new ArrayList<>(transcript.resolve(entries(workingMemory())));
        List<String> kept = new ArrayList<>();
        String restart = UUID.randomUUID().toString();
        if (!transcript.latest(1).isEmpty()) {
            transcript.keep(restart, kept);
        }
        return turn -> unused.stream()
                .filter(memory -> transcript.turn(memory).filter(turn::says).isPresent())
                .findFirst()
                .ifPresent(memory -> {
                    unused.remove(memory);
                    kept.add(memory.id());
                    transcript.keep(restart, kept);
                });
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
            transcript.append(wanted.subList(held.size(), wanted.size()));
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
        String instructions = settings.profile() ? instructions() : "";
        List<String> background = new ArrayList<>();
        working.pinned().stream()
                .map(Memory::text)
                .filter(text -> !isAmong(text, instructions))
                .forEach(background::add);
        if (!working.summary().isEmpty() && entries.stream().noneMatch(Transcript::isRestart)) {
            background.add("Earlier in this conversation:\n" + working.summary());
        }
        return Window.of(
                MemoryBlock.append(
                        MemoryBlock.ofInstructions(instructions), MemoryBlock.of(String.join("\n", background))),
                turns(entries));
    }

    private String instructions() {
        try {
            return transcript.space().profile().instructions(settings.recallTokens());
        } catch (UnsupportedOperationException noProfile) {
            // The application has wrapped the space in a class that was written for release 1.0.
            return "";
        }
    }

    /** A model must not be told both to follow a pinned instruction and to follow none. */
    private static boolean isAmong(String text, String instructions) {
        return instructions.replaceAll("\\s", "").contains(text.replaceAll("\\s", ""));
    }

    /**
     * What the space knows about a question, if anything.
     *
     * @param shown the turns that the prompt holds already, oldest first, which are not recalled again
     */
    public Optional<PromptRecall> recall(String question, List<Turn> shown) {
        return PromptRecall.of(transcript.space(), settings, question, shown);
    }

    /** As {@link #recall}, if the gate lets it. */
    public Optional<PromptRecall> recallIfNeeded(String question, List<Turn> shown) {
        return PromptRecall.isWanted(settings.gate(), question) ? recall(question, shown) : Optional.empty();
    }

    private WorkingMemory workingMemory() {
        return transcript.space().workingMemory(transcript.session(), settings.windowTokens());
    }

    private List<Turn> turns(List<Memory> entries) {
        List<Memory> messages = transcript.resolve(entries);
        Set<String> ids = messages.stream().map(Memory::id).collect(Collectors.toSet());
        List<Turn> turns = new ArrayList<>();
        for (Memory message : messages) {
            // A reply's reasoning tends to repeat its question, and must not bring a forgotten one back.
            boolean orphan = message.metadata().get(Turn.QUESTION) instanceof String question
                    && !ids.contains(question)
                    && transcript.space().get(question).isEmpty();
            transcript
                    .turn(message)
                    .filter(turn -> !orphan || !Arguments.isBlank(turn.text()))
                    .ifPresent(turn -> turns.add(orphan ? Turn.plain(turn.role(), turn.name(), turn.text()) : turn));
        }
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
