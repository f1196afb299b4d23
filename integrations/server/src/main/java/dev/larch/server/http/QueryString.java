package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;

/** A request's parameters. One that its path does not take is refused. */
final class QueryString {
    private final Fields parameters;

    QueryString(Request request, String path, List<String> known) {
        try {
            parameters = Request.extractQueryParameters(request, UTF_8);
        } catch (RuntimeException e) {
            throw new Problem(400, "The query string is not percent-encoded UTF-8.");
        }
        for (String name : parameters.getNames()) {
            if (!known.contains(name)) {
                throw new Problem(400, "%s has no parameter \"%s\"; it takes %s.".formatted(path, name, known));
            }
        }
    }

    List<String> all(String name) {
        return parameters.getValuesOrEmpty(name);
    }

    Optional<String> one(String name) {
        List<String> values = all(name);
        if (values.size() > 1) {
            throw new Problem(
                    400, "The parameter \"%s\" is given %d times; expected once.".formatted(name, values.size()));
        }
        return values.stream().findFirst();
    }
}
