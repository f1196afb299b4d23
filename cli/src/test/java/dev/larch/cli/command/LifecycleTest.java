package dev.larch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.cli.CliTest;
import org.junit.jupiter.api.Test;

class LifecycleTest extends CliTest {
    @Test
    void aVersionCanBeRecalledAsOfItsTimeAndRestored() {
        cli.ok("add", "I work at Acme", "--id", "job", "--time", "2023-01-01");
        cli.ok("add", "I work at Globex", "--id", "job", "--time", "2024-01-01");

        assertThat(cli.ok("recall", "work").out()).contains("Globex").doesNotContain("Acme");
        assertThat(cli.ok("recall", "work", "--as-of", "2023-06-01").out()).contains("Acme");
        assertThat(cli.ok("restore", "job", "1").lines()).containsExactly("3");
        assertThat(cli.ok("get", "job").out())
                .startsWith("I work at Acme")
                .contains("version 2: 2024-01-01 00:00  I work at Globex");
    }

    @Test
    void aConflictIsListedUntilItIsSettled() {
        cli.ok("add", "The capital office of our small company is in Porto", "--id", "old", "--time", "2023-01-01");
        cli.ok("add", "The capital office of our small company is in Lisbon", "--id", "new", "--time", "2024-01-01");
        assertThat(cli.ok("conflicts").out()).contains("\"Porto\" is now \"Lisbon\"");
        assertThat(cli.ok("recall", "office").out()).contains("possibly outdated by new");

        cli.ok("settle", "new", "old");

        assertThat(cli.ok("conflicts").out()).isEmpty();
        assertThat(cli.recall("office")).containsExactly("new");
    }

    @Test
    void stepsComeWithTheirPrerequisitesAndNeverInACycle() {
        cli.ok("add", "Buy flour", "--id", "buy");
        cli.ok("add", "Bake the bread", "--id", "bake", "--depends-on", "buy");

        assertThat(cli.recall("bake bread", "-k", "1", "--prerequisites")).containsExactly("buy", "bake");
        assertThat(cli.refused("link", "buy", "depends-on", "bake")).contains("cycle");
        cli.ok("link", "bake", "depends-on", "buy", "--remove");
        assertThat(cli.recall("bake bread", "-k", "1", "--prerequisites")).containsExactly("bake");
    }

    @Test
    void expiryFollowsTheGivenClock() {
        cli.environment.put("LARCH_NOW", "2024-01-01");
        cli.ok("add", "The door code is 1234", "--id", "code", "--expires", "2d");

        assertThat(cli.recall("door code")).containsExactly("code");
        assertThat(cli.recall("door code", "--now", "2024-01-04")).isEmpty();
    }

    @Test
    void aCorrectionReturnsForItsQuery() {
        cli.ok("add", "Dates are hard");
        String id = cli.ok("correct", "format the date", "Always use ISO 8601")
                .out()
                .strip();

        assertThat(cli.recall("format the date", "--kind", "procedural")).containsExactly(id);
    }
}
