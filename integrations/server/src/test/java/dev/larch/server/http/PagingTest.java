package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PagingTest {
    private static final List<String> IDS =
            IntStream.range(0, 23).mapToObj(i -> "m" + i).toList();

    @RegisterExtension
    final TestServer server = new TestServer();

    private MemorySpace space;

    @BeforeEach
    void rememberInTiesOfSeven() {
        space = server.larch().space("default");
        space.rememberAll(IntStream.range(0, IDS.size())
                .mapToObj(i -> Memory.builder()
                        .id(IDS.get(i))
                        .text("Note " + i)
                        .time(Instant.ofEpochSecond(i / 7))
                        .build())
                .toList());
    }

    private List<String> readAll(String route, Consumer<String> afterEachPage) {
        List<String> ids = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = server.client().get(route + cursor).ok();
            page.path("memories").forEach(memory -> ids.add(memory.path("id").asText()));
            afterEachPage.accept(ids.get(ids.size() - 1));
            cursor = page.has("next") ? "&cursor=" + page.get("next").asText() : "";
        } while (!cursor.isEmpty());
        return ids;
    }

    @Test
    void pagesHoldEachMemoryOnceThoughTimesTie() {
        String root = server.client().get("tree/root?tree=time").ok().path("id").asText();

        assertThat(readAll("list?limit=5", last -> {})).isEqualTo(IDS);
        assertThat(readAll("tree/sources?limit=5&id=" + Client.encode(root), last -> {}))
                .isEqualTo(IDS);
    }

    @Test
    void pagesGoOnThroughTimesThatDifferByNanoseconds() {
        space.rememberAll(space.export()
                .map(memory -> memory.toBuilder()
                        .time(Instant.EPOCH.plusNanos(IDS.indexOf(memory.id())))
                        .build())
                .toList());
        Set<String> pageEnds = new HashSet<>();

        assertThat(readAll(
                        "list?limit=5",
                        last -> assertThat(pageEnds.add(last)).as("a new page").isTrue()))
                .isEqualTo(IDS);
    }

    @Test
    void forgettingBetweenPagesSkipsNothing() {
        assertThat(readAll("list?limit=5", space::forget)).isEqualTo(IDS);
    }

    @Test
    void updatingAPagesLastMemorySkipsNothing() {
        String update = "{'id': 'm4', 'text': 'Changed.', 'time': '1970-01-01T00:00:00Z'}";

        assertThat(readAll(
                        "list?limit=5",
                        last -> server.client().post("update", update).ok()))
                .containsSubsequence(IDS)
                .hasSize(IDS.size() + 1);
    }

    @Test
    void aPageOfLargeMemoriesEndsEarly() {
        Memory large =
                Memory.builder().payload(new byte[3_100_000]).searchable(false).build();
        server.larch().space("large").rememberAll(List.of(large, large, large));

        JsonNode page = server.client().in("large").get("list").ok();

        assertThat(page.path("memories").size()).isEqualTo(2);
        assertThat(page.has("next")).isTrue();
    }

    @Test
    void aWrongLimitOrCursorIsRefused() {
        String listCursor =
                server.client().get("list?limit=1").ok().path("next").asText();

        assertThat(server.client().get("list?limit=1001").detail(400)).contains("1 to 1000");
        assertThat(server.client().get("list?cursor=!").detail(400)).contains("cursor");
        assertThat(server.client().get("spaces?cursor=" + listCursor).detail(400))
                .contains("cursor");
    }
}
