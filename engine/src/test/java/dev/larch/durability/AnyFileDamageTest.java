package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.LarchException.Reason;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Repair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Does each kind of harm to each file of a store with a random history, closed and killed. */
class AnyFileDamageTest extends Fixture {
    private static final String SPACE = "Ada Lovelace";
    private static final int HISTORIES = Integer.getInteger("larch.histories", 1);
    private static final long SEED = Long.getLong("larch.seed", 1);

    private enum Harm {
        CUT,
        ZERO,
        FLIP,
        DELETE,
        OLDER_COPY
    }

    private final List<Path> olderCopies = new ArrayList<>();
    private final Map<String, Memory> everStored = new HashMap<>();
    private Random random;
    private int copies;
    private int repairs;

    @Test
    void everyMemoryIsThereOrTheDamageIsNamedAndARepairBringsItBack() throws IOException {
        for (long seed = SEED; seed < SEED + HISTORIES; seed++) {
            random = new Random(seed);
            olderCopies.clear();
            everStored.clear();
            store = scratch.resolve("history" + seed);
            for (int sessions = 2 + random.nextInt(2); sessions > 0; sessions--) {
                try (Larch larch = quiet().open(store)) {
                    work(larch.space(SPACE));
                }
                olderCopies.add(copyOf(store));
            }
            List<String> held;
            Path killed;
            try (Larch larch = quiet().open(store)) {
                work(larch.space(SPACE));
                held = versions(larch.space(SPACE));
                killed = copyOf(store);
            }
            harmEachFile(store, held, true, "seed " + seed + ", closed");
            harmEachFile(killed, held, false, "seed " + seed + ", killed");
        }
        assertThat(repairs).isGreaterThanOrEqualTo(8 * HISTORIES);
    }

    /** Without background work, a copy of the open store is of one moment. */
    private Larch.Builder quiet() {
        return builder().executor(never -> {}).purgeDelay(Duration.ofHours(1));
    }

    private void work(MemorySpace space) throws IOException {
        remember(space, Chat.turn(everStored.size()));
        for (int steps = 6; steps > 0; steps--) {
            olderCopies.add(copyOf(store));
            List<Memory> all = space.export().toList();
            Memory any = all.get(random.nextInt(all.size()));
            Memory.Builder next = Chat.turn(everStored.size()).toBuilder();
            switch (random.nextInt(8)) {
                case 0 -> space.compact();
                case 1 -> space.forget(all.size() > 1 ? List.of(any.id()) : List.of());
                case 2 ->
                    space.remember(everStored.get(any.id()).toBuilder()
                            .text("Now " + random.nextInt())
                            .build());
                case 3 ->
                    remember(
                            space,
                            next.text(("Long " + random.nextInt() + " one. ").repeat(400))
                                    .build());
                case 4 ->
                    remember(
                            space,
                            next.payload(new byte[5000]).searchable(false).build());
                case 5 -> remember(space, next.vector(embedder.vector("own")).build());
                default -> remember(space, next.build());
            }
        }
    }

    private void remember(MemorySpace space, Memory memory) {
        everStored.put(memory.id(), memory);
        space.remember(memory);
    }

    private void harmEachFile(Path sound, List<String> held, boolean closed, String history) throws IOException {
        for (Path file :
                Seen.paths(sound).stream().filter(Files::isRegularFile).sorted().toList()) {
            for (Harm harm : Files.size(file) == 0 ? List.of(Harm.DELETE) : List.of(Harm.values())) {
                Path copy = copyOf(sound);
                Path name = sound.relativize(file);
                harm(copy.resolve(name), name, harm);
                // The erasures that an unclosed store's journal loses come back, and so do their memories.
                boolean exact = closed || !name.endsWith("journal");
                try {
                    verify(copy, held, exact, name.endsWith("tally"));
                } catch (RuntimeException | AssertionError e) {
                    throw new AssertionError(history + ", " + harm + " " + name, e);
                }
            }
        }
    }

    private void harm(Path file, Path name, Harm harm) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        if (harm == Harm.DELETE) {
            Files.delete(file);
            return;
        }
        int at = switch (random.nextInt(3)) {
            case 0 -> random.nextInt(Math.min(bytes.length, 80));
            case 1 -> bytes.length - 1 - random.nextInt(Math.min(bytes.length, 80));
            default -> random.nextInt(bytes.length);
        };
        switch (harm) {
            case CUT -> bytes = Arrays.copyOf(bytes, at);
            case ZERO ->
                Arrays.fill(
                        bytes, at, random.nextBoolean() ? bytes.length : Math.min(bytes.length, at + 512), (byte) 0);
            case FLIP -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            default -> {
                List<Path> older = olderCopies.stream()
                        .map(copy -> copy.resolve(name))
                        .filter(Files::exists)
                        .toList();
                bytes = older.isEmpty() ? bytes : Files.readAllBytes(older.get(random.nextInt(older.size())));
            }
        }
        Files.write(file, bytes);
    }

    private void verify(Path copy, List<String> held, boolean exact, boolean countIsHarmed) throws IOException {
        boolean named = isNamedAsDamaged(copy, held);
        try (Larch larch = quiet().open(copy)) {
            assertThat(larch.spaces()).containsExactly(SPACE);
            MemorySpace space = larch.space(SPACE);
            if (named) {
                assertFails(Reason.DAMAGED, () -> space.remember("More."), "journal", "repair");
            }
            Optional<Repair> repair = larch.repair(SPACE);
            assertThat(repair.isPresent()).isEqualTo(named);
            if (named) {
                repairs++;
                assertThat(repair.get().kept()).isEqualTo(space.stats().memories());
                assertThat(countIsHarmed || repair.get().lost().equals(OptionalInt.of(0)))
                        .isTrue();
            }
            assertThat(versions(space)).containsAll(held);
            assertThat(!exact || versions(space).equals(held))
                    .as("nothing came back")
                    .isTrue();
            assertThat(space.check()).isEmpty();
            assertThat(larch.faults()).isEmpty();
        }
    }

    /** Asserts that a reader gets all that the store held, or is told of the damage. */
    private boolean isNamedAsDamaged(Path copy, List<String> held) throws IOException {
        try (Larch larch = quiet().readOnly(true).open(copy)) {
            MemorySpace space = larch.space(SPACE);
            if (space.check().isEmpty()) {
                assertThat(versions(space)).isEqualTo(held);
                return false;
            }
            assertFails(Reason.DAMAGED, () -> versions(space), "journal", "repair");
            return true;
        } catch (LarchException flippedVersion) {
            assertThat(flippedVersion).hasMessageContaining("larch.store is damaged: delete it and run repair");
            Files.delete(copy.resolve("larch.store"));
            return false;
        }
    }

    private static List<String> versions(MemorySpace space) {
        return space.export()
                .flatMap(latest -> Stream.concat(latest.history().stream(), Stream.of(latest))
                        .map(version -> String.join(
                                " ",
                                latest.id(),
                                version.version() + " of " + latest.version(),
                                version.time().toString(),
                                version.payload().map(bytes -> bytes.length).toString(),
                                version.text())))
                .toList();
    }

    private Path copyOf(Path directory) throws IOException {
        Path copy = scratch.resolve("copy" + copies++);
        Seen.copy(directory, copy);
        return copy;
    }
}
