package dev.larch;

import static dev.larch.Harness.memory;
import static dev.larch.Harness.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CalendarTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

    @RegisterExtension
    final Harness harness = new Harness();

    private static void fill(MemorySpace space) {
        for (String time : List.of("2024-05-31T09:00:00Z", "2024-05-31T20:00:00Z", "2024-06-12T09:00:00Z")) {
            space.remember(memory(time, "We rowed the boat along the river. ".repeat(12) + time)
                    .speaker("Ada")
                    .session(time)
                    .time(Instant.parse(time))
                    .build());
        }
    }

    private static List<String> months(MemorySpace space) {
        return nodes(space).stream()
                .filter(node -> node.label().matches("(May|June) 2024.*"))
                .map(node -> node.label().replaceFirst(":.*", "") + " has "
                        + space.tree(Tree.TIME).memoryCount(node.id()))
                .toList();
    }

    @Test
    void periodsFollowTheSpacesZoneWheneverItIsSet() {
        MemorySpace space = harness.space();
        fill(space);
        assertThat(months(space)).containsExactly("May 2024 has 2", "June 2024 has 1");

        space.profile().zone(TOKYO);
        assertThat(months(space)).containsExactly("May 2024 has 1", "June 2024 has 2");

        space.profile().zone(null);
        assertThat(months(space)).containsExactly("May 2024 has 2", "June 2024 has 1");
    }

    @Test
    void aModelReadsDatesInTheSpacesZone() {
        List<String> parts = new ArrayList<>();
        MemorySpace space = harness.space(harness.builder().summarizer(request -> {
            parts.addAll(request.parts());
            return "Rowing.";
        }));
        space.profile().zone(TOKYO);
        fill(space);

        space.awaitSummaries();

        assertThat(parts).anyMatch(part -> part.startsWith("[2024-06-01]") && part.endsWith("T20:00:00Z"));
    }

    @Test
    void aZonesPeriodsKeepTheirNodesAndSummariesThroughCompactionAndRestart(@TempDir Path store) {
        List<Node> before;
        try (Larch larch = harness.builder()
                .summarizer(request -> "Rowing, " + request.memories() + " times. " + "More. ".repeat(60))
                .open(store)) {
            MemorySpace space = larch.space("ada");
            space.profile().zone(TOKYO);
            fill(space);
            space.awaitSummaries();
            before = nodes(space);
            space.compact();
            assertThat(nodes(space)).isEqualTo(before);
        }

        try (Larch larch = harness.builder().open(store)) {
            assertThat(months(larch.space("ada"))).containsExactly("May 2024 has 1", "June 2024 has 2");
            assertThat(nodes(larch.space("ada"))).isEqualTo(before);
        }
        assertThat(before)
                .anyMatch(node ->
                        node.label().startsWith("June 2024") && node.summary().startsWith("Rowing, 2"));
    }
}
