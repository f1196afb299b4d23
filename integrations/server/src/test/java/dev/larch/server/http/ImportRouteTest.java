package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ImportRouteTest {
    private static final String TABLE =
            "who,utterance_x,time\nAda,I keep bees.,2024-03-08 10:00\nBo,I row.,2024-03-08 10:01\n";

    @RegisterExtension
    final TestServer server = new TestServer();

    private Client.Answer send(String name, String content, String options) {
        return send(name, content.getBytes(UTF_8), options);
    }

    private Client.Answer send(String name, byte[] content, String options) {
        String encoded = Base64.getEncoder().encodeToString(content);
        return server.client().post("import", "{'name': '%s', 'content': '%s'%s}".formatted(name, encoded, options));
    }

    private long stored() {
        return server.larch().space("default").export().count();
    }

    @Test
    void aDryRunShowsWhatAnImportStoresAndARepeatAddsNothing() {
        String options = ", 'columns': ['text=utterance_x', 'speaker=who'], 'zone': 'Asia/Tokyo'";

        JsonNode preview = send("chat.csv", TABLE, options + ", 'dryRun': true").ok();
        assertThat(preview.path("read").asInt()).isEqualTo(2);
        assertThat(preview.path("stored").asInt()).isEqualTo(2);
        assertThat(preview.at("/memories/0/speaker").asText()).isEqualTo("Ada");
        assertThat(preview.at("/memories/0/time").asText()).isEqualTo("2024-03-08T01:00:00Z");
        assertThat(stored()).isZero();

        assertThat(send("chat.csv", TABLE, options).ok().path("stored").asInt()).isEqualTo(2);
        assertThat(send("chat.csv", TABLE, options).ok().path("stored").asInt()).isZero();
        assertThat(stored()).isEqualTo(2);
    }

    @Test
    void aMalformedFileOrOptionIsNamedAndStoresNothing() {
        String broken = "{\"text\": \"One.\"}\n{\"text\": 2, \n{\"text\": \"Three.\"}\n";

        assertThat(send("notes.jsonl", broken, "").detail(400)).contains("notes.jsonl, line 2");
        assertThat(send("chat.csv", TABLE, ", 'columns': ['text']").detail(400)).contains("FIELD=NAME");
        assertThat(send("chat.csv", TABLE, ", 'encoding': 'elvish'").detail(400))
                .contains("elvish");
        assertThat(server.client()
                        .post("import", "{'name': 'a.txt', 'content': 'I keep bees.'}")
                        .detail(400))
                .contains("Base64");
        assertThat(stored()).isZero();
    }

    @Test
    void anArchiveThatUnpacksPastTheLimitIsRefused() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry("notes.txt"));
            for (int mebibytes = 0; mebibytes <= 128; mebibytes++) {
                zip.write(new byte[1 << 20]);
            }
        }

        assertThat(send("notes.zip", packed.toByteArray(), "").detail(400)).contains("unpacks to more than");
    }

    @Test
    void theNameIsNoPathOnTheServer() {
        JsonNode preview = send("pom.xml", "I keep bees.", ", 'dryRun': true").ok();

        assertThat(preview.path("memories").findValuesAsText("text")).containsExactly("I keep bees.");
    }
}
