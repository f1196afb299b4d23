package dev.larch.bench.recall.study;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.bench.data.Corpus;
import dev.larch.bench.recall.method.Indexes;
import dev.larch.bench.recall.method.Method;
import dev.larch.bench.recall.method.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Several methods' outcomes on all of a data set, one space at a time. */
public final class Trial {
    private final Lab lab;
    private final boolean curves;
    private final List<Outcomes> results = new ArrayList<>();
    private final Outcomes ceiling = new Outcomes("ceiling", new ArrayList<>());
    private final List<Shape> shapes = new ArrayList<>();

    private Trial(Lab lab, boolean curves) {
        this.lab = lab;
        this.curves = curves;
    }

    /** Curves are the scores at other k and at token budgets, which double the work. */
    public static Trial run(Lab lab, List<Method> methods, boolean curves) {
        Trial trial = new Trial(lab, curves);
        methods.forEach(method -> trial.results.add(new Outcomes(method.name(), new ArrayList<>())));
        lab.dataset().corpora().forEach(corpus -> trial.run(corpus, methods));
        return trial;
    }

    /** One line of JSON for each method and question. */
    public List<String> details() {
        ObjectMapper mapper = new ObjectMapper();
        List<String> lines = new ArrayList<>();
        for (Outcomes method : results) {
            for (Outcome outcome : method.all()) {
                ObjectNode line = mapper.createObjectNode()
                        .put("dataset", lab.dataset().name())
                        .put("space", outcome.corpus().name())
                        .put("method", method.method())
                        .put("query", outcome.question().query())
                        .put("category", outcome.question().category());
                outcome.question().evidence().forEach(line.putArray("evidence")::add);
                outcome.hits().forEach(line.putArray("hits")::add);
                new TreeMap<>(outcome.measures()).forEach(line::put);
                lines.add(line.toString());
            }
        }
        return lines;
    }

    boolean hasCurves() {
        return curves;
    }

    /** In the order of the methods. */
    List<Outcomes> results() {
        return results;
    }

    Optional<Outcomes> of(Method method) {
        return results.stream()
                .filter(outcomes -> outcomes.method().equals(method.name()))
                .findFirst();
    }

    Outcomes ceiling() {
        return ceiling;
    }

    List<Shape> shapes() {
        return shapes;
    }

    private void run(Corpus corpus, List<Method> methods) {
        Exam exam = new Exam(lab.dataset(), corpus, curves);
        try (Indexes indexes = new Indexes(lab.setup(), corpus.items())) {
            for (int i = 0; i < methods.size(); i++) {
                lab.working(corpus, methods.get(i).name());
                results.get(i).all().addAll(exam.ask(methods.get(i).retriever().apply(indexes), corpus.questions()));
            }
            shapes.addAll(indexes.shapes());
        }
        ceiling.all().addAll(exam.ceiling());
    }
}
