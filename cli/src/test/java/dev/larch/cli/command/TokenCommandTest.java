package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.CliTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TokenCommandTest extends CliTest {
    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = home.resolve("tokens.jsonl");
        cli.environment.put("LARCH_TOKENS", file.toString());
    }

    @Test
    void aMissingFolderIsNamed() {
        Path folder = home.resolve("missing");

        assertThat(cli.refused(
                        "token",
                        "create",
                        "agent",
                        "--read-all",
                        "--tokens",
                        folder.resolve("tokens").toString()))
                .contains(folder + ": there is no such");
    }

    @Test
    void aSecretIsShownOnceAndStoredNowhere() {
        String secret = cli.ok("token", "create", "agent", "--write", "ada", "--read", "a, b")
                .out()
                .strip();
        cli.ok("token", "create", "scraper", "--metrics");

        assertThat(secret).matches("[0-9a-f]{48}");
        assertThat(file).content().doesNotContain(secret);
        assertThat(cli.ok("token", "list").out())
                .contains("\"read\":[\"a, b\"],\"write\":[\"ada\"]")
                .doesNotContain("sha256");
        cli.ok("token", "revoke", "agent");
        assertThat(cli.ok("token", "list").each("name")).containsExactly("scraper");
    }

    @Test
    void aMistakeIsNamedAndChangesNothing() {
        cli.ok("token", "create", "agent", "--write", "ada");

        assertThat(cli.refused("token", "create", "agent", "--read-all")).contains("already");
        assertThat(cli.refused("token", "create", "idle")).contains("--write SPACE");
        assertThat(cli.refused("token", "create", "two words", "--read-all")).contains("letters");
        assertThat(cli.refused("token", "revoke", "typo")).contains("\"typo\"");
        assertThat(cli.refused("token", "revoke", "agent", "--write", "ada")).contains("name alone");
        assertThat(cli.refused("token", "list", "--tokens", cli.file("bad", "\n{\"name\": \"a\"}")))
                .contains("line 2", "sha256");
        assertThat(cli.ok("token", "list").each("name")).containsExactly("agent");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anEditKeepsTheFilesPermissions() throws IOException {
        cli.ok("token", "create", "agent", "--write", "ada");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

        cli.ok("token", "revoke", "agent");

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void offLoopbackTheServerNeedsATokenThatExists() {
        assertThat(cli.refused("serve", "--host", "0.0.0.0")).contains("no such file");
        assertThat(cli.refused("serve", "--host", "0.0.0.0", "--tokens", cli.file("empty", "")))
                .contains("needs a token");
        cli.environment.remove("LARCH_TOKENS");
        assertThat(cli.refused("serve", "--host", "0.0.0.0")).contains("needs a token");
        assertThat(cli.refused("serve", "--host", "")).contains("expected an address");
    }
}
