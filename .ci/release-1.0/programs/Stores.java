import dev.larch.Feedback;
import dev.larch.Filter;
import dev.larch.Larch;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Query;
import dev.larch.Tree;
import dev.larch.TreeView;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Writes or reads six stores with the default embedder: in a directory and in a schema of PostgreSQL, one that was
 * closed, one whose writer was killed, and one whose writer was killed before it had purged a forgotten memory.
 */
public final class Stores {
    private static final List<String> SUBJECTS =
            List.of("the beehives on the roof", "the violin lessons with Mira", "the ferry to the islands");

    /** Takes "write" or "read", a folder and a JDBC URL. */
    public static void main(String[] args) throws Exception {
        for (String ending : List.of("closed", "killed", "unpurged")) {
            PGSimpleDataSource database = new PGSimpleDataSource();
            database.setURL(args[2] + "&currentSchema=" + ending);
            for (boolean replica : List.of(false, true)) {
                Path folder = Path.of(args[1], (replica ? "cache-" : "directory-") + ending);
                Larch.Builder builder = replica ? Larch.builder().database(database) : Larch.builder();
                if (args[0].equals("write")) {
                    write(builder, folder, ending);
                    continue;
                }
                try (Larch larch = builder.purgeDelay(Duration.ofSeconds(2)).open(folder)) {
                    read(larch, folder.getFileName() + ": ");
                    if (replica) {
                        awaitPurge(database);
                    }
                    larch.space("ada").remember("I took up rowing.");
                }
                try (Larch larch = builder.open(folder)) {
                    MemorySpace ada = larch.space("ada");
                    System.out.println(folder.getFileName() + ": after a write "
                            + ada.stats().memories() + " " + ada.check());
                }
            }
        }
        // As a kill does, this closes nothing.
        Runtime.getRuntime().halt(0);
    }

    private static Memory.Builder memory(String id, int day, String text) {
        return Memory.builder().id(id).text(text).time(day(day));
    }

    private static Instant day(int day) {
        return Instant.parse("2024-03-01T10:00:00Z").plus(Duration.ofDays(day));
    }

    private static void write(Larch.Builder builder, Path folder, String ending) {
        Larch larch = builder.purgeDelay(Duration.ofHours(1))
                .summarizer(
                        request -> "A model's summary of " + request.memories() + " memories." + " More.".repeat(120))
                .open(folder);
        MemorySpace ada = larch.space("ada");
        for (int turn = 0; turn < 30; turn++) {
            String subject = SUBJECTS.get(turn / 10);
            String text = "Point %d about %s is that it takes far more planning than anybody had told us it would."
                    + " We went over it again that evening, and wrote down what is still to be done about %2$s.";
            ada.remember(memory("turn" + turn, 0, text.formatted(turn, subject))
                    .time(day(turn / 10).plusSeconds(turn))
                    .speaker(turn % 2 == 0 ? "Ada" : "Ben")
                    .session("s" + turn / 10)
                    .build());
        }
        ada.rememberAll(List.of(
                memory("home", 10, "I live in Lisbon.").key("home").build(),
                memory("rent", 11, "The rent is 700 euros a month.").build(),
                memory("raised", 12, "The rent is 900 euros a month.").build(),
                memory("hall", 13, "The choir meets in the old hall.").build(),
                memory("church", 14, "The choir meets in the old church.").build(),
                memory("flour", 15, "Buy flour.").expires(day(16)).build(),
                memory("bread", 17, "Bake bread.")
                        .pinned(true)
                        .kind(Memory.Kind.PROCEDURAL)
                        .build(),
                memory("heron", 18, "A heron on the roof")
                        .attachment(URI.create("file:///heron.jpg"), "image/jpeg")
                        .payload(new byte[] {1, 2})
                        .metadata("year", 2024)
                        .tags(List.of("photo"))
                        .build(),
                memory("secret", 19, "The safe opens with quetzal.").build()));
        ada.remember(memory("home", 20, "I live in Porto.").key("home").build());
        ada.link("bread", Link.DEPENDS_ON, "flour");
        ada.settle("raised", "rent", false);
        ada.settle("church", "hall", true);
        ada.feedback("Which bird was it?", "heron", Feedback.Type.LIKE);
        ada.correct("Write the weekly report", "Put the totals first.");
        larch.space("Zoë/🌲").remember(memory("other", 0, "Zoë lives in 東京.").build());
        if (!ending.equals("unpurged")) {
            ada.forget("secret");
            ada.compact();
            ada.remember(memory("last", 21, "Written after a compaction.").build());
        }
        ada.awaitSummaries();
        if (ending.equals("unpurged")) {
            ada.forget("secret");
        } else if (ending.equals("closed")) {
            larch.close();
        }
    }

    private static void read(Larch larch, String store) {
        for (String name : larch.spaces()) {
            MemorySpace space = larch.space(name);
            String start = store + name + " ";
            System.out.println(start + space.stats().memories() + " memories, faults " + space.check());
            System.out.println(
                    start + "lists " + space.list(Filter.all()).map(Memory::id).toList());
            space.export().forEach(memory -> {
                System.out.println(start + space.note(memory.id()).status() + " " + describe(memory));
                memory.history().forEach(earlier -> System.out.println(start + "earlier " + describe(earlier)));
            });
        }
        MemorySpace ada = larch.space("ada");
        System.out.println(store + "unsettled "
                + ada.conflicts()
                        .map(conflict -> conflict.older().id())
                        .filter(List.of("rent", "hall")::contains)
                        .toList());
        for (Query.Builder query : List.of(
                Query.builder("Which city do I live in?"),
                Query.builder("Which city do I live in?").asOf(day(15)),
                Query.builder("Write the weekly report"))) {
            System.out.println(
                    store + "recalls " + ada.recall(query.build()).hits().get(0).text());
        }
        TreeView time = ada.tree(Tree.TIME);
        sessions(time, time.root(), store);
    }

    private static void sessions(TreeView tree, Node node, String store) {
        if (!node.isSession()) {
            tree.children(node.id()).forEach(child -> sessions(tree, child, store));
        } else if (node.summary().startsWith("A model's")) {
            System.out.println(store + "session of "
                    + tree.sources(node.id()).findFirst().orElseThrow().id() + ": "
                    + node.summary().replace(" More.", ""));
        }
    }

    private static List<Object> describe(Memory memory) {
        return List.of(
                memory.id(),
                memory.version(),
                memory.text(),
                memory.speaker(),
                memory.session(),
                memory.time(),
                memory.key(),
                memory.kind(),
                memory.pinned(),
                memory.expires(),
                memory.tags(),
                new TreeMap<>(memory.metadata()),
                memory.attachment(),
                memory.payload().map(Arrays::toString),
                memory.links().stream()
                        .map(link -> List.of(link.type(), link.target(), link.targetVersion()))
                        .toList(),
                memory.feedback().stream()
                        .map(given -> List.of(given.type(), given.query(), given.time()))
                        .toList());
    }

    /** The replicas' own upkeep has to find the purge that the killed one left. */
    private static void awaitPurge(PGSimpleDataSource database) throws SQLException, InterruptedException {
        String query = "SELECT 1 FROM larch_entries WHERE position('quetzal'::bytea IN body) > 0";
        try (Connection connection = database.getConnection()) {
            for (int tries = 0; tries < 300; tries++) {
                try (ResultSet rows = connection.createStatement().executeQuery(query)) {
                    if (!rows.next()) {
                        return;
                    }
                }
                Thread.sleep(200);
            }
        }
        throw new IllegalStateException("A forgotten memory is still in the rows.");
    }
}
