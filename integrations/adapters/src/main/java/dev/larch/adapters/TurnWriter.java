package dev.larch.adapters;

import dev.larch.Link;
import dev.larch.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Makes the memories of one write to a transcript. A tool call repeats what its question said, and a result what its
 * call did, where no search for the text finds it; so each is linked to be forgotten with the other.
 */
final class TurnWriter {
    private static final int LONGEST_RESULT = 2_000;

    private final Transcript transcript;
    private final boolean recallToolResults;
    private final List<Memory> memories = new ArrayList<>();

    TurnWriter(Transcript transcript, boolean recallToolResults) {
        this.transcript = transcript;
        this.recallToolResults = recallToolResults;
    }

    List<Memory> memories() {
        return memories;
    }

    /** Adds a turn, and returns its id. */
    String add(Turn turn) {
        String id = UUID.randomUUID().toString();
        Memory.Builder memory =
                turn.toMemory(transcript.session(), transcript.format().name()).id(id);
        if (turn.role() == Turn.Role.TOOL) {
            memory.links(
                    forgottenWith(last(call -> call.callsTools() && call.calls().containsAll(turn.calls()))));
        } else if (turn.callsTools()) {
            memory.links(forgottenWith(question()));
        } else if (turn.role() == Turn.Role.ASSISTANT && !turn.detail().isEmpty()) {
            question().ifPresent(question -> memory.metadata(Turn.QUESTION, question));
        }
        memories.add(memory.build());
        addResults(turn, Optional.of(id));
        return id;
    }

    /** Adds what tools returned, for recall alone, when the window is to have neither the call nor the result. */
    void addResults(Turn turn) {
        addResults(turn, question());
    }

    /** The copy for recall is a memory of its own, so that the window still counts the whole result. */
    private void addResults(Turn turn, Optional<String> cause) {
        if (!recallToolResults || turn.role() != Turn.Role.TOOL) {
            return;
        }
        for (String result : transcript.format().toolResults().apply(turn)) {
            memories.add(Memory.builder()
                    .session(transcript.session())
                    .speaker(Turn.Role.TOOL.label())
                    .text(Arguments.ends(result, LONGEST_RESULT))
                    .metadata(Turn.ROLE, Turn.Role.TOOL.label())
                    .metadata(Turn.CALLS, turn.calls())
                    .links(forgottenWith(cause))
                    .build());
        }
    }

    private Optional<String> question() {
        return last(turn -> turn.role() == Turn.Role.USER);
    }

    private Optional<String> last(Predicate<Turn> test) {
        return memories.stream()
                .filter(memory -> transcript.turn(memory).filter(test).isPresent())
                .reduce((earlier, later) -> later)
                .or(() -> transcript.last(test))
                .map(Memory::id);
    }

    private static List<Link> forgottenWith(Optional<String> id) {
        return id.stream().map(target -> Link.of(Link.FORGOTTEN_WITH, target)).toList();
    }
}
