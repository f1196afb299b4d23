package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls a server of the test's own, and checks each answer against the OpenAPI description. */
record Client(URI server, String token, String space) {
    record Answer(int status, Map<String, List<String>> headers, String body) {
        JsonNode json() {
            return body.isEmpty() ? Json.object() : Json.parse(body);
        }

        JsonNode ok() {
            assertThat(status).as(body).isIn(200, 204);
            return json();
        }

        String detail(int expectedStatus) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(json().path("status").asInt()).isEqualTo(expectedStatus);
            return json().path("detail").asText();
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    Client in(String otherSpace) {
        return new Client(server, token, otherSpace);
    }

    Answer get(String route) {
        return send("GET", "/api/" + route, new byte[0]);
    }

    /** The body has single quotes in place of double ones. */
    Answer post(String route, String body) {
        return send("POST", "/api/" + route, body.replace('\'', '"').getBytes(UTF_8));
    }

    /** Sends an MCP message, with headers as names and values. */
    Answer mcp(String message, String... headers) {
        return send("POST", "/mcp", message.replace('\'', '"').getBytes(UTF_8), headers);
    }

    Answer send(String method, String target, byte[] body, String... headers) {
        String inSpace = space.isEmpty() ? "" : (target.contains("?") ? "&" : "?") + "space=" + encode(space);
        try {
            URI uri = server.resolve(target + inSpace);
            HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection();
            http.setRequestMethod(method);
            http.setRequestProperty("Authorization", "Bearer " + token);
            for (int i = 0; i < headers.length; i += 2) {
                http.setRequestProperty(headers[i], headers[i + 1]);
            }
            // A stopping server gives each open connection a second.
            http.setRequestProperty("Connection", "close");
            if (method.equals("POST")) {
                http.setDoOutput(true);
                http.getOutputStream().write(body);
            }
            int status = http.getResponseCode();
            try (var in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                Answer answer = new Answer(status, http.getHeaderFields(), new String(in.readAllBytes(), UTF_8));
                if (!List.of("/mcp", "/metrics").contains(uri.getPath())) {
                    OpenApiContract.check(
                            uri.getPath(), method.toLowerCase(Locale.ROOT), answer, http.getContentType());
                }
                return answer;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a request's head and the first part of its body, and leaves the rest to the test. */
    Socket start(String methodAndPath, int length, String firstPart, String... headers) throws IOException {
        Socket socket = new Socket(server.getHost(), server.getPort());
        String head = Stream.concat(
                        Stream.of(
                                methodAndPath + " HTTP/1.1",
                                "Host: localhost",
                                "Connection: close",
                                "Authorization: Bearer " + token,
                                "Content-Length: " + length),
                        Stream.of(headers))
                .collect(Collectors.joining("\r\n", "", "\r\n\r\n"));
        socket.getOutputStream().write((head + firstPart).getBytes(UTF_8));
        return socket;
    }

    /** For what no HTTP client will send. Returns the whole response. */
    String raw(String... lines) throws IOException {
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            String request = String.join("\r\n", lines) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
