package dev.larch.server.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;

/** A request to forget: by ids or by a filter, in earnest or as a dry run. */
public record ForgetRequest(List<String> ids, Optional<Filter> filter, boolean isDryRun) {
    public static final List<String> FIELDS = List.of("ids", "filter", "dryRun");

    /** Enough to see whether a filter means what was meant. */
    private static final int SHOWN = 20;

    public static ForgetRequest of(Fields fields) {
        List<String> ids = fields.strings("ids").stream().distinct().toList();
        Optional<Filter> filter = fields.object("filter").map(ForgetRequest::filter);
        if (ids.isEmpty() == filter.isEmpty()) {
            throw new IllegalArgumentException(
                    "Expected either \"ids\", the ids of one or more memories to forget, or a \"filter\".");
        }
        return new ForgetRequest(ids, filter, fields.bool("dryRun").orElse(false));
    }

    private static Filter filter(JsonNode json) {
        Filter filter = QueryJson.filter(json);
        // Every memory has all of no tags, so such a condition would leave the others to match alone.
        for (String name : List.of("tag", "phrase", "metadata")) {
            if (json.path(name).isContainerNode() && json.path(name).isEmpty()) {
                throw new IllegalArgumentException(
                        "The filter's " + name + " is empty, so it would spare nothing. Name one, or leave it out.");
            }
        }
        return withoutEmptyNames(filter);
    }

    /** An empty name is most often an unset variable or a field that a model left blank, and it matches a great deal. */
    public static Filter withoutEmptyNames(Filter filter) {
        refuseEmpty("speaker", filter.speakers());
        refuseEmpty("session", filter.sessions());
        return filter;
    }

    private static void refuseEmpty(String what, Optional<Set<String>> names) {
        if (names.orElse(Set.of()).contains("")) {
            throw new IllegalArgumentException("The filter's " + what
                    + " is empty, so it would erase the memories that have none. Name one, or forget those by id.");
        }
    }

    /** Erases nothing if one of the ids is unknown. */
    public ObjectNode allOrNone(MemorySpace space) {
        if (isDryRun) {
            ids.forEach(id -> ById.memory(space, id));
            return dryRun(space);
        }
        if (filter.isPresent()) {
            return forgotten(space.forget(filter.get()));
        }
        space.forget(ids);
        return forgotten(ids);
    }

    /** Passes over unknown ids, so that the request can be repeated. */
    public ObjectNode thoseThatExist(MemorySpace space) {
        List<String> left = ids;
        while (true) {
            List<String> present =
                    left.stream().filter(id -> space.get(id).isPresent()).toList();
            try {
                return new ForgetRequest(present, filter, isDryRun).allOrNone(space);
            } catch (NoSuchElementException forgottenMeanwhile) {
                left = present;
            }
        }
    }

    private ObjectNode dryRun(MemorySpace space) {
        Set<String> named = Set.copyOf(ids);
        List<Memory> doomed =
                space.wouldForget(filter.orElseGet(() -> Filter.all().matching(memory -> named.contains(memory.id()))));
        ObjectNode json = forgotten(List.of());
        json.set("wouldForget", Json.strings(doomed.stream().map(Memory::id).toList()));
        return json.set("memories", Json.array(doomed.stream().limit(SHOWN).toList(), ResultJson::brief));
    }

    private static ObjectNode forgotten(List<String> ids) {
        return Json.object().set("forgotten", Json.strings(ids));
    }
}
