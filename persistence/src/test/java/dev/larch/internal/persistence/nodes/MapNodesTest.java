package dev.larch.internal.persistence.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.internal.persistence.Damage;
import dev.larch.internal.persistence.StoreFiles;
import dev.larch.internal.persistence.Warnings;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalPosition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapNodesTest {
    private static final JournalPosition PLACE = new JournalPosition(7, 42);
    private static final int[] SIZES = {0, 1, 127, 128, 1600, 4079, 4080, 4081, 8148, 8149, 70_000};
    private static final int KEYS = 3000;

    @TempDir
    Path directory;

    private final Random random = new Random(1);
    private final Map<Long, byte[]> model = new HashMap<>();

    @Test
    void mapsGrowByThemselvesAndAWriterAndASnapshotReadBackWhatWasSaved() throws IOException {
        Nodes nodes = new MapDirectory(directory, true, false).create();
        for (int steps : new int[] {5, 100, 3000}) {
            change(nodes, steps);
            nodes.save(PLACE, index -> {}, false);
            try (Nodes snapshot = snapshot().restore().orElseThrow().nodes()) {
                assertHoldsModel(snapshot);
            }
            NodeCache.Saved saved =
                    new MapDirectory(directory, true, false).restore().orElseThrow();
            assertThat(saved.position()).isEqualTo(PLACE);
            nodes = saved.nodes();
            assertHoldsModel(nodes);
        }
        nodes.close();
        assertThat(maps()).hasSizeGreaterThan(2);
    }

    @Test
    void aSnapshotFindsEveryKeyOfAMapThatIsFullOfTinyValues() throws IOException {
        Nodes nodes = new MapDirectory(directory, true, false).create();
        for (long key = 0; key < 60_000; key++) {
            nodes.put(key << 20, new byte[] {(byte) key});
        }
        nodes.save(PLACE, index -> {}, false);
        try (Nodes snapshot = snapshot().restore().orElseThrow().nodes()) {
            int right = 0;
            for (long key = 0; key < 60_000; key++) {
                boolean found = Arrays.equals(snapshot.get(key << 20), new byte[] {(byte) key});
                right += found && snapshot.get((key << 20) + 1) == null ? 1 : 0;
            }
            assertThat(right).isEqualTo(60_000);
        }
    }

    @Test
    void aSnapshotsChangesReachNoFile() throws IOException {
        save();
        Map<Path, String> before = StoreFiles.contents(directory);
        try (Nodes snapshot = snapshot().restore().orElseThrow().nodes()) {
            change(snapshot, 300);
            assertHoldsModel(snapshot);
            assertThat(StoreFiles.contents(directory)).containsAllEntriesOf(before);
        }
    }

    @Test
    void overwritingReusesRoom() throws IOException {
        Nodes nodes = new MapDirectory(directory, true, false).create();
        for (int i = 0; i < 2000; i++) {
            nodes.put(i % 3, new byte[10_000]);
        }
        nodes.save(PLACE, index -> {}, false);
        assertThat(Files.size(maps().get(0))).isLessThan(100_000);
    }

    @Test
    void theFirstChangeWithdrawsTheSavedMaps() throws IOException {
        save();
        try (Nodes nodes =
                new MapDirectory(directory, true, false).restore().orElseThrow().nodes()) {
            assertThat(Manifest.read(directory)).isPresent();
            nodes.put(1, new byte[1]);
            assertThat(Manifest.read(directory)).isEmpty();
        }
        assertThat(maps()).isEmpty();
    }

    @Test
    void aDamagedMapOrManifestIsNeverOpened() throws IOException {
        save();
        try (Warnings warnings = new Warnings()) {
            for (Path file : List.of(maps().get(0), directory.resolve(Manifest.FILE))) {
                byte[] sound = Files.readAllBytes(file);
                for (int trial = 0; trial < 100; trial++) {
                    byte[] damaged = Damage.any(sound, random);
                    Files.write(file, damaged);
                    if (!Arrays.equals(damaged, sound)) {
                        assertThat(new MapDirectory(directory, true, false).restore())
                                .isEmpty();
                        assertThat(snapshot().restore()).isEmpty();
                    }
                }
                Files.write(file, sound);
            }
            assertThat(warnings.lines()).isNotEmpty().allMatch(line -> line.endsWith("does not match its checksum"));
        }
    }

    @Test
    void nodesGoOnInMemoryWhenNoMapCanBeMade() throws IOException {
        Path gone = Files.createDirectory(directory.resolve("gone"));
        try (Warnings warnings = new Warnings();
                Nodes nodes = new MapDirectory(gone, true, false).create()) {
            Files.delete(gone);
            change(nodes, 200);
            assertHoldsModel(nodes);
            assertThat(nodes.worthSaving()).isFalse();
            assertThat(warnings.lines()).singleElement().asString().contains("its maps cannot grow");
        }
    }

    @Test
    void scratchNodesTakeNoMoreHeapThanTheyMayAndGiveItBack() {
        AtomicLong allowance = new AtomicLong(100_000);
        try (Nodes nodes = new ScratchNodes(allowance)) {
            change(nodes, 2000);
            assertHoldsModel(nodes);
            assertThat(allowance.get()).isBetween(0L, 10_000L);
        }
        assertThat(allowance).hasValue(100_000);
    }

    /** The chain leans on this: Chronicle looks for room before it changes anything. */
    @Test
    void anInsertThatFindsNoGapLargeEnoughChangesNothing() {
        try (FixedMap map = FixedMap.anonymous(64 << 10)) {
            for (long key = 0; map.insert(key, new byte[2600]); key += 2) {
                map.insert(key + 1, new byte[] {(byte) key});
            }
            for (long key = 0; key < 36; key += 2) {
                map.remove(key);
            }
            long key = 100;
            while (map.insert(key, new byte[FixedMap.MAX_VALUE])) {
                key++;
            }
            assertThat(map.used()).as("refused by Chronicle, not by the count").isLessThan(map.capacity() / 2);
            assertThat(map.get(key)).isNull();
            for (long small = 0; small < 36; small += 2) {
                assertThat(map.get(small + 1)).containsExactly((int) small);
            }
            assertThat(map.insert(key, new byte[2600])).isTrue();
        }
    }

    @Test
    void fillingTheHolesOfAMapChangesNoByte() throws IOException {
        save();
        PrivateFiles.fillHoles(maps().get(0));
        try (Nodes nodes =
                new MapDirectory(directory, true, false).restore().orElseThrow().nodes()) {
            assertHoldsModel(nodes);
        }
    }

    private void save() {
        Nodes nodes = new MapDirectory(directory, true, false).create();
        change(nodes, 10);
        nodes.save(PLACE, index -> {}, false);
    }

    private SnapshotCache snapshot() throws IOException {
        PrivateFiles.createFile(directory.resolve("lock"));
        return new SnapshotCache(directory, true, directory.resolve("lock"), 1);
    }

    private void change(Nodes nodes, int steps) {
        for (int i = 0; i < steps; i++) {
            long key = random.nextInt(KEYS);
            if (i % 5 == 4) {
                nodes.remove(key);
                model.remove(key);
            } else {
                byte[] value = new byte[SIZES[random.nextInt(SIZES.length)]];
                random.nextBytes(value);
                nodes.put(key, value);
                model.put(key, value);
            }
        }
    }

    private void assertHoldsModel(Nodes nodes) {
        for (long key = 0; key < KEYS; key++) {
            assertThat(Arrays.equals(nodes.get(key), model.get(key)))
                    .as("key %d", key)
                    .isTrue();
        }
    }

    private List<Path> maps() throws IOException {
        return PrivateFiles.list(directory).stream()
                .filter(file -> file.toString().endsWith(".map"))
                .toList();
    }
}
