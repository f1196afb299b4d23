package dev.larch.server.http;

import static dev.larch.server.http.Route.command;
import static dev.larch.server.http.Route.get;
import static dev.larch.server.http.Route.query;
import static dev.larch.server.http.Route.read;
import static dev.larch.server.http.Route.with;
import static dev.larch.server.http.Route.write;
import static dev.larch.server.http.TreeRoutes.MEMORY_COUNT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.larch.Feedback;
import dev.larch.Filter;
import dev.larch.Memory;
import dev.larch.Query;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.server.access.Grant;
import dev.larch.server.remote.ById;
import dev.larch.server.remote.ForgetRequest;
import dev.larch.server.remote.ProfileJson;
import dev.larch.server.remote.QueryJson;
import dev.larch.server.remote.ResultJson;
import dev.larch.server.remote.YamlResource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** The API's operations. {@code openapi.yaml} describes each, and a test keeps the two in step. */
final class Routes {
    private static final List<String> NONE = List.of();
    private static final List<String> ID = List.of("id");
    private static final List<String> MEMORIES = List.of("memories");
    private static final List<String> LINK = List.of("id", "type", "targetId");

    static final List<Route> ALL = List.of(
            get("openapi.json", NONE, Routes::description),
            get("spaces", Paging.PARAMETERS, call -> Reply.json(spaces(call))),
            get("metrics", NONE, call -> Reply.json(metrics(call))),
            get("export", List.of("space"), Routes::export),
            write("remember", with(MemoryJson.FIELDS, "ifVersion"), Routes::remember),
            write("rememberAll", MEMORIES, call -> memories(call.space().rememberAll(given(call)))),
            write("importAll", MEMORIES, Routes::importAll),
            write("import", ImportRoute.FIELDS, ImportRoute::answer),
            write("update", ById.UPDATE_FIELDS, call -> MemoryJson.write(ById.update(call.space(), call.fields()))),
            write("restore", List.of("id", "version"), Routes::restore),
            write(
                    "forget",
                    ForgetRequest.FIELDS,
                    call -> ForgetRequest.of(call.fields()).thoseThatExist(call.space())),
            command("forgetAll", NONE, Routes::forgetAll),
            read("get", ID, call -> MemoryJson.write(memory(call))).bulky(),
            read("note", ID, call -> ResultJson.note(call.space().note(call.requiredParameter("id"))))
                    .bulky(),
            read("list", with(QueryJson.FILTER_FIELDS, "limit", "cursor"), Routes::list)
                    .bulky(),
            read("latest", with(QueryJson.FILTER_FIELDS, "count"), Routes::latest)
                    .bulky(),
            read(
                    "count",
                    QueryJson.FILTER_FIELDS,
                    call -> Json.object().put("count", call.space().count(filter(call)))),
            read("continuations", with(QueryJson.FILTER_FIELDS, "after", "limit"), Routes::continuations),
            query("recall", with(QueryJson.FIELDS, "explain"), Routes::recall),
            query("workingMemory", with(QueryJson.FIELDS, "session"), Routes::workingMemory),
            command("link", LINK, Routes::link),
            command("unlink", LINK, Routes::unlink),
            read("conflicts", Paging.PARAMETERS, Routes::conflicts),
            command("settle", List.of("id", "otherId", "keepOther"), Routes::settle),
            command("feedback", List.of("query", "id", "type"), Routes::feedback),
            write("correct", List.of("query", "correction"), Routes::correct),
            read("profile", NONE, ProfileRoutes::entries),
            command("profile/pin", ID, ProfileRoutes::pin),
            command("profile/dismiss", ID, ProfileRoutes::dismiss),
            command("profile/reset", ID, ProfileRoutes::reset),
            write("profile/correct", List.of("id", "text"), ProfileRoutes::correct),
            command("profile/zone", List.of("zone"), ProfileRoutes::zone),
            command("profile/user", List.of("user"), ProfileRoutes::user),
            read("tree/root", List.of("tree", MEMORY_COUNT), TreeRoutes::root),
            read("tree/node", with(ID, MEMORY_COUNT), TreeRoutes::node),
            read("tree/children", with(Paging.PARAMETERS, "id", MEMORY_COUNT), TreeRoutes::children),
            read("tree/periods", with(Paging.PARAMETERS, "id", "unit", "brief", MEMORY_COUNT), TreeRoutes::periods),
            read("tree/sources", with(Paging.PARAMETERS, "id"), TreeRoutes::sources)
                    .bulky(),
            read("stats", NONE, call -> ResultJson.stats(call.space())),
            read("check", NONE, Routes::check),
            command("awaitSummaries", NONE, call -> call.space().awaitSummaries()),
            command("compact", NONE, call -> call.space().compact()));

    private Routes() {}

    static JsonNode openApi() {
        return YamlResource.read(Routes.class, "openapi.yaml");
    }

    private static Reply description(RouteCall call) {
        JsonNode description = openApi();
        String prefix = call.settings().prefix;
        ((ObjectNode) description.at("/servers/0")).put("url", prefix.isEmpty() ? "/" : prefix);
        return Reply.json(description);
    }

