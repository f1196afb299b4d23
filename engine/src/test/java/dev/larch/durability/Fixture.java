package dev.larch.durability;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Larch;
import dev.larch.LarchException;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A place for a store, and an embedder. The time-out turns a hang into a failure. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class Fixture {
    @TempDir
    Path scratch;

    Path store;
    final ScriptedEmbedder embedder = new ScriptedEmbedder();

    @BeforeEach
    void nameTheStore() {
        store = scratch.resolve("store");
    }

    Larch.Builder builder() {
        return Larch.builder().embedder(embedder).requireOffHeap(true);
    }

    Larch open() {
        return builder().open(store);
    }

    /** Leaves a closed store whose space "ada" has so many turns. */
    void fill(int turns) {
        try (Larch larch = open()) {
            larch.space("ada").rememberAll(Chat.turns(0, turns));
        }
    }

    static void assertFails(LarchException.Reason reason, ThrowingCallable call, String... message) {
        assertThatThrownBy(call)
                .isInstanceOf(LarchException.class)
                .hasFieldOrPropertyWithValue("reason", reason)
                .hasMessageContainingAll(message);
    }
}
