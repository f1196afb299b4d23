package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.cli.CliTest;
import dev.larch.cli.WordEmbedder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpkeepTest extends CliTest {
    private List<Path> filesWith(String text) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(home.resolve(".larch"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    @Test
    void whatIsForgottenIsInNoFile() throws IOException {
        cli.ok("add", "The password is xylophone", "--id", "secret");
        cli.ok("add", "I keep bees");
        cli.ok("add", "I play the zither", "--space", "other");
        assertThat(cli.refused("forget", "secret", "typo")).contains("typo");
        assertThat(filesWith("xylophone")).isNotEmpty();

        assertThat(cli.ok("forget", "--all", "--space", "othre").err()).contains("Nothing was erased");
        cli.ok("forget", "secret");
        cli.ok("forget", "--all", "--space", "other");

        assertThat(filesWith("xylophon")).isEmpty();
        assertThat(filesWith("zither")).isEmpty();
        assertThat(cli.ok("export").each("text")).containsExactly("I keep bees");
    }

    @Test
    void readersWorkBesideAWriterAndASecondWriterFails() {
        try (Larch larch = Larch.builder().embedder(new WordEmbedder()).open(home.resolve(".larch"))) {
            String id = larch.space("default").remember("I keep bees").id();

            assertThat(cli.recall("bees")).containsExactly(id);
            cli.ok("backup", home.resolve("copy").toString());
            assertThat(cli.run("add", "more").status()).isEqualTo(1);
        }
        JsonNode stats = cli.ok(
                        "stats", "--json", "--store", home.resolve("copy").toString())
                .json();
        assertThat(stats.get("memories").asInt()).isEqualTo(1);
        assertThat(stats.get("storage").asText()).isEqualTo("chronicle");
        assertThat(stats.at("/topicTree/maxChildren").asInt()).isEqualTo(1);
    }

    @Test
    void damageInAnySpaceFailsTheCheckUntilItIsRepaired() throws IOException {
        Stream.of("first", "damaged", "last").forEach(text -> cli.ok("add", text, "--space", "other"));
        cli.ok("check");
        for (Path file : filesWith("damaged")) {
            String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
            Files.writeString(file, bytes.replace("damaged", "dXmaged"), StandardCharsets.ISO_8859_1);
        }

        assertThat(cli.run("check").status()).isEqualTo(1);
        assertThat(cli.ok("repair").out()).contains("The original is at");
        cli.ok("compact");
        cli.ok("check");
        assertThat(cli.ok("export", "--space", "other").each("text")).containsExactly("first", "last");
    }
}
