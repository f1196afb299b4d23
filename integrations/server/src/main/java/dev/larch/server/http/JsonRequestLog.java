package dev.larch.server.http;

import static dev.larch.importers.json.MemoryJson.putText;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.json.Json;
import java.time.Instant;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.RequestLog;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.NanoTime;

/** One line of JSON for each request. Jetty's own formats quote the address. */
record JsonRequestLog(Consumer<String> lines) implements RequestLog {
    @Override
    public void log(Request request, Response response) {
        RequestLabels labels = RequestLabels.of(request);
        HttpMethod method = HttpMethod.fromString(request.getMethod());
        ObjectNode line = Json.object()
                .put("time", Instant.ofEpochMilli(Request.getTimeStamp(request)).toString())
                .put("peer", Request.getRemoteAddr(request))
                .put("method", method == null ? "other" : method.asString())
                .put("route", labels.route);
        putText(line, "tool", labels.tool);
        putText(line, "token", labels.token);
        putText(line, "space", labels.space);
        lines.accept(Json.write(line.put("status", response.getStatus())
                .put("millis", NanoTime.millisSince(request.getBeginNanoTime()))
                .put("bytes", Response.getContentBytesWritten(response))));
    }
}
