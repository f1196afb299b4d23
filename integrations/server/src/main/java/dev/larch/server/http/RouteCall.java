package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.importers.json.Fields;
import dev.larch.server.access.Access;
import dev.larch.server.access.GrantedStore;
import dev.larch.server.remote.QueryJson;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * One request to a route, read and checked against it.
 *
 * @param reader where a streamed reply reads on
 */
record RouteCall(
        Route route,
        GrantedStore store,
        String spaceName,
        ServerSettings settings,
        QueryString queryString,
        JsonNode body,
        Executor reader) {
    RouteCall {
        if (body.has("space")) {
            throw new Problem(400, "The space goes in the address, as in " + route.path() + "?space=ada.");
        }
        Fields.of(body, "body", route.fields());
    }

    MemorySpace space() {
        return store.space(route.access(), spaceName);
    }

    /** The query in the body. The token must cover every further space that it names. */
    Query query() {
        List<String> also = fields().strings("also");
        return QueryJson.query(
                fields(),
                also.stream().map(name -> store.space(Access.READ, name)).toList());
    }

    Fields fields() {
        return Fields.of(body, "body", route.fields());
    }

    List<String> parameters(String name) {
        return queryString.all(name);
    }

    Optional<String> parameter(String name) {
        return queryString.one(name);
    }

    boolean flag(String name) {
        String value = parameter(name).orElse("false");
        if (!value.equals("true") && !value.equals("false")) {
            throw new Problem(400, "\"%s\" is \"%s\"; expected true or false.".formatted(name, value));
        }
        return value.equals("true");
    }

    String requiredParameter(String name) {
        return parameter(name).orElseThrow(() -> new Problem(400, "The parameter \"" + name + "\" is missing."));
    }
}
