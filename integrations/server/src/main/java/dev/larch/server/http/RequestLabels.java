package dev.larch.server.http;

import org.eclipse.jetty.server.Request;

/**
 * All that the log and the metrics learn of a request. An address can hold ids and metadata, so none is taken from it
 * but a space that the token allows; the others are the server's own words.
 */
final class RequestLabels {
    private static final String ATTRIBUTE = RequestLabels.class.getName();

    volatile String route = "other";
    volatile String token = "";
    volatile String space = "";
    volatile String tool = "";

    static RequestLabels of(Request request) {
        if (request.getAttribute(ATTRIBUTE) instanceof RequestLabels known) {
            return known;
        }
        RequestLabels labels = new RequestLabels();
        request.setAttribute(ATTRIBUTE, labels);
        return labels;
    }
}