    private static JsonNode check(RouteCall call) {
        return Json.object().set("faults", Json.strings(call.space().check()));
    }

    private static JsonNode spaces(RouteCall call) {
        ObjectNode page = Paging.byPosition(call, "spaces", call.store().spaces().stream(), TextNode::valueOf);
        Path directory = call.settings().directory;
        return directory != null && call.store().grant().equals(Grant.EVERYTHING)
                ? page.put("store", directory.toString())
                : page;
    }

    private static JsonNode metrics(RouteCall call) {
        ObjectNode json = Json.object();
        new TreeMap<>(call.store().metrics()).forEach(json::put);
        return json;
    }

    private static Reply export(RouteCall call) {
        return new JsonLinesReply(call.space().export().map(MemoryJson::write).iterator(), call.reader());
    }

    private static JsonNode remember(RouteCall call) {
        return MemoryJson.write(ById.remember(call.space(), call.body(), call.fields()));
    }

    private static JsonNode importAll(RouteCall call) {
        return Json.object().put("changed", call.space().importAll(given(call)));
    }

    private static JsonNode restore(RouteCall call) {
        int version = call.fields().integer("version").orElseThrow(() -> Fields.missing("version"));
        return MemoryJson.write(call.space().restore(field(call, "id"), version));
    }

    /** A caller that left the space out by mistake must not erase the default one. */
    private static void forgetAll(RouteCall call) {
        call.requiredParameter("space");
        call.space().forgetAll();
    }

    private static JsonNode list(RouteCall call) {
        return Paging.byTime(call, (cursor, limit) -> call.space().list(filter(call), cursor, limit));
    }

    private static JsonNode latest(RouteCall call) {
        return memories(call.space().latest(filter(call), Paging.size(call, "count")));
    }

    private static JsonNode continuations(RouteCall call) {
        ObjectNode json = Json.object();
        ObjectNode words = json.putObject("continuations");
        call.space().continuations(call.requiredParameter("after"), filter(call)).entrySet().stream()
                .limit(Paging.size(call, "limit"))
                .forEach(word -> words.put(word.getKey(), word.getValue()));
        return json;
    }

    private static JsonNode recall(RouteCall call) {
        boolean explain = call.fields().bool("explain").orElse(false);
        Query query = call.query();
        return ProfileJson.recall(query, call.space().recall(query), explain);
    }

    private static JsonNode workingMemory(RouteCall call) {
        String session = call.fields().name("session").orElse("");
        return ResultJson.workingMemory(call.space().workingMemory(session, call.query()));
    }

    private static void link(RouteCall call) {
        call.space().link(field(call, "id"), field(call, "type"), field(call, "targetId"));
    }

    private static void unlink(RouteCall call) {
        call.space().unlink(field(call, "id"), field(call, "type"), field(call, "targetId"));
    }

    private static JsonNode conflicts(RouteCall call) {
        return Paging.byPosition(call, "conflicts", call.space().conflicts(), ResultJson::conflict);
    }

    private static void settle(RouteCall call) {
        boolean keepOther = call.fields().bool("keepOther").orElseThrow(() -> Fields.missing("keepOther"));
        call.space().settle(field(call, "id"), field(call, "otherId"), keepOther);
    }

    private static void feedback(RouteCall call) {
        Feedback.Type type = EnumNames.parse(Feedback.Type.class, field(call, "type"));
        call.space().feedback(field(call, "query"), field(call, "id"), type);
    }

    private static JsonNode correct(RouteCall call) {
        return MemoryJson.write(call.space().correct(field(call, "query"), field(call, "correction")));
    }

    private static Memory memory(RouteCall call) {
        return ById.memory(call.space(), call.requiredParameter("id"));
    }

    private static String field(RouteCall call, String name) {
        return call.fields().requiredString(name);
    }

    private static List<Memory> given(RouteCall call) {
        if (!call.body().hasNonNull("memories")) {
            throw Fields.missing("memories");
        }
        List<Memory> memories = new ArrayList<>();
        for (JsonNode memory : call.fields().list("memories", item -> item)) {
            try {
                memories.add(MemoryJson.read(memory));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("memories[" + memories.size() + "]: " + e.getMessage(), e);
            }
        }
        return memories;
    }

    private static JsonNode memories(List<Memory> memories) {
        return Json.object().set("memories", Json.array(memories, MemoryJson::write));
    }

    private static Filter filter(RouteCall call) {
        ObjectNode filter = Json.object();
        for (String name : List.of("from", "until", "kind")) {
            call.parameter(name).ifPresent(value -> filter.put(name, value));
        }
        for (String name : List.of("speaker", "session", "tag", "phrase")) {
            if (!call.parameters(name).isEmpty()) {
                filter.set(name, Json.strings(call.parameters(name)));
            }
        }
        call.parameter("metadata").ifPresent(json -> filter.set("metadata", Json.parse(json)));
        return QueryJson.filter(filter);
    }
}
