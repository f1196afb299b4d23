package dev.larch.cli.command;

import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.cli.shell.Durations;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.DisplayText;
import java.io.IOException;
import java.net.URI;
import java.net.URLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stores one memory. */
@Command(
        description = {
            "Stores one memory and prints its id.",
            "With the --id or --key of an earlier memory, it becomes that one's new version."
        })
public final class AddCommand extends StoreCommand {
    @Parameters(arity = "0..1", paramLabel = "TEXT", description = "The text, or - to read it from standard input.")
    private @Nullable String text;

    @Option(names = "--id", paramLabel = "ID", description = "Default: a fresh one.")
    private String id = "";

    @Option(names = "--key", paramLabel = "KEY", description = "What it is the current value of, such as employer.")
    private String key = "";

    @Option(names = "--speaker", paramLabel = "NAME", description = "Who said it.")
    private String speaker = "";

    @Option(names = "--time", paramLabel = "TIME", description = "When, such as 2024-03-08T13:56Z. Default: now.")
    private @Nullable Instant time;

    @Option(names = "--session", paramLabel = "NAME", description = "Default: inferred from gaps in time.")
    private String session = "";

    @Option(names = "--metadata", paramLabel = "NAME=VALUE", description = "A value is JSON, or else text.")
    private Map<String, String> metadata = new LinkedHashMap<>();

    @Option(names = "--tag", paramLabel = "TAG", description = "A tag; repeat it for more.")
    private List<String> tags = new ArrayList<>();

    @Option(names = "--kind", paramLabel = "KIND", description = "One of ${COMPLETION-CANDIDATES}.")
    private Memory.Kind kind = Memory.Kind.EPISODIC;

    @Option(names = "--expires", paramLabel = "WHEN", description = "A time, or a duration after its own, such as 7d.")
    private @Nullable String expires;

    @Option(names = "--pinned", description = "Keeps it in every working memory, safe from decay and eviction.")
    private boolean pinned;

    @Option(names = "--no-searchable", description = "Keeps it out of recalls.")
    private boolean unsearchable;

    @Option(names = "--depends-on", paramLabel = "ID", description = "A step that comes before it.")
    private List<String> prerequisites = new ArrayList<>();

    @Option(names = "--attachment", paramLabel = "URI", description = "A file that the text is the caption of.")
    private @Nullable URI attachment;

    @Option(names = "--media-type", paramLabel = "TYPE", description = "The attachment's. Default: by its extension.")
    private @Nullable String mediaType;

    @Option(names = "--vector", paramLabel = "X,Y,...", description = "Its own vector, in place of the text's.")
    private @Nullable String vector;

    public AddCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() throws IOException {
        Memory memory = memory();
        store.embedding();
        write(space -> shell.print(DisplayText.line(space.remember(memory).id())));
    }

    private Memory memory() throws IOException {
        Memory.Builder memory = Memory.builder()
                .text(text())
                .id(id)
                .key(key)
                .speaker(speaker)
                .time(time)
                .session(session)
                .tags(tags)
                .kind(kind)
                .pinned(pinned)
                .searchable(!unsearchable)
                .links(prerequisites.stream()
                        .map(step -> Link.of(Link.DEPENDS_ON, step))
                        .toList())
                .vector(vector == null ? null : Arguments.vector(vector));
        metadata.forEach((name, value) -> memory.metadata(name, Arguments.value(value)));
        if (expires != null) {
            Instant start = time != null ? time : store.now();
            memory.expires(Durations.isDuration(expires) ? start.plus(Durations.parse(expires)) : store.time(expires));
        }
        if (attachment != null) {
            memory.attachment(attachment, mediaType != null ? mediaType : guessMediaType(attachment));
        } else if (mediaType != null) {
            throw new IllegalArgumentException("--media-type needs --attachment.");
        }
        return memory.build();
    }

    private String text() throws IOException {
        if (text == null && vector == null) {
            throw new IllegalArgumentException("Give the text to remember, as in: larch add \"I keep bees.\"");
        }
        return "-".equals(text)
                ? FileText.of("standard input", shell.in(), false).whole()
                : Objects.requireNonNullElse(text, "");
    }

    private static String guessMediaType(URI attachment) {
        String guess = URLConnection.guessContentTypeFromName(attachment.toString());
        if (guess == null) {
            throw new IllegalArgumentException("The attachment's name does not tell its type. Give --media-type.");
        }
        return guess;
    }
}
