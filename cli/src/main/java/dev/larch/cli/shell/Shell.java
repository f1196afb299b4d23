package dev.larch.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Embedder;
import dev.larch.importers.json.DisplayText;
import dev.larch.onnx.OnnxEmbedder;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * What a command may use of its process. A command or mixin gets it by having a public constructor that takes it.
 *
 * @param out results, in UTF-8; buffered until the command ends or flushes it
 * @param err progress and warnings
 * @param embedder makes the embedder that serves when no option names another
 */
public record Shell(
        InputStream in,
        PrintStream out,
        PrintStream err,
        Map<String, String> environment,
        Supplier<Embedder> embedder) {

    private static final Pattern PASSWORD = Pattern.compile("(?i)(password=)\\S+|(//[^\\s/:@]*:)\\S*(?=@)");

    /** This process's own streams, in UTF-8 whatever the locale. */
    public static Shell system() {
        return new Shell(
                System.in,
                new StandardOutput(),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                OnnxEmbedder::new);
    }

    /** An environment variable that is set and not empty. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public Path home() {
        return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    }

    /** Prints a result, with its control characters spelled out. */
    public void print(String result) {
        out.print(DisplayText.safe(result) + "\n");
    }

    /** Tells the user something that is not a result. It may quote arguments, so a URL's password is hidden. */
    public void tell(String message) {
        err.println(DisplayText.safe(PASSWORD.matcher(message).replaceAll("$1$2***")));
    }

    /** Whether output failed because whoever read it had enough, as {@code head} does. */
    public boolean isReaderGone() {
        return out instanceof StandardOutput standard && standard.isReaderGone();
    }
}
