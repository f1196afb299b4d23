package dev.larch.importers.reader;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Edits and regenerated answers leave branches. A conversation is the path to the message that was shown last. */
final class Branches {
    private Branches() {}

    /** The ids from the first message to this one, given each message's parent. */
    static List<String> pathTo(String last, Map<String, String> parents) {
        Set<String> path = new LinkedHashSet<>();
        for (String id = last; parents.containsKey(id); id = parents.get(id)) {
            if (!path.add(id)) {
                throw new IllegalArgumentException("The conversation's messages are their own ancestors.");
            }
        }
        List<String> ids = new ArrayList<>(path);
        Collections.reverse(ids);
        return ids;
    }
}
