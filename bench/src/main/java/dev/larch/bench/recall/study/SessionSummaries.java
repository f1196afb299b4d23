package dev.larch.bench.recall.study;

import dev.larch.Node;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Stems;
import dev.larch.bench.recall.method.Store;
import dev.larch.bench.recall.report.Interval;
import dev.larch.bench.recall.report.Row;
import dev.larch.bench.recall.report.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores each session's summary against a reference, beside the session's opening cut to the same number of words. */
public final class SessionSummaries {
    private record Session(String part, String reference, String summary, String lead) {}

    private SessionSummaries() {}

    public static boolean hasReferences(Dataset dataset) {
        return dataset.corpora().stream()
                .anyMatch(corpus -> !corpus.sessionSummaries().isEmpty());
    }

    public static void run(Lab lab) {
        if (!hasReferences(lab.dataset())) {
            return;
        }
        List<Session> sessions = new ArrayList<>();
        for (Corpus corpus : lab.dataset().corpora()) {
            lab.working(corpus, "summaries");
            sessions.addAll(sessions(lab, corpus));
        }
        double length = sessions.stream()
                .mapToLong(session -> words(session.summary()).count())
                .average()
                .orElseThrow();
        Table table = lab.table(
                "session summaries",
                "F1 against the reference, on stems without stop words; " + sessions.size() + " sessions, "
                        + Math.round(length) + " words each on average.");
        Map<String, List<Session>> parts =
                sessions.stream().collect(Collectors.groupingBy(Session::part, TreeMap::new, Collectors.toList()));
        for (int n = 1; n <= 2; n++) {
            double[] summaries = rouge(n, sessions, Session::summary);
            double[] leads = rouge(n, sessions, Session::lead);
            Interval gain = lab.bootstrap().difference(summaries, leads);
            Row row = table.row()
                    .text("measure", "ROUGE-" + n)
                    .percent("summary", Arrays.stream(summaries).average().orElseThrow());
            for (var part : parts.entrySet()) {
                row.percent(
                        part.getKey(),
                        Arrays.stream(rouge(n, part.getValue(), Session::summary))
                                .average()
                                .orElseThrow());
            }
            row.percent("opening", Arrays.stream(leads).average().orElseThrow()).difference("lead of summary", gain);
            lab.figure("summaries over openings, ROUGE-" + n, gain.mean());
            lab.figure(
                    "summaries, ROUGE-" + n, Arrays.stream(summaries).average().orElseThrow());
        }
    }

    private static List<Session> sessions(Lab lab, Corpus corpus) {
        List<Session> sessions = new ArrayList<>();
        try (Store store = new Store(lab.setup())) {
            store.load(corpus.items());
            TreeView tree = store.space().tree(Tree.TIME);
            for (Node node : sessionNodes(tree, tree.root()).toList()) {
                String name = tree.sources(node.id()).findFirst().orElseThrow().session();
                String reference = corpus.sessionSummaries().get(name);
                if (reference != null) {
                    // A date would match the reference's, and the opening has none.
                    String summary = node.summary().replaceAll("(?m)^\\[[^]]*] *", "");
                    sessions.add(new Session(
                            corpus.part(),
                            reference,
                            summary,
                            lead(corpus, name, words(summary).count())));
                }
            }
        }
        return sessions;
    }

    private static Stream<Node> sessionNodes(TreeView tree, Node node) {
        return node.isSession()
                ? Stream.of(node)
                : tree.children(node.id()).stream().flatMap(child -> sessionNodes(tree, child));
    }

    private static String lead(Corpus corpus, String session, long length) {
        return corpus.items().stream()
                .filter(item -> session.equals(item.session()))
                .flatMap(item -> words(item.attribute(item.text())))
                .limit(length)
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> words(String text) {
        return Arrays.stream(text.split("\\s+")).filter(word -> !word.isEmpty());
    }

    private static double[] rouge(int n, List<Session> sessions, Function<Session, String> text) {
        return sessions.stream()
                .mapToDouble(session -> Scores.overlap(grams(n, text.apply(session)), grams(n, session.reference())))
                .toArray();
    }

    private static List<String> grams(int n, String text) {
        List<String> stems = Stems.of(text);
        return IntStream.rangeClosed(n, stems.size())
                .mapToObj(end -> String.join(" ", stems.subList(end - n, end)))
                .toList();
    }
}
