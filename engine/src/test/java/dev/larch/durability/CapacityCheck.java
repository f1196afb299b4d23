package dev.larch.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Stores that are large beside their process's limits. {@code .ci/durability} runs this, and limits the open files. */
@Timeout(value = 45, unit = TimeUnit.MINUTES)
class CapacityCheck extends Fixture {
    private static final int SPACES = Integer.getInteger("larch.spaces", 10_000);

    @Test
    void tenThousandSmallSpacesFitInAThousandFilesHalfAGigabyteAndTwoHundredKilobytesEach() throws Exception {
        System.out.print(
                Jvm.run(scratch, Jvm.offHeap("-Xmx512m", "-XX:TieredStopAtLevel=4"), ManySpaces.class, store, SPACES));
        long each = kilobytesOnDisk(store) * 1024 / SPACES;
        System.out.println("Each space takes " + each + " bytes of disk");
        assertThat(each).isLessThanOrEqualTo(200_000);
    }

    @Test
    void aStoreWithFourTimesMoreTextThanHeapIsWrittenOpenedAndRebuilt() throws Exception {
        for (String task : new String[] {"write", "open", "snapshot", "rebuild"}) {
            if (task.equals("rebuild")) {
                assertThat(Seen.file(store, "manifest").toFile().delete()).isTrue();
            }
            assertThat(Jvm.run(scratch, Jvm.offHeap("-Xmx80m", "-XX:TieredStopAtLevel=4"), MuchText.class, store, task))
                    .contains("recalled from chronicle");
        }
    }

    private static long kilobytesOnDisk(Path directory) throws IOException {
        Process du = new ProcessBuilder("du", "-sk", directory.toString()).start();
        return Long.parseLong(new String(du.getInputStream().readAllBytes(), UTF_8).split("\\s", 2)[0]);
    }

    static final class ManySpaces {
        private ManySpaces() {}

        public static void main(String[] arguments) {
            int spaces = Integer.parseInt(arguments[1]);
            UnixOperatingSystemMXBean system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            assertThat(system.getMaxFileDescriptorCount())
                    .as("run this after ulimit -n 1024")
                    .isLessThanOrEqualTo(1024);
            Larch.Builder builder =
                    Larch.builder().embedder(new ScriptedEmbedder("words", 384)).requireOffHeap(true);
            try (Larch larch = builder.open(Path.of(arguments[0]))) {
                for (int i = 0; i < spaces; i++) {
                    larch.space("user " + i).rememberAll(Chat.turns(10 * i, 10 * i + 10));
                    larch.space("user " + i).awaitSummaries();
                }
                System.gc();
                long heap =
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
                System.out.printf(
                        "%d spaces: %d open files, %d MB of heap%n",
                        spaces, system.getOpenFileDescriptorCount(), heap >> 20);
            }
            try (Larch larch = builder.open(Path.of(arguments[0]))) {
                assertThat(larch.spaces()).hasSize(spaces);
                for (int i = 0; i < spaces; i++) {
                    assertThat(larch.space("user " + i)
                                    .recall(Chat.turn(10 * i).text())
                                    .context())
                            .contains(Chat.ownWord(10 * i));
                }
            }
        }
    }

    /** Documents of 1 MiB with their own vectors, in a vocabulary of 5,000 long words that follows Zipf's law. */
    static final class MuchText {
        private static final int DOCUMENTS = 324;

        private MuchText() {}

        public static void main(String[] arguments) {
            ScriptedEmbedder embedder = new ScriptedEmbedder("words", 384);
            Larch.Builder builder = Larch.builder().embedder(embedder).requireOffHeap(true);
            try (Larch larch = builder.readOnly(arguments[1].equals("snapshot")).open(Path.of(arguments[0]))) {
                MemorySpace space = larch.space("library");
                if (arguments[1].equals("write")) {
                    long characters = 0;
                    for (int i = 0; i < DOCUMENTS; i++) {
                        Memory.Builder memory = Memory.builder().id(Chat.id(i)).text(document(i));
                        characters += space.remember(memory.vector(embedder.vector(Chat.ownWord(i)))
                                        .build())
                                .text()
                                .length();
                    }
                    assertThat(characters).isGreaterThan(4 * (80L << 20));
                }
                for (int i : new int[] {0, DOCUMENTS / 2, DOCUMENTS - 1}) {
                    assertThat(space.recall(Chat.ownWord(i))
                                    .hits()
                                    .get(0)
                                    .memory()
                                    .orElseThrow()
                                    .text())
                            .isEqualTo(document(i));
                }
                System.out.println("recalled from " + space.stats().storage());
            }
        }

        private static String document(int number) {
            SplittableRandom random = new SplittableRandom(number);
            StringBuilder text = new StringBuilder(Chat.ownWord(number));
            while (text.length() < 1 << 20) {
                text.append(random.nextInt(15) == 0 ? ". w" : " w")
                        .append(Integer.toString((int) Math.pow(5_000, random.nextDouble()), 36))
                        .append("longwordend");
            }
            return text.toString();
        }
    }
}
