package dev.larch.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.cli.render.Plain;
import dev.larch.cli.shell.Shell;
import dev.larch.cli.store.OpenStore;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ProfileJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Finds what answers a query.")
public final class RecallCommand extends StoreCommand {
    @Parameters(arity = "0..1", paramLabel = "QUERY", description = "A question, or some words.")
    private @Nullable String text;

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "Reads one {\"query\": ...} per line and prints one result per line; - is standard input.")
    private @Nullable String queries;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    @Option(names = "--context", description = "Prints the hits as text for a prompt.")
    private boolean context;

    @Option(names = "--explain", description = "Adds each hit's signals and paths, and the work that was done.")
    private boolean explain;

    @Mixin
    private final QueryOptions options = new QueryOptions();

    @Mixin
    private final FilterOptions filter = new FilterOptions();

    @Option(names = "--session", paramLabel = "NAME", description = "Only this session; repeat it for more.")
    private List<String> sessions = new ArrayList<>();

    public RecallCommand(Shell shell) {
        super(shell);
    }

    @Override
    void run() throws IOException {
        if (queries == null ? text == null && !options.hasVector() : text != null) {
            throw new IllegalArgumentException(
                    "Give one query, as in larch recall \"Where do I live?\", or --queries.");
        }
        if (context && (json || explain || queries != null)) {
            throw new IllegalArgumentException("--context prints the context alone. JSON has it as \"context\".");
        }
        store.embedding();
        if (queries != null) {
            answerEach(queries);
        } else {
            Query query = query(Objects.requireNonNullElse(text, ""));
            try (OpenStore open = store.openReadOnly()) {
                // Asked first, this opens the space while the model loads; a recall would wait for the model.
                boolean hasMemories = !isEmpty(open.space()) || !options.also().isEmpty();
                takeZone(open);
                show(query, open.space().recall(query), hasMemories);
                remarkOnEmptySpaces(open);
            }
        }
    }

    private Query query(String text) {
        return options.query(text, filter.filter(sessions), store);
    }

    private void show(Query query, Recall recall, boolean hasMemories) {
        if (json) {
            print(ProfileJson.recall(query, recall, explain));
            return;
        }
        if (context) {
            recall.context().lines().forEach(shell::print);
        } else {
            recall.profile()
                    .forEach(entry -> shell.print(DisplayText.line(EnumNames.of(entry.kind()) + ": " + entry.text())));
            for (int i = 0; i < recall.hits().size(); i++) {
                Plain.hit(i + 1, recall.hits().get(i), explain, !options.also().isEmpty(), zone)
                        .forEach(shell::print);
            }
        }
        if (explain) {
            shell.print("Plan: %s. Compared %s, read %s and looked at %s."
                    .formatted(
                            EnumNames.of(recall.intent()),
                            DisplayText.count(recall.comparisons(), "vector"),
                            DisplayText.count(recall.postings(), "posting"),
                            DisplayText.count(recall.timeNodes(), "time node")));
        }
        shell.out().flush();
        if (hasMemories && !recall.unknownNames().isEmpty()) {
            shell.tell("No memory mentions " + String.join(" or ", recall.unknownNames()) + ".");
        }
        if (recall.hits().isEmpty() && !recall.leftOut().isEmpty()) {
            shell.tell("No hit fits the budget without losing its meaning. The best is %s; raise --budget to get it."
                    .formatted(DisplayText.line(recall.leftOut().get(0))));
        } else if (hasMemories
                && recall.profile().isEmpty()
                && (recall.nothingRelevant() || recall.hits().isEmpty())) {
            shell.tell(recall.hits().isEmpty() ? "No memory matches." : "Nothing relevant seems to be stored.");
        }
    }

    /** Answers each line before it reads the next, so that another program can hold a dialogue over pipes. */
    private void answerEach(String file) throws IOException {
        String name = file.equals("-") ? "standard input" : file;
        if (Files.isDirectory(Path.of(file))) {
            throw new IllegalArgumentException(file + " is a folder; --queries needs a file.");
        }
        try (InputStream in = file.equals("-") ? shell.in() : Files.newInputStream(Path.of(file));
                OpenStore open = store.openReadOnly()) {
            FileText lines = FileText.of(name, in, true);
            for (String line; !shell.out().checkError() && (line = lines.nextLine()) != null; ) {
                if (!line.isBlank()) {
                    Query query = parse(line, name, lines.line());
                    print(ProfileJson.recall(query, open.space().recall(query), explain));
                }
            }
            remarkOnEmptySpaces(open);
        }
    }

    private void remarkOnEmptySpaces(OpenStore open) {
        remarkIfEmpty(open);
        options.also().stream()
                .filter(name -> isEmpty(open.larch().space(name)))
                .forEach(name -> shell.tell("The space \"" + name + "\" of --also is empty."));
    }

    private Query parse(String line, String file, long number) {
        try {
            JsonNode text = Json.parse(line).path("query");
            if (!text.isTextual()) {
                throw new IllegalArgumentException("Expected an object with a string as its \"query\".");
            }
            return query(text.textValue());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    file + ", line " + number + ": " + e.getMessage() + " Each query is one line of JSON.", e);
        }
    }
}
