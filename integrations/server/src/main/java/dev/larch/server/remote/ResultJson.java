package dev.larch.server.remote;

import static dev.larch.importers.json.MemoryJson.putItems;
import static dev.larch.importers.json.MemoryJson.putText;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Conflict;
import dev.larch.Hit;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Node;
import dev.larch.Note;
import dev.larch.Recall;
import dev.larch.Stats;
import dev.larch.Tree;
import dev.larch.TreeView;
import dev.larch.WorkingMemory;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.util.List;
import java.util.TreeMap;

/** What a space answers with, as JSON. Fields have the names of the API's methods. */
public final class ResultJson {
    private ResultJson() {}

    /** With {@code explain}, it also has the work that was done, and each hit's signals and paths. */
    public static ObjectNode recall(Recall recall, boolean explain) {
        ObjectNode json = Json.object().put("query", recall.query());
        json.set("hits", Json.array(recall.hits(), hit -> hit(hit, explain)));
        json.put("intent", EnumNames.of(recall.intent())).put("nothingRelevant", recall.nothingRelevant());
        putItems(json, "leftOut", Json.strings(recall.leftOut()));
        putItems(json, "unknownNames", Json.strings(recall.unknownNames()));
        json.put("context", recall.context()).put("tokens", recall.tokens());
        json.put("comparisons", recall.comparisons());
        if (explain) {
            json.put("postings", recall.postings()).put("timeNodes", recall.timeNodes());
            json.set("visited", Json.strings(recall.visited()));
        }
        return json;
    }

    /** The hit's own fields, and then those of its memory or node that are not bulky. */
    public static ObjectNode hit(Hit hit, boolean explain) {
        ObjectNode json = Json.object()
                .put("id", hit.id())
                .put("type", EnumNames.of(hit.type()))
                .put("text", hit.text())
                .put("score", hit.score())
                .put("space", hit.space());
        putItems(
                json,
                "speaksOf",
                Json.array(
                        hit.speaksOf(),
                        days -> Json.object()
                                .put("first", days.first().toString())
                                .put("last", days.last().toString())));
        hit.memory().ifPresent(memory -> json.setAll(brief(memory).remove(List.of("id", "text"))));
        hit.node().ifPresent(node -> json.setAll(node(node).remove(List.of("id", "summary"))));
        putItems(json, "repeats", Json.strings(hit.repeats()));
        hit.outdated().ifPresent(conflict -> json.set("outdated", conflict(conflict)));
        putItems(json, "changedPrerequisites", Json.strings(hit.changedPrerequisites()));
        if (explain) {
            ObjectNode signals = json.putObject("signals");
            new TreeMap<>(hit.signals()).forEach((signal, share) -> signals.put(EnumNames.of(signal), share));
            ObjectNode path = json.putObject("path");
            for (Tree tree : Tree.values()) {
                path.set(EnumNames.of(tree), Json.strings(hit.path(tree)));
            }
        }
        return json;
    }

    public static ObjectNode node(Node node) {
        ObjectNode json = Json.object().put("id", node.id()).put("tree", EnumNames.of(node.tree()));
        json.put("label", node.label()).put("summary", node.summary());
        json.put("size", node.size()).put("childCount", node.childCount());
        putItems(json, "quoted", Json.strings(node.quoted()));
        if (node.stale()) {
            json.put("stale", true);
        }
        if (node.isSession()) {
            json.put("isSession", true);
        }
        node.period()
                .ifPresent(period -> json.putObject("period")
                        .put("unit", EnumNames.of(period.unit()))
                        .put("first", period.first().toString()));
        node.memory().ifPresent(memory -> json.set("memory", brief(memory)));
        return json;
    }

    public static ObjectNode note(Note note) {
        ObjectNode json = Json.object();
        json.set("memory", MemoryJson.write(note.memory()));
        json.put("status", EnumNames.of(note.status())).put("strength", note.strength());
        note.replacedBy().ifPresent(replacement -> json.set("replacedBy", brief(replacement)));
        putItems(json, "replaces", Json.array(note.replaces(), ResultJson::brief));
        json.set("keywords", Json.strings(note.keywords()));
        json.set("related", Json.array(note.related(), ResultJson::brief));
        json.set("conflicts", Json.array(note.conflicts(), ResultJson::conflict));
        putItems(json, "changedPrerequisites", Json.strings(note.changedPrerequisites()));
        return json;
    }

    public static ObjectNode conflict(Conflict conflict) {
        ObjectNode json = Json.object();
        json.set("older", brief(conflict.older()));
        json.set("newer", brief(conflict.newer()));
        return json.put("was", conflict.was()).put("now", conflict.now());
    }

    /** The space's {@link Stats}, with the shape of each tree, and its zone if it has one. */
    public static ObjectNode stats(MemorySpace space) {
        Stats stats = space.stats();
        ObjectNode json = Json.object().put("memories", stats.memories()).put("storage", stats.storage());
        for (Tree tree : Tree.values()) {
            TreeView view = space.tree(tree);
            json.putObject(EnumNames.of(tree) + "Tree")
                    .put("depth", view.depth())
                    .put("maxChildren", view.maxChildren());
        }
        space.profile().zone().ifPresent(zone -> json.put("zone", zone.getId()));
        return json.put("space", space.name())
                .put("leaves", stats.leaves())
                .put("sessions", stats.sessions())
                .put("staleSummaries", stats.staleSummaries())
                .put("embedder", stats.embedder())
                .put("kernel", stats.kernel());
    }

    public static ObjectNode workingMemory(WorkingMemory working) {
        ObjectNode json = Json.object();
        json.set("pinned", Json.array(working.pinned(), ResultJson::brief));
        putText(json, "instructions", working.instructions());
        putItems(json, "profile", Json.array(working.profile(), ProfileJson::entry));
        putText(json, "summary", working.summary());
        json.set("recalled", Json.array(working.recalled(), hit -> hit(hit, false)));
        json.set("turns", Json.array(working.turns(), MemoryJson::write));
        return json.put("background", working.background())
                .put("context", working.context())
                .put("tokens", working.tokens());
    }

    /** A memory without its vector, payload, feedback and history. */
    public static ObjectNode brief(Memory memory) {
        return MemoryJson.write(memory).remove(List.of("vector", "payload", "feedback", "history"));
    }
}
