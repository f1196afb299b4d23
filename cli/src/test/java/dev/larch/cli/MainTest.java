package dev.larch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest extends CliTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recal,x                             | Did you mean recall
            --store,x,stats                     | command first
            add,two,words                       | in quotes
            'add, '                             | blank
            add,x,--vector,NaN                  | NaN
            add,x,--vector,1                    | 64
            add,x,--time,03/04/2024             | year first
            add,x,--pinned,--expires,1d         | never expires
            add,x,--depends-on,none             | none
            recall                              | one query
            recall,x,--mode,best                | flat-hybrid
            recall,x,-k,0                       | at least 1
            recall,x,--model-walker             | --chat-model
            recall,x,--decay,soon               | 30d
            recall,x,--embedding-model,m        | --endpoint
            recall,x,--onnx-model,no-such       | no-such
            working-memory,x                    | --budget
            forget                              | --all
            forget,x,--all                      | --all
            get,none                            | none
            expand,none                         | topic:
            check                               | no store
            export,--depth,1                    | --format dot
            stats,--store,mysql://localhost/x   | jdbc:postgresql
            """)
    void badInputGetsOneLineAndStoresNothing(String arguments, String cause) {
        assertThat(cli.refused(arguments.split(","))).contains(cause);
        assertThat(cli.ok("spaces").out()).isEmpty();
    }

    @Test
    void aDirectoryThatIsNotAStoreIsLeftAlone() {
        cli.file("photos/a.jpg", "x");

        assertThat(cli.refused("add", "x", "--store", "~/photos")).contains("not a Larch store");
        assertThat(home.resolve("photos").toFile().list()).containsExactly("a.jpg");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stats --store jdbc:postgresql://localhost:port/db?password=hunter2",
                "stats --store jdbc:postgresql://ada:hunter2@localhost/db",
                "stats --store postgres://ada:hunter2@localhost/db",
                "stats --stor=jdbc:postgresql://localhost/db?password=hunter2",
                "stats jdbc:postgresql://ada:hunter2@localhost/db"
            })
    void noMessageShowsAPassword(String command) {
        assertThat(cli.refused(command.split(" "))).doesNotContain("hunter2");
    }

    @Test
    void everyCommandHasHelpAndCompletion() {
        String overview = cli.ok("--help").out();
        String completion = cli.ok("completion").out();

        for (String name : Commands.all().keySet()) {
            assertThat(overview).contains("\n  " + name + " ");
            assertThat(completion).contains(name);
            assertThat(cli.ok(name, "--help").out())
                    .startsWith("Usage: larch " + name)
                    .doesNotContain("${");
        }
        assertThat(completion).contains("flat-hybrid");
        assertThat(cli.ok("help", "settings").out()).contains("--decay", "summarizer, judge, tagger");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(cli.run(InputStream.nullInputStream(), closed, err, "stats")).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("could not be written");
    }

    @Test
    void theDemoComparesBothRecallsAndKeepsNothing() {
        String screen = cli.ok("demo").out();

        assertThat(screen)
                .containsSubsequence("313 turns", "Subjects", "March 2024", "\n2024-03-", "profile", "flat-hybrid")
                .contains("│ 2024-");
        assertThat(screen.lines()).hasSizeLessThanOrEqualTo(45).allMatch(line -> line.length() <= 132);
        assertThat(home).isEmptyDirectory();
    }
}
