package dev.larch.bench.recall.study;

import dev.larch.bench.data.Corpus;
import dev.larch.bench.data.Dataset;
import dev.larch.bench.recall.method.Setup;
import dev.larch.bench.recall.report.Report;
import dev.larch.bench.recall.report.Table;
import java.util.function.Consumer;

/** What every study works with: the data set, the models, and where results and word of progress go. */
public record Lab(Dataset dataset, Setup setup, Report report, Targets targets, Consumer<String> progress) {
    Lab with(Setup other) {
        return new Lab(dataset, other, report, targets, progress);
    }

    Table table(String name, String note) {
        return report.table(dataset.name(), name, note);
    }

    Bootstrap bootstrap() {
        return new Bootstrap(setup.seed());
    }

    void working(Corpus corpus, String task) {
        progress.accept(dataset.name() + ", space " + (dataset.corpora().indexOf(corpus) + 1) + " of "
                + dataset.corpora().size() + ": " + task);
    }

    /** Notes a figure that a target may be set on. */
    void figure(String name, double value) {
        targets.note(dataset.name(), name, value);
    }
}
