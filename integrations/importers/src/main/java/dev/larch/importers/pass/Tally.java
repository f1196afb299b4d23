package dev.larch.importers.pass;

import dev.larch.importers.json.DisplayText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What one reading found and what it passed over. */
public final class Tally {
    private final Set<String> formats = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> extraFields = new LinkedHashSet<>();
    private final Map<String, Skipped> records = new LinkedHashMap<>();
    private final Map<String, Skipped> files = new LinkedHashMap<>();
    private long memories;
    private long undated;

    private record Skipped(long count, String first) {}

    /** The number of memories that were read. */
    public long memories() {
        return memories;
    }

    /** The names of the formats that they came in. */
    public List<String> formats() {
        return List.copyOf(formats);
    }

    /** One sentence for each reason to skip, and for each assumption that was made. */
    public List<String> remarks() {
        List<String> remarks = skips();
        if (!extraFields.isEmpty()) {
            remarks.add("Kept as metadata: " + String.join(", ", extraFields) + ".");
        }
        if (undated > 0) {
            remarks.add(DisplayText.count(undated, "memory") + (undated == 1 ? " names" : " name")
                    + " no time, so the time of the import stands in.");
        }
        remarks.addAll(notes);
        return remarks;
    }

    public List<String> skips() {
        List<String> skips = new ArrayList<>();
        records.forEach((reason, skipped) -> skips.add(describe("record", reason, skipped)));
        files.forEach((reason, skipped) -> skips.add(describe("file", reason, skipped)));
        return skips;
    }

    private static String describe(String noun, String reason, Skipped skipped) {
        return "Skipped %s: %s (%s%s)."
                .formatted(
                        DisplayText.count(skipped.count(), noun),
                        reason,
                        skipped.count() > 1 ? "first: " : "",
                        skipped.first());
    }

    public void memory(String format, boolean dated) {
        undated += dated ? 0 : 1;
        memories++;
        formats.add(format);
    }

    public void skip(String reason, Supplier<String> place) {
        records.merge(reason, new Skipped(1, records.containsKey(reason) ? "" : place.get()), Tally::sum);
    }

    public void skipFile(String reason, String path) {
        files.merge(reason, new Skipped(1, path), Tally::sum);
    }

    private static Skipped sum(Skipped earlier, Skipped later) {
        return new Skipped(earlier.count() + later.count(), earlier.first());
    }

    public void note(String note) {
        notes.add(note);
    }

    public void extraField(String name) {
        if (extraFields.size() < 20) {
            extraFields.add(DisplayText.cut(name, 40));
        }
    }
}
