package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One operation of the API. Anything that a request has beyond its parameters and fields is refused.
 *
 * @param parameters the names that the query string may have
 * @param fields the names that the body may have
 */
record Route(
        String method, String path, List<String> parameters, List<String> fields, Function<RouteCall, Reply> answer) {

    /** A GET that reads a space. */
    static Route read(String name, List<String> parameters, Function<RouteCall, JsonNode> answer) {
        return new Route("GET", "/api/" + name, with(parameters, "space"), List.of(), answer.andThen(Reply::json));
    }

    /** A POST to a space that has a result. */
    static Route post(String name, List<String> fields, Function<RouteCall, JsonNode> answer) {
        return new Route("POST", "/api/" + name, List.of("space"), fields, answer.andThen(Reply::json));
    }

    /** A POST to a space that has none. */
    static Route command(String name, List<String> fields, Consumer<RouteCall> action) {
        return new Route("POST", "/api/" + name, List.of("space"), fields, call -> {
            action.accept(call);
            return Reply.NO_CONTENT;
        });
    }

    static List<String> with(Collection<String> names, String... more) {
        return Stream.concat(names.stream(), Stream.of(more)).toList();
    }
}
