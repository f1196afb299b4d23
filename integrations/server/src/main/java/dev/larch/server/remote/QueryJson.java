package dev.larch.server.remote;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Filter;
import dev.larch.Intent;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Signal;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.MemoryJson;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads queries and filters, whose fields have the names of their builders' methods. */
public final class QueryJson {
    public static final List<String> FIELDS = List.of(
            "query",
            "vector",
            "also",
            "k",
            "mode",
            "view",
            "intent",
            "order",
            "filter",
            "asOf",
            "budget",
            "recentTurns",
            "subQueries",
            "prerequisites",
            "profile",
            "zone",
            "without");
    public static final List<String> FILTER_FIELDS =
            List.of("from", "until", "speaker", "session", "kind", "tag", "metadata", "phrase");

    private QueryJson() {}

    /** The further spaces are given as spaces and not as names, since only a token that covers one can get it. */
    public static Query query(Fields fields, List<MemorySpace> also) {
        boolean hasVector = fields.vector("vector").isPresent();
        Query.Builder query =
                Query.builder(hasVector ? fields.string("query").orElse("") : fields.requiredString("query"));
        query.also(also.stream().map(MemorySpace::name).toArray(String[]::new));
        fields.vector("vector").ifPresent(query::vector);
        fields.integer("k").ifPresent(query::k);
        fields.string("mode").ifPresent(mode -> query.mode(EnumNames.parse(Query.Mode.class, mode)));
        fields.string("view").ifPresent(view -> query.view(EnumNames.parse(Query.View.class, view)));
        fields.string("intent").ifPresent(intent -> query.intent(EnumNames.parse(Intent.class, intent)));
        fields.string("order").ifPresent(order -> query.order(EnumNames.parse(Query.Order.class, order)));
        fields.object("filter").ifPresent(filter -> query.filter(filter(filter)));
        fields.time("asOf").ifPresent(query::asOf);
        fields.integer("budget").ifPresent(query::budget);
        fields.bool("profile").ifPresent(query::profile);
        fields.string("zone").map(ProfileJson::zone).ifPresent(query::zone);
        fields.bool("prerequisites").ifPresent(query::prerequisites);
        return query.recentTurns(fields.strings("recentTurns"))
                .subQueries(fields.strings("subQueries"))
                .without(fields.strings("without").stream()
                        .map(signal -> EnumNames.parse(Signal.class, signal))
                        .collect(Collectors.toSet()))
                .build();
    }

    public static Filter filter(JsonNode json) {
        Fields fields = Fields.of(json, "filter", FILTER_FIELDS);
        Filter filter = Filter.all();
        filter = fields.time("from").map(filter::from).orElse(filter);
        filter = fields.time("until").map(filter::until).orElse(filter);
        filter = fields.string("kind")
                .map(kind -> EnumNames.parse(Memory.Kind.class, kind))
                .map(filter::kind)
                .orElse(filter);
        if (json.hasNonNull("speaker")) {
            filter = filter.speaker(oneOrMany(json, fields, "speaker"));
        }
        if (json.hasNonNull("session")) {
            filter = filter.session(oneOrMany(json, fields, "session"));
        }
        for (String phrase : oneOrMany(json, fields, "phrase")) {
            filter = filter.phrase(phrase);
        }
        for (String tag : oneOrMany(json, fields, "tag")) {
            filter = filter.tag(tag);
        }
        return fields.object("metadata").isPresent() ? withMetadata(filter, json.get("metadata")) : filter;
    }

    private static Filter withMetadata(Filter filter, JsonNode metadata) {
        Filter narrowed = filter;
        for (Map.Entry<String, JsonNode> wanted : metadata.properties()) {
            Object value = MemoryJson.value(wanted.getValue());
            if (value == null) {
                throw new IllegalArgumentException(
                        "The filter's metadata has null for \"" + wanted.getKey() + "\"; expected a value to match.");
            }
            narrowed = narrowed.metadata(wanted.getKey(), value);
        }
        return narrowed;
    }

    private static String[] oneOrMany(JsonNode json, Fields fields, String name) {
        List<String> values = json.path(name).isArray()
                ? fields.strings(name)
                : fields.name(name).stream().toList();
        return values.toArray(String[]::new);
    }
}
