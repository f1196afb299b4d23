package dev.larch.bench.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.larch.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One person's chats, with questions and labels, either of which may be empty. */
record Life(List<Memory> memories, List<JsonNode> questions, List<JsonNode> labels) {
    static final String MEMORIES = "memories.jsonl";

    private static final ObjectMapper JSON = new ObjectMapper();

    static Life read(Path folder) throws IOException {
        return new Life(
                rows(folder.resolve(MEMORIES)).stream().map(Life::memory).toList(),
                rows(folder.resolve("questions.jsonl")),
                rows(folder.resolve("labels.jsonl")));
    }

    /** When the questions are asked. */
    Instant now() {
        return !questions.isEmpty() && questions.get(0).has("time")
                ? Instant.parse(questions.get(0).path("time").asText())
                : memories.get(memories.size() - 1).time();
    }

    private static Memory memory(JsonNode row) {
        return Memory.builder()
                .id(row.path("id").asText())
                .text(row.path("text").asText())
                .speaker(row.path("speaker").asText())
                .session(row.path("session").asText())
                .time(Instant.parse(row.path("time").asText()))
                .build();
    }

    private static List<JsonNode> rows(Path file) throws IOException {
        List<JsonNode> rows = new ArrayList<>();
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            rows.add(JSON.readTree(line));
        }
        return rows;
    }
}
