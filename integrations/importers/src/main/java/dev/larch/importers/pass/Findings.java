package dev.larch.importers.pass;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.time.DateReader;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the first reading learns from the whole input, for the second. */
public final class Findings {
    /** The names of Slack's members by their ids, which an export lists apart from the messages. */
    public final Map<String, String> slackNames = new HashMap<>();

    /** LoCoMo's ids repeat between conversations, so they need a prefix if there are several. */
    public final Set<String> locomoConversations = new HashSet<>();

    /** The objects around lists that were too long to hold, with the fields that came after the list. */
    public final Map<String, JsonNode> wrappers = new HashMap<>();

    private final Map<String, String> latestPrompts = new HashMap<>();
    private final Set<String> editedPrompts = new HashSet<>();
    private final Map<String, DateReader> dates = new HashMap<>();
    private final ImportOptions options;
    private final boolean live;

    public Findings(ImportOptions options, boolean live) {
        this.options = options;
        this.live = live;
    }

    /** Whether another prompt follows the same entry of a transcript later on, as far as has been read. */
    public boolean isEditedAway(String parent, String prompt) {
        if (editedPrompts.contains(prompt)) {
            return true;
        }
        String earlier = latestPrompts.put(parent, prompt);
        if (earlier != null && !earlier.equals(prompt)) {
            editedPrompts.add(earlier);
        }
        return false;
    }

    DateReader dates(InputFile file) {
        ZoneId zone = Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC);
        return dates.computeIfAbsent(file.name(), name -> new DateReader(options.dateOrder(), zone, live));
    }
}
