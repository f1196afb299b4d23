package dev.larch.durability;

import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The process that gets killed. It prints each step's number once the step is acknowledged; a step can be repeated. */
final class Workload {
    static final List<String> SPACES = List.of("ada", "guest");
    static final String DONE = "done ";

    private static final int BATCH = 24;
    private static final int MOST_STEPS = 600;

    private enum Step {
        REMEMBER,
        FORGET,
        COMPACT,
        VISIT,
        ERASE,
        REOPEN,
        LOSE_MAPS
    }

    private static final List<Step> ROUND = List.of(
            Step.REMEMBER,
            Step.REMEMBER,
            Step.VISIT,
            Step.FORGET,
            Step.REMEMBER,
            Step.ERASE,
            Step.COMPACT,
            Step.REMEMBER,
            Step.FORGET,
            Step.REOPEN,
            Step.REMEMBER,
            Step.LOSE_MAPS);

    private Workload() {}

    public static void main(String[] arguments) throws IOException {
        Path store = Path.of(arguments[0]);
        int first = Integer.parseInt(arguments[1]);
        Larch.Builder builder = Larch.builder().embedder(new ScriptedEmbedder()).requireOffHeap(true);
        Larch larch = builder.open(store);
        for (int step = first; step < first + MOST_STEPS; step++) {
            perform(larch, step);
            if (kind(step) == Step.REOPEN || kind(step) == Step.LOSE_MAPS) {
                larch.close();
                if (kind(step) == Step.LOSE_MAPS) {
                    Files.deleteIfExists(Seen.file(store, "journal").resolveSibling("manifest"));
                }
                larch = builder.open(store);
            }
            System.out.println(DONE + step);
        }
    }

    static void perform(Larch larch, int step) {
        MemorySpace ada = larch.space("ada");
        switch (kind(step)) {
            case REMEMBER -> ada.rememberAll(batch(step));
            case VISIT -> larch.space("guest").rememberAll(batch(step));
            case FORGET ->
                ada.forget(doomed(step).stream()
                        .map(Chat::id)
                        .filter(id -> ada.get(id).isPresent())
                        .toList());
            case ERASE -> larch.space("guest").forgetAll();
            case COMPACT -> ada.compact();
            case REOPEN, LOSE_MAPS -> {}
        }
    }

    /** The turns that each space holds after so many steps, worked out without a store. */
    static Map<String, Set<Integer>> expected(int steps) {
        Map<String, Set<Integer>> turns = new TreeMap<>(Map.of("ada", new TreeSet<>(), "guest", new TreeSet<>()));
        for (int step = 0; step < steps; step++) {
            switch (kind(step)) {
                case REMEMBER, VISIT -> {
                    for (int turn = step * BATCH; turn < (step + 1) * BATCH; turn++) {
                        turns.get(kind(step) == Step.VISIT ? "guest" : "ada").add(turn);
                    }
                }
                case FORGET -> doomed(step).forEach(turns.get("ada")::remove);
                case ERASE -> turns.get("guest").clear();
                case COMPACT, REOPEN, LOSE_MAPS -> {}
            }
        }
        return turns;
    }

    static int turnsBefore(int step) {
        return step * BATCH;
    }

    private static Step kind(int step) {
        return ROUND.get(step % ROUND.size());
    }

    private static List<Memory> batch(int step) {
        return Chat.turns(step * BATCH, (step + 1) * BATCH);
    }

    /** Some of the round's first batch. */
    private static List<Integer> doomed(int step) {
        int start = (step - step % ROUND.size()) * BATCH + step % ROUND.size();
        return List.of(start, start + 2, start + 10);
    }
}
