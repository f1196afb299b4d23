package dev.larch.server.access;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenFileTest {
    @Test
    void aFileThatWindowsSavedAgainHasTheSameTokens(@TempDir Path folder) throws IOException {
        TokenFile file = new TokenFile(folder.resolve("tokens"));
        Grant grant = new Grant("ada", List.of("ada"), List.of(), false, false, false);
        String secret = file.create(grant);
        String saved = "\uFEFF" + Files.readString(file.path()).replace("\n", "\r\n") + "\r\n";

        for (Charset encoding : List.of(UTF_8, UTF_16LE)) {
            Files.writeString(file.path(), saved, encoding);

            assertThat(file.read()).isEqualTo(Map.of(Secrets.hash(secret), grant));
        }
    }
}
