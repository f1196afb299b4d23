package dev.larch.importers.input;

import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.pass.ImportOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the options with which a refused input is read, by reading it with them. */
final class Advice {
    private static final int MAX_TRIALS = 10;

    /** Reads the whole input and stores nothing. */
    interface Trial {
        void run(ImportOptions options) throws IOException;
    }

    private final Trial trial;
    private int trials;

    Advice(Trial trial) {
        this.trial = trial;
    }

    IllegalArgumentException explain(MalformedInput fault, ImportOptions options) throws IOException {
        return withWays(fault, "It can be read with ", ways(fault.remedies(), options));
    }

    /** A live stream cannot be tried again. The lines that came say only that their dates need an order. */
    static IllegalArgumentException explainUntried(MalformedInput fault) {
        List<String> orders = fault.remedies().stream()
                .filter(remedy -> remedy.option() == Remedy.Option.DATE_ORDER)
                .map(Remedy::flag)
                .toList();
        return withWays(fault, "Say which with ", orders);
    }

    private static IllegalArgumentException withWays(MalformedInput fault, String lead, List<String> ways) {
        return ways.isEmpty()
                ? fault
                : new IllegalArgumentException(fault.getMessage() + " " + lead + String.join(" or ", ways), fault);
    }

    /** The first remedy that works, with those that further faults need. Orders of dates are all named. */
    private List<String> ways(List<Remedy> remedies, ImportOptions options) throws IOException {
        List<String> ways = new ArrayList<>();
        for (Remedy remedy : remedies) {
            Optional<ImportOptions> changed = options.with(remedy);
            if (changed.isPresent()
                    && (ways.isEmpty() || remedy.option() == Remedy.Option.DATE_ORDER)
                    && trials++ < MAX_TRIALS) {
                try {
                    trial.run(changed.get());
                    ways.add(remedy.flag());
                } catch (MalformedInput next) {
                    // An order under which some dates are wrong is not mended by skipping those.
                    if (remedy.option() != Remedy.Option.DATE_ORDER
                            || !next.remedies().equals(List.of(Remedy.SKIP_INVALID))) {
                        List<Remedy> others = next.remedies().stream()
                                .filter(other -> other.option() != remedy.option())
                                .toList();
                        ways(others, changed.get()).forEach(way -> ways.add(remedy.flag() + " " + way));
                    }
                }
            }
        }
        return ways;
    }
}
