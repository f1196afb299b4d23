package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.larch.Larch;
import dev.larch.LarchException.Reason;
import dev.larch.MemorySpace;
import dev.larch.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each fault gives a clear error, leaves the store whole, and stops mattering once its cause is gone. */
class FaultTest extends Fixture {
    private final Semaphore hang = new Semaphore(0);

    @AfterEach
    void letHungModelsGo() {
        hang.release(1000);
    }

    @Test
    void anEmbedderThatThrowsFailsTheWholeBatchAndNothingElse() {
        fill(5);
        try (Larch larch = open()) {
            embedder.beforeEachCall = () -> {
                throw new IllegalStateException("out of credit");
            };
            assertFails(Reason.MODEL, () -> larch.space("ada").rememberAll(Chat.turns(5, 9)), "embedder");
            assertThat(larch.metrics()).containsEntry("embed.failures", 1L).containsEntry("remember.failures", 1L);
            embedder.beforeEachCall = () -> {};
            assertWholeAndWritable(larch, 5);
        }
    }

    @Test
    void anEmbedderThatHangsTimesOut() {
        fill(5);
        embedder.beforeEachCall = hang::acquireUninterruptibly;
        try (Larch larch = builder().modelTimeout(Duration.ofMillis(50)).open(store)) {
            assertFails(Reason.MODEL, () -> larch.space("ada").remember(Chat.turn(5)), "did not answer");
        }
        embedder.beforeEachCall = () -> {};
        try (Larch larch = open()) {
            assertWholeAndWritable(larch, 5);
        }
    }

    @Test
    void aCallThatHangsInTheEmbedderHoldsUpNoOtherAndEndsWithTheStore() {
        Semaphore stuck = new Semaphore(0);
        Larch larch = open();
        embedder.beforeEachCall = () -> {
            embedder.beforeEachCall = () -> {};
            stuck.release();
            hang.acquireUninterruptibly();
        };
        Threads.together(2, thread -> {
            if (thread == 0) {
                assertFails(Reason.UNAVAILABLE, () -> larch.space("ada").remember(Chat.turn(5)), "closed");
            } else {
                stuck.acquireUninterruptibly();
                try (larch) {
                    assertWholeAndWritable(larch, 0);
                }
            }
        });
    }

    @Test
    void writesRecallsAndCloseReturnWhileTheSummarizerHangs() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        Larch.Builder builder = builder().modelTimeout(Duration.ofDays(1)).summarizer(request -> {
            stuck.countDown();
            hang.acquireUninterruptibly();
            return "Too late.";
        });
        try (Larch larch = builder.open(store)) {
            larch.space("ada").rememberAll(Chat.turns(0, 60));
            stuck.await();
            assertWholeAndWritable(larch, 60);
            larch.space("ada").forget(Chat.id(0));
        }
        try (Larch larch = open()) {
            assertThat(Seen.ids(larch.space("ada"))).hasSize(60);
        }
    }

    @Test
    void aSummarizerThatThrowsIsLoggedWithoutTextAndStoodInForUntilItWorks() throws InterruptedException {
        AtomicBoolean broken = new AtomicBoolean(true);
        Larch.Builder builder = builder().summarizer(request -> {
            if (broken.get()) {
                throw new IllegalArgumentException("I cannot do " + request.parts());
            }
            return "It works again.";
        });
        BlockingQueue<String> log = new LinkedBlockingQueue<>();
        Logger logger = Logger.getLogger("dev.larch");
        logger.setFilter(record -> !log.add(new SimpleFormatter().format(record)));
        try (Larch larch = builder.open(store)) {
            MemorySpace ada = larch.space("ada");
            ada.rememberAll(Chat.turns(0, 60));
            assertThat(log.take()).contains("IllegalArgumentException").doesNotContain("About topic");
            assertFails(Reason.MODEL, ada::awaitSummaries, "summarizer");
            assertThat(ada.tree(Tree.TIME).root().summary()).contains("About topic");
            broken.set(false);
            ada.awaitSummaries();
            assertThat(Seen.summaries(ada)).contains("It works again.");
        } finally {
            logger.setFilter(null);
        }
    }

    @Test
    void anInterruptedThreadWritesNothingAndKeepsItsFlag() {
        fill(5);
        try (Larch larch = open()) {
            MemorySpace ada = larch.space("ada");
            Thread.currentThread().interrupt();
            assertThat(Seen.ids(ada)).hasSize(5);
            assertFails(Reason.INTERRUPTED, () -> ada.remember(Chat.turn(5)), "interrupted");
            assertFails(Reason.INTERRUPTED, () -> ada.forget(Chat.id(0)), "interrupted");
            assertThat(Thread.interrupted()).isTrue();
            assertWholeAndWritable(larch, 5);
        }
    }

    /** Root may write anywhere, so {@code .ci/durability} runs this without that power. */
    @Test
    void aReadOnlyDirectoryCanBeReadAndIsWrittenToOnceItMayBe() throws IOException {
        fill(5);
        List<Path> paths = Seen.paths(store);
        try {
            paths.forEach(path -> path.toFile().setWritable(false));
            assumeFalse(Files.isWritable(store) && !Boolean.getBoolean("larch.unprivileged"));
            try (Larch larch = open()) {
                assertThat(larch.space("ada").recall(Chat.turn(3).text()).hits())
                        .isNotEmpty();
                assertFails(Reason.READ_ONLY, () -> larch.space("ada").remember(Chat.turn(5)), "permissions");
                assertFails(Reason.READ_ONLY, () -> larch.space("ben").remember(Chat.turn(5)), "permissions");
                paths.forEach(path -> path.toFile().setWritable(true));
                assertWholeAndWritable(larch, 5);
            }
        } finally {
            paths.forEach(path -> path.toFile().setWritable(true));
        }
    }

    private static void assertWholeAndWritable(Larch larch, int memories) {
        MemorySpace ada = larch.space("ada");
        assertThat(Seen.ids(ada)).hasSize(memories);
        ada.remember(Chat.turn(100));
        assertThat(ada.recall(Chat.turn(100).text()).hits().get(0).id()).isEqualTo(Chat.id(100));
        assertThat(ada.check()).isEmpty();
    }
}
