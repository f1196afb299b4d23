package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.server.access.Access;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One operation of the API. Anything that a request has beyond its parameters and fields is refused.
 *
 * @param access what the token must allow in the call's space
 * @param parameters the names that the query string may have
 * @param fields the names that the body may have
 * @param isBulky whether it reads whole memories, which only as many calls may do at once as the heap has room for
 */
record Route(
        String method,
        String path,
        Access access,
        List<String> parameters,
        List<String> fields,
        boolean isBulky,
        Function<RouteCall, Reply> answer) {
    private static final List<String> SPACE = List.of("space");

    static Route get(String name, List<String> parameters, Function<RouteCall, Reply> answer) {
        return new Route("GET", "/api/" + name, Access.READ, parameters, List.of(), false, answer);
    }

    /** A GET that reads a space. */
    static Route read(String name, List<String> parameters, Function<RouteCall, JsonNode> answer) {
        return get(name, with(parameters, "space"), answer.andThen(Reply::json));
    }

    /** A POST that only reads a space. */
    static Route query(String name, List<String> fields, Function<RouteCall, JsonNode> answer) {
        return new Route("POST", "/api/" + name, Access.READ, SPACE, fields, false, answer.andThen(Reply::json));
    }

    /** A POST that writes to a space, and has a result. */
    static Route write(String name, List<String> fields, Function<RouteCall, JsonNode> answer) {
        return new Route("POST", "/api/" + name, Access.WRITE, SPACE, fields, false, answer.andThen(Reply::json));
    }

    /** A POST that writes to a space, and has none. */
    static Route command(String name, List<String> fields, Consumer<RouteCall> action) {
        return new Route("POST", "/api/" + name, Access.WRITE, SPACE, fields, false, call -> {
            action.accept(call);
            return Reply.empty(204);
        });
    }

    Route bulky() {
        return new Route(method, path, access, parameters, fields, true, answer);
    }

    boolean takesASpace() {
        return parameters.contains("space");
    }

    static List<String> with(Collection<String> names, String... more) {
        return Stream.concat(names.stream(), Stream.of(more)).toList();
    }
}
