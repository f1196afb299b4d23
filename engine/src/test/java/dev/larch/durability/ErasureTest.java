package dev.larch.durability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Feedback;
import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ErasureTest extends Fixture {
    /** In the id, speaker, session, key, tags, metadata, feedback and every version of the text. */
    private static final String SECRET = "zanzibar";

    private static final String ID = SECRET + "-id";

    private final float[] vector = unit(embedder.vector("the " + SECRET + " code"));

    @Test
    void aForgottenMemoryLeavesEverythingThatWasDerivedFromItAtOnce() {
        try (Larch larch = builder()
                .summarizer(request -> String.join(" ", request.parts()))
                .open(store)) {
            MemorySpace ada = withSecret(larch);
            assertThat(Seen.summaries(ada)).contains(SECRET);
            assertThat(everythingShown(ada)).contains(SECRET);
            ada.forget(ID);
            assertNoTrace(ada);
        }
        try (Larch larch = open()) {
            assertNoTrace(larch.space("ada"));
        }
    }

    @Test
    void compactingTakesItsTextAndVectorOutOfEveryFile() throws IOException {
        try (Larch larch = builder()
                .summarizer(request -> String.join(" ", request.parts()))
                .open(store)) {
            withSecret(larch);
        }
        assertThat(Seen.onDisk(store, SECRET)).isTrue();
        assertThat(Seen.onDisk(store, vectorBytes())).isTrue();
        try (Larch larch = builder().executor(never -> {}).open(store)) {
            larch.space("ada").forget(ID);
            larch.space("ada").compact();
            assertInNoFile();
        }
        assertInNoFile();
    }

    @Test
    void aStoreThatStaysOpenPurgesWithoutBeingAsked() throws IOException, InterruptedException {
        try (Larch larch = builder()
                        .executor(never -> {})
                        .purgeDelay(Duration.ofMillis(20))
                        .open(store);
                WatchService watch = store.getFileSystem().newWatchService()) {
            MemorySpace ada = withSecret(larch);
            Path notes = Files.createDirectories(store.resolve("unpurged"));
            WatchKey purged = notes.register(watch, StandardWatchEventKinds.ENTRY_DELETE);
            ada.forget(ID);
            assertThat(watch.take()).isSameAs(purged);
            assertInNoFile();
        }
    }

    @Test
    void aSummaryThatWasBeingWrittenWhileItsSourceWasForgottenIsThrownAway() throws IOException {
        Semaphore quoting = new Semaphore(0);
        Semaphore forgotten = new Semaphore(0);
        AtomicBoolean first = new AtomicBoolean(true);
        Larch.Builder builder = builder().executor(never -> {}).summarizer(request -> {
            String all = String.join(" ", request.parts());
            if (all.contains(SECRET) && first.getAndSet(false)) {
                quoting.release();
                forgotten.acquireUninterruptibly();
            }
            return all.contains(SECRET) ? "They spoke of " + SECRET + "." : "They spoke of topics.";
        });
        try (Larch larch = builder.open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 60));
            ada.remember(Chat.turn(30).toBuilder()
                    .id(ID)
                    .text("The code is " + SECRET + ".")
                    .build());
            CompletableFuture<Void> refresh = CompletableFuture.runAsync(ada::awaitSummaries);
            quoting.acquireUninterruptibly();
            ada.forget(ID);
            ada.compact();
            forgotten.release();
            refresh.join();
            assertNoTrace(ada);
        }
        assertInNoFile();
    }

    @Test
    void erasingASpaceLeavesTheOthersAsTheyWere() throws IOException {
        fill(30);
        Map<Path, String> before = Seen.bytes(store);
        try (Larch larch = builder().executor(never -> {}).open(store)) {
            larch.space("ben").remember(SECRET);
            larch.space("ben").forgetAll();
            assertThat(larch.spaces()).containsExactly("ada");
            assertThat(Seen.bytes(store)).isEqualTo(before);
        }
    }

    private MemorySpace withSecret(Larch larch) {
        MemorySpace ada = larch.space("ada");
        ada.rememberAll(Chat.turns(0, 60));
        Memory.Builder secret = Chat.turn(30).toBuilder()
                .id(ID)
                .speaker(SECRET + "-speaker")
                .session(SECRET + "-session")
                .key(SECRET + "-key")
                .tags(List.of(SECRET))
                .metadata(SECRET, SECRET)
                .links(List.of(Link.of("follows", Chat.id(1))));
        ada.remember(
                secret.text(("The old code was " + SECRET + ". ").repeat(80)).build());
        ada.remember(secret.text("The code is " + SECRET + ".").vector(vector).build());
        ada.link(Chat.id(2), "follows", ID);
        ada.feedback("what is the " + SECRET, ID, Feedback.Type.LIKE);
        ada.awaitSummaries();
        return ada;
    }

    private void assertNoTrace(MemorySpace ada) {
        assertThat(ada.get(ID)).isEmpty();
        assertThat(Seen.summaries(ada)).doesNotContain(SECRET);
        assertThat(everythingShown(ada)).doesNotContain(SECRET);
        assertThat(ada.recall(SECRET).postings())
                .as("postings read for its word")
                .isZero();
        assertThat(ada.check()).as("checks centroids and links").isEmpty();
        assertThat(ada.stats().leaves()).isEqualTo(60);
    }

    private String everythingShown(MemorySpace ada) {
        StringBuilder shown = new StringBuilder();
        for (Query.Mode mode : Query.Mode.values()) {
            Query query = Query.builder("the code")
                    .vector(vector)
                    .mode(mode)
                    .view(Query.View.MIXED)
                    .k(30)
                    .build();
            for (Hit hit : ada.recall(query).hits()) {
                shown.append(hit.id()).append(hit.text()).append(hit.repeats());
            }
        }
        ada.export().forEach(memory -> {
            shown.append(memory.text())
                    .append(memory.links())
                    .append(ada.note(memory.id()).keywords());
            ada.note(memory.id()).related().forEach(related -> shown.append(related.id()));
        });
        return shown.toString();
    }

    private void assertInNoFile() throws IOException {
        assertThat(Seen.bytes(store))
                .allSatisfy((file, bytes) -> assertThat(bytes.contains(SECRET) || bytes.contains(vectorBytes()))
                        .as(file.toString())
                        .isFalse());
        assertThat(Seen.onDisk(store, Chat.ownWord(1))).isTrue();
    }

    private String vectorBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(4 * vector.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(vector);
        return new String(bytes.array(), ISO_8859_1);
    }

    /** Eighths, which scaling to unit length leaves as they are, so that one pattern finds both stored forms. */
    private static float[] unit(float[] signs) {
        float[] unit = new float[signs.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = Math.copySign(0.125f, signs[i]);
        }
        return unit;
    }
}
