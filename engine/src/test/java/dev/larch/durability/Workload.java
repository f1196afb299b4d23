package dev.larch.durability;

import dev.larch.Feedback;
import dev.larch.Larch;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The process that gets killed. It prints each step's number once the step is acknowledged; a step can be repeated. */
final class Workload {
    static final List<String> SPACES = List.of("ada", "guest");
    static final String DONE = "done ";
    static final int BATCH = 24;

    enum Step {
        REMEMBER,
        IMPORT,
        REVISE,
        LINK,
        FEEDBACK,
        FORGET,
        SUMMARIZE,
        COMPACT,
        VISIT,
        ERASE,
        BACKUP,
        REEMBED,
        REOPEN,
        LOSE_MAPS,
        REPAIR
    }

    private static final List<Step> ROUND = List.of(
            Step.REMEMBER,
            Step.IMPORT,
            Step.VISIT,
            Step.LINK,
            Step.REVISE,
            Step.FORGET,
            Step.BACKUP,
            Step.REEMBED,
            Step.REMEMBER,
            Step.ERASE,
            Step.FEEDBACK,
            Step.SUMMARIZE,
            Step.COMPACT,
            Step.FORGET,
            Step.REOPEN,
            Step.FORGET,
            Step.REOPEN,
            Step.REPAIR,
            Step.LOSE_MAPS);

    private Workload() {}

    /** Takes the store, the first step, how many steps to do, and whether to do those that only make and change a copy. */
    public static void main(String[] arguments) throws IOException {
        Path store = Path.of(arguments[0]);
        int first = Integer.parseInt(arguments[1]);
        int steps = Integer.parseInt(arguments[2]);
        boolean copies = Boolean.parseBoolean(arguments[3]);
        Larch.Builder builder = Larch.builder()
                .embedder(new ScriptedEmbedder())
                .summarizer(request -> "A summary.")
                .requireOffHeap(true);
        Larch larch = builder.open(store);
        for (int step = first; step < first + steps; step++) {
            perform(larch, step);
            switch (kind(step)) {
                case SUMMARIZE -> larch.space("ada").awaitSummaries();
                case BACKUP -> {
                    if (copies) {
                        larch.backup(backup(store, step));
                    }
                }
                case REEMBED -> {
                    if (copies) {
                        otherEmbedder().reembed(backup(store, step), done -> {});
                    }
                }
                case REOPEN, LOSE_MAPS, REPAIR -> larch = reopen(larch, builder, store, kind(step));
                default -> {}
            }
            System.out.println(DONE + step);
        }
    }

    private static Larch reopen(Larch larch, Larch.Builder builder, Path store, Step kind) throws IOException {
        if (kind == Step.REPAIR) {
            // Finishes a repair that was killed, and loads the space, so that the close saves its maps.
            larch.repair("ada");
        }
        larch.close();
        Path journal = Seen.paths(store).stream()
                .filter(file -> file.endsWith("journal") && file.toString().contains("ada-"))
                .findFirst()
                .orElseThrow();
        if (kind == Step.LOSE_MAPS) {
            Files.deleteIfExists(journal.resolveSibling("manifest"));
        } else if (kind == Step.REPAIR) {
            try (FileChannel file = FileChannel.open(journal, StandardOpenOption.WRITE)) {
                file.truncate(file.size() - 1);
            }
        }
        Larch reopened = builder.open(store);
        if (kind == Step.REPAIR && reopened.repair("ada").isEmpty()) {
            throw new IllegalStateException("A journal that was cut passed for sound");
        }
        return reopened;
    }

    /** Does the part of a step that a store in memory can do too. */
    static void perform(Larch larch, int step) {
        MemorySpace ada = larch.space("ada");
        switch (kind(step)) {
            case REMEMBER -> ada.rememberAll(batch(step));
            case IMPORT -> ada.importAll(batch(step));
            case VISIT -> larch.space("guest").rememberAll(batch(step));
            case REVISE -> ada.remember(revised(edited(step)));
            case LINK -> ada.link(Chat.id(edited(step)), "follows", Chat.id(edited(step) + 1));
            case FEEDBACK -> ada.feedback("topic1", Chat.id(edited(step)), Feedback.Type.LIKE);
            case FORGET ->
                ada.forget(doomed(step).stream()
                        .map(Chat::id)
                        .filter(id -> ada.get(id).isPresent())
                        .toList());
            case ERASE -> larch.space("guest").forgetAll();
            case COMPACT -> ada.compact();
            default -> {}
        }
    }

    /** The turns that each space holds after so many steps, worked out without a store. */
    static Map<String, Map<Integer, Memory>> expected(int steps) {
        Map<Integer, Memory> ada = new TreeMap<>();
        Map<Integer, Memory> guest = new TreeMap<>();
        for (int step = 0; step < steps; step++) {
            int turn = edited(step);
            switch (kind(step)) {
                case REMEMBER, IMPORT, VISIT -> {
                    for (int i = 0; i < BATCH; i++) {
                        (kind(step) == Step.VISIT ? guest : ada).put(step * BATCH + i, turn(step * BATCH + i));
                    }
                }
                case REVISE ->
                    ada.put(
                            turn,
                            revised(turn).toBuilder()
                                    .version(2)
                                    .links(ada.get(turn).links())
                                    .build());
                case LINK ->
                    ada.put(
                            turn,
                            ada.get(turn).toBuilder()
                                    .links(List.of(Link.of("follows", Chat.id(turn + 1), 1)))
                                    .build());
                case FEEDBACK ->
                    ada.put(
                            turn,
                            ada.get(turn).toBuilder()
                                    .feedback(List.of(Feedback.of(Feedback.Type.LIKE, "topic1", Instant.EPOCH)))
                                    .build());
                case FORGET -> doomed(step).forEach(ada::remove);
                case ERASE -> guest.clear();
                default -> {}
            }
        }
        return Map.of("ada", ada, "guest", guest);
    }

    static Step kind(int step) {
        return ROUND.get(step % ROUND.size());
    }

    static Path backup(Path store, int step) {
        return store.resolveSibling(store.getFileName() + ".backup" + step / ROUND.size());
    }

    static Larch.Builder otherEmbedder() {
        return Larch.builder().embedder(new ScriptedEmbedder("next", 32)).executor(never -> {});
    }

    private static List<Memory> batch(int step) {
        return IntStream.range(step * BATCH, (step + 1) * BATCH)
                .mapToObj(Workload::turn)
                .toList();
    }

    /** The last of a batch has several leaves, and a value that the maps have to split. */
    private static Memory turn(int turn) {
        Memory plain = Chat.turn(turn);
        return turn % BATCH < BATCH - 1
                ? plain
                : plain.toBuilder()
                        .text((plain.text() + " ").repeat(20))
                        .payload(new byte[9000])
                        .build();
    }

    private static Memory revised(int turn) {
        return turn(turn).toBuilder().text("Revised: " + turn(turn).text()).build();
    }

    /** The first turn of the round, which is never forgotten. */
    private static int edited(int step) {
        return (step - step % ROUND.size()) * BATCH;
    }

    /** Some of the round's first two batches. */
    private static List<Integer> doomed(int step) {
        int start = edited(step) + step % ROUND.size();
        return List.of(start, start + 2, start + 10);
    }
}
