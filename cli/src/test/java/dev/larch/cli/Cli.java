package dev.larch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Embedder;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.json.Json;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs command lines in this process, with a home directory of their own. */
public final class Cli {
    public final Map<String, String> environment = new HashMap<>();
    public Supplier<Embedder> embedder = WordEmbedder::new;
    private final Path home;

    public record Result(int status, String out, String err) {
        public List<String> lines() {
            return out.lines().toList();
        }

        public List<JsonNode> records() {
            return out.lines().map(Json::parse).toList();
        }

        public JsonNode json() {
            return Json.parse(out);
        }

        public List<String> each(String field) {
            return records().stream().map(record -> record.path(field).asText()).toList();
        }
    }

    public Cli(Path home) {
        this.home = home;
        environment.put("HOME", home.toString());
    }

    public Result run(InputStream in, String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = run(in, out, err, args);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public int run(InputStream in, OutputStream out, OutputStream err, String... args) {
        PrintStream buffered = new PrintStream(new BufferedOutputStream(out), false, UTF_8);
        return Main.run(new Shell(in, buffered, new PrintStream(err, true, UTF_8), environment, embedder), args);
    }

    public Result run(String... args) {
        return pipe("", args);
    }

    public Result pipe(String input, String... args) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), args);
    }

    public Result ok(String... args) {
        Result result = run(args);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    /** The one line that a command is refused with. */
    public String refused(String... args) {
        Result result = run(args);
        assertThat(result.status()).as(result.err()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).startsWith("larch: ").hasLineCount(1).doesNotContain("Exception");
        return result.err();
    }

    /** The ids of a recall's hits. */
    public List<String> recall(String... args) {
        List<String> ids = new ArrayList<>();
        ok(with(args, "recall", "--json"))
                .json()
                .get("hits")
                .forEach(hit -> ids.add(hit.get("id").asText()));
        return ids;
    }

    /** What an import would store. */
    public Result read(String... args) {
        return ok(with(args, "import", "--dry-run", "--json"));
    }

    private static String[] with(String[] last, String... first) {
        return Stream.concat(Stream.of(first), Stream.of(last)).toArray(String[]::new);
    }

    public String file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    public String file(String name, byte[] content) {
        try {
            Path file = home.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.write(file, content).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
