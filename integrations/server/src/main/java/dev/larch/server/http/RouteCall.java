package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.JsonBytes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** One request to a route, read and checked against it. */
final class RouteCall {
    private final Larch larch;
    private final String defaultSpace;
    private final org.eclipse.jetty.util.Fields parameters;
    private final JsonNode body;
    private final Fields fields;

    RouteCall(Larch larch, String defaultSpace, Route route, Request request) {
        this.larch = larch;
        this.defaultSpace = defaultSpace;
        this.body = route.method().equals("POST") ? readBody(request) : Json.object();
        this.parameters = readParameters(request, route);
        if (body.has("space")) {
            throw new Problem(400, "The space goes in the address, as in " + route.path() + "?space=ada.");
        }
        this.fields = Fields.of(body, "body", route.fields());
    }

    Larch larch() {
        return larch;
    }

    MemorySpace space() {
        return larch.space(parameter("space").orElse(defaultSpace));
    }

    JsonNode body() {
        return body;
    }

    Fields fields() {
        return fields;
    }

    List<String> parameters(String name) {
        return parameters.getValuesOrEmpty(name);
    }

    Optional<String> parameter(String name) {
        List<String> values = parameters(name);
        if (values.size() > 1) {
            throw new Problem(
                    400, "The parameter \"%s\" is given %d times; expected once.".formatted(name, values.size()));
        }
        return values.stream().findFirst();
    }

    String requiredParameter(String name) {
        return parameter(name).orElseThrow(() -> new Problem(400, "The parameter \"" + name + "\" is missing."));
    }

    private static org.eclipse.jetty.util.Fields readParameters(Request request, Route route) {
        org.eclipse.jetty.util.Fields parameters;
        try {
            parameters = Request.extractQueryParameters(request, UTF_8);
        } catch (RuntimeException e) {
            throw new Problem(400, "The query string is not percent-encoded UTF-8.");
        }
        for (String name : parameters.getNames()) {
            if (!route.parameters().contains(name)) {
                throw new Problem(
                        400,
                        "%s has no parameter \"%s\"; it takes %s.".formatted(route.path(), name, route.parameters()));
            }
        }
        return parameters;
    }

    private static JsonNode readBody(Request request) {
        if (request.getLength() > JsonBytes.MAX) {
            throw tooLarge();
        }
        try {
            byte[] bytes = Content.Source.asInputStream(request).readNBytes(JsonBytes.MAX + 1);
            if (bytes.length > JsonBytes.MAX) {
                throw tooLarge();
            }
            JsonNode body = JsonBytes.parse(bytes);
            return body.isMissingNode() ? Json.object() : body;
        } catch (IOException e) {
            throw new Problem(400, "The body ended or stalled before it was complete.");
        }
    }

    private static Problem tooLarge() {
        return new Problem(413, "The body is over the limit of " + (JsonBytes.MAX >> 20) + " MiB. Send it in parts.");
    }
}
