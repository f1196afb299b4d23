package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.CliTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ForgetTest extends CliTest {
    @Test
    void aDryRunListsWhatAFilterThenErases() {
        cli.pipe("""
                {"id": "asked", "text": "Book it.", "session": "monday", "tags": ["trip"]}
                {"id": "call", "text": "book()", "links": [{"type": "forgotten-with", "target": "asked"}]}
                {"id": "kept", "text": "Bees.", "session": "friday"}
                """, "import", "-");

        assertThat(cli.ok("forget", "--session", "monday", "--dry-run", "--json")
                        .each("id"))
                .containsExactly("asked", "call");
        assertThat(cli.ok("forget", "asked", "--dry-run").err()).contains("Would erase 2 memories");
        assertThat(cli.ok("forget", "--all", "--dry-run").lines()).hasSizeGreaterThanOrEqualTo(3);
        assertThat(cli.refused("forget", "kept", "--tag", "trip")).contains("one of");

        assertThat(cli.ok("forget", "--tag", "trip").err()).contains("Erased 2 memories");
        assertThat(cli.ok("export").each("id")).containsExactly("kept");
    }

    @Test
    void anUnsetVariableOrAMistypedPlaceIsPointedOut() {
        cli.ok("add", "Bees.", "--id", "kept");
        Path typo = home.resolve("typo");

        assertThat(cli.refused("forget", "--session", "")).contains("session is empty");
        assertThat(cli.refused("forget", "--speaker", "", "--dry-run")).contains("speaker is empty");
        assertThat(cli.refused("forget", "--tag", "trip", "--store", typo.toString()))
                .contains("no store");
        assertThat(typo).doesNotExist();
        assertThat(cli.ok("forget", "--tag", "trip", "--space", "typo").err()).contains("The store has: default");
        assertThat(cli.ok("export").each("id")).containsExactly("kept");
    }
}
