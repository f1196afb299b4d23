package dev.larch;

import static dev.larch.Harness.day;
import static dev.larch.Harness.memory;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReplacementTest {
    @RegisterExtension
    final Harness harness = new Harness();

    @Test
    void aRetiredMemoryNamesWhatRetiredItByALinkOrByItsKey() {
        MemorySpace space = harness.space();
        space.remember(
                memory("acme", "I work at Acme.").key("employer").time(day(1)).build());
        space.remember(memory("globex", "I work at Globex.")
                .key("employer")
                .time(day(2))
                .build());
        space.remember(memory("retired", "I have stopped working.").time(day(3)).build());
        assertThat(space.note("acme").replacedBy().map(Memory::id)).contains("globex");
        assertThat(space.note("globex").replacedBy()).isEmpty();
        assertThat(space.note("globex").replaces()).map(Memory::id).containsExactly("acme");
        assertThat(space.note("acme").replaces()).isEmpty();

        space.settle("retired", "globex", false);

        assertThat(space.note("globex").replacedBy().map(Memory::id)).contains("retired");
        assertThat(space.note("retired").replaces()).map(Memory::id).containsExactly("globex");
    }
}
