package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.cli.Cli;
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
        assertThat(cli.ok("repair").out()).contains("kept 3 memories and lost 0", "The original is at");
        cli.ok("compact");
        cli.ok("check");
        assertThat(cli.ok("export", "--space", "other").each("text")).containsExactly("first", "dXmaged", "last");
    }

    @Test
    void aDamagedSpaceIsNamedAndTheOthersAreListedCopiedAndCompacted() throws IOException {
        cli.ok("add", "I keep bees", "--space", "Ada L.");
        cli.ok("add", "I play the zither", "--space", "ben");
        Files.delete(filesWith("keep bees").get(0).resolveSibling("journal"));
        String copy = home.resolve("copy").toString();

        for (List<String> command : List.of(List.of("spaces"), List.of("backup", copy), List.of("compact"))) {
            Cli.Result result = cli.run(command.toArray(String[]::new));
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("Ada L.: The journal", "is missing");
        }
        assertThat(cli.run("spaces").lines()).containsExactly("Ada L.", "ben");
        assertThat(cli.run("check").lines()).singleElement().asString().startsWith("Ada L.: ");
        assertThat(cli.ok("spaces", "--store", copy).lines()).containsExactly("ben");
        assertThat(cli.ok("repair").out()).contains("\"Ada L.\": kept 1 memory and lost 0");
        cli.ok("check");
    }

    @Test
    void aRepairWritesTheStoresOwnFileAgain() throws IOException {
        cli.ok("add", "I keep bees");
        Files.delete(home.resolve(".larch/larch.store"));

        assertThat(cli.ok("export").each("text")).containsExactly("I keep bees");
        assertThat(cli.run("check").out()).contains("larch.store is missing");
        assertThat(cli.ok("repair").out()).contains("Wrote larch.store again");
        cli.ok("check");
        assertThat(cli.ok("repair").out()).contains("Nothing needed repair");
    }
}
