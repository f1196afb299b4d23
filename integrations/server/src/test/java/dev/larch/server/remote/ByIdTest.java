package dev.larch.server.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.server.HookedEmbedder;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What another client does while an update's text is being embedded. */
class ByIdTest {
    private static final Memory HOME = Memory.builder()
            .id("home")
            .text("I live in Porto.")
            .metadata("door", 4711)
            .build();

    private final Larch larch =
            Larch.builder().embedder(new HookedEmbedder(this::atText)).inMemory();
    private final MemorySpace space = larch.space("ada");
    private final AtomicReference<Runnable> meanwhile = new AtomicReference<>();

    private void atText(String text) {
        if (text.contains("Lisbon")) {
            meanwhile.getAndSet(() -> {}).run();
        }
    }

    private Memory update(String more, Runnable other) {
        space.remember(HOME);
        meanwhile.set(other);
        String request = "{\"id\": \"home\", \"text\": \"I live in Lisbon.\"" + more + "}";
        return ById.update(space, Fields.of(Json.parse(request), "update", ById.UPDATE_FIELDS));
    }

    private void changeTheDoor() {
        space.remember(HOME.toBuilder().metadata("door", 1234).build());
    }

    @AfterEach
    void close() {
        larch.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsForgottenIsNotBroughtBack(boolean wholeSpace) {
        assertThatThrownBy(() -> update("", wholeSpace ? space::forgetAll : () -> space.forget("home")))
                .isInstanceOf(NoSuchElementException.class);
        assertThat(space.get("home")).isEmpty();
    }

    @Test
    void aChangeToAnotherFieldStays() {
        Memory updated = update("", this::changeTheDoor);

        assertThat(updated.text()).isEqualTo("I live in Lisbon.");
        assertThat(updated.metadata()).containsEntry("door", 1234L);
    }

    @Test
    void aCallerWhoNamedAVersionIsToldOfTheChange() {
        assertThatThrownBy(() -> update(", \"ifVersion\": 1", this::changeTheDoor))
                .hasMessageContaining("is at version 2; expected version 1");
    }

    @Test
    void aLinkThatIsRemovedStaysRemoved() {
        space.remember(HOME);
        space.link("home", "cites", space.remember("The lease.").id());
        String lease = space.get("home").orElseThrow().links().get(0).target();

        assertThat(update("", () -> space.unlink("home", "cites", lease)).links())
                .isEmpty();
    }
}
