package dev.larch.adapters;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of a chat that goes into a prompt. Providers refuse a tool call without its results and a result without its
 * call, so the turns hold neither.
 *
 * @param background the standing instructions, then fenced pinned memories and a summary of what came before; empty if there are none
 * @param pending a last tool call that still waits for results, with those that it has
 */
public record Window(String background, List<Turn> turns, List<Turn> pending) {
    static Window of(String background, List<Turn> history) {
        List<Turn> turns = new ArrayList<>();
        for (int next = 0; next < history.size(); ) {
            Turn turn = history.get(next++);
            List<Turn> exchange = new ArrayList<>(List.of(turn));
            List<String> open = new ArrayList<>(turn.callsTools() ? turn.calls() : List.of());
            for (; next < history.size() && history.get(next).role() == Turn.Role.TOOL; next++) {
                if (answers(history.get(next), open)) {
                    exchange.add(history.get(next));
                }
            }
            if (open.isEmpty()) {
                turns.addAll(turn.role() == Turn.Role.TOOL ? List.of() : exchange);
            } else if (next == history.size()) {
                return new Window(background, List.copyOf(turns), List.copyOf(exchange));
            } else if (!Arguments.isBlank(turn.text())) {
                // The call was abandoned, by a crash or a failed tool. What the model said with it still happened.
                turns.add(Turn.plain(turn.role(), turn.name(), turn.text()));
            }
        }
        return new Window(background, List.copyOf(turns), List.of());
    }

    /** Closes one open call for each result. Some providers give calls no id, so ids may repeat. */
    private static boolean answers(Turn result, List<String> open) {
        if (result.calls().isEmpty() || !open.containsAll(result.calls())) {
            return false;
        }
        result.calls().forEach(open::remove);
        return true;
    }

    public List<Turn> turnsAndPending() {
        List<Turn> all = new ArrayList<>(turns);
        all.addAll(pending);
        return all;
    }
}
