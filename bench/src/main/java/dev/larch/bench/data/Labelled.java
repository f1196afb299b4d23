package dev.larch.bench.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Memories whose subjects are known.
 *
 * @param subjects by the memories' ids, for scoring only
 */
public record Labelled(String name, List<Item> items, Map<String, String> subjects) {
    private static final String FORMAT = "one {\"text\": ..., \"metadata\": {\"subject\": ...}} on each line";

    public static Labelled read(Path path) {
        Source source = Source.of(path);
        List<Item> items = new ArrayList<>();
        Map<String, String> subjects = new HashMap<>();
        for (Json line : Json.lines(source, FORMAT)) {
            String id = Integer.toString(items.size());
            items.add(JsonLines.item(id, line));
            subjects.put(id, line.get("metadata").get("subject").nonBlank());
        }
        if (subjects.values().stream().distinct().count() < 2) {
            throw new DataException(source.name() + " has fewer than two subjects. Expected " + FORMAT + ".");
        }
        return new Labelled(source.stem(), items, subjects);
    }
}
