package dev.larch.server.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.testing.WordEmbedder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ByIdTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateUnderWayDoesNotBringBackWhatIsForgotten(boolean wholeSpace) throws InterruptedException {
        Held embedder = new Held(new Semaphore(0), new Semaphore(0));
        try (Larch larch = Larch.builder().embedder(embedder).inMemory()) {
            MemorySpace space = larch.space("ada");
            space.remember(Memory.builder()
                    .id("home")
                    .text("I live in Porto.")
                    .metadata("door", 4711)
                    .build());
            Fields fields = Fields.of(
                    Json.parse("{\"id\": \"home\", \"text\": \"I live in Lisbon.\"}"), "update", ById.UPDATE_FIELDS);
            CompletableFuture<Memory> update = CompletableFuture.supplyAsync(() -> ById.update(space, fields));
            embedder.reached().acquire();

            Thread forget =
                    new Thread(wholeSpace ? () -> ById.forgetAll(space) : () -> ById.forget(space, List.of("home")));
            forget.start();
            while (forget.isAlive() && forget.getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
            embedder.released().release();
            update.join();
            forget.join();

            assertThat(space.get("home")).isEmpty();
        }
    }

    /** Stops at the update's text until it is released. */
    private record Held(Semaphore reached, Semaphore released) implements Embedder {
        private static final Embedder WORDS = new WordEmbedder();

        @Override
        public String id() {
            return WORDS.id();
        }

        @Override
        public int dimensions() {
            return WORDS.dimensions();
        }

        @Override
        public List<float[]> embed(List<String> texts) {
            if (texts.contains("I live in Lisbon.")) {
                reached.release();
                released.acquireUninterruptibly();
            }
            return WORDS.embed(texts);
        }
    }
}
