package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.larch.server.remote.JsonBytes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefusalTest {
    private static final String SPACES = "GET /api/spaces HTTP/1.1";
    private static final String HOST = "Host: localhost:5272";
    private static final String BEARER = "Authorization: Bearer " + TestServer.TOKEN;

    @RegisterExtension
    final TestServer server = new TestServer();

    @Test
    void everyRouteNeedsTheToken() throws IOException {
        for (Route route : Routes.ALL) {
            assertThat(server.client().raw(route.method() + " " + route.path() + " HTTP/1.1", HOST))
                    .startsWith("HTTP/1.1 401")
                    .contains("WWW-Authenticate: Bearer", "The token is missing");
        }
    }

    @Test
    void soDoTheEndpointsBesideThem() throws IOException {
        assertThat(server.client().raw("POST /mcp HTTP/1.1", HOST)).startsWith("HTTP/1.1 401");
        assertThat(server.client().raw("GET /metrics HTTP/1.1", HOST)).startsWith("HTTP/1.1 401");
        assertThat(server.client().raw("POST /mcp HTTP/1.1", HOST, BEARER, "Origin: http://other.example"))
                .startsWith("HTTP/1.1 403");
    }

    @Test
    void aNearlyRightTokenIsWrongEvenAfterTheRightOne() throws IOException {
        for (String token : List.of("OPEN-SESAME", "open-sesam", "open-sesame2")) {
            assertThat(server.client().raw(SPACES, HOST, BEARER, "", SPACES, HOST, "Authorization: Bearer " + token))
                    .containsSubsequence("HTTP/1.1 200", "HTTP/1.1 401", "not this server's token");
        }
    }

    @Test
    void anotherHostOrOriginIsRefusedEvenWithTheToken() throws IOException {
        Client api = server.client();

        assertThat(api.raw(SPACES, HOST, BEARER, "Origin: http://localhost:5272"))
                .startsWith("HTTP/1.1 200");
        for (String host : List.of("other.example", "localhost.other.example", "127.0.0.1.other.example:80")) {
            assertThat(api.raw(SPACES, "Host: " + host, BEARER)).startsWith("HTTP/1.1 403");
            assertThat(api.raw("GET / HTTP/1.1", "Host: " + host)).startsWith("HTTP/1.1 403");
        }
        for (String origin : List.of("http://other.example", "http://localhost:8080", "null")) {
            assertThat(api.raw(SPACES, HOST, BEARER, "Origin: " + origin))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("Access-Control-Allow");
        }
    }

    @Test
    void aBodyPastTheLimitIsRefused() throws IOException {
        String length = "Content-Length: " + (JsonBytes.MAX + 1);

        assertThat(server.client().raw("POST /api/remember HTTP/1.1", HOST, BEARER, length, "Expect: 100-continue"))
                .startsWith("HTTP/1.1 413")
                .contains("32 MiB");
    }

    @Test
    void badInputIsNamedAndNothingIsStored() {
        Map<String, String> causes = Map.of(
                "{'text': 'cut", "cut off",
                "{'txt': 'hello'}", "\"txt\"",
                "{'text': 7}", "expected a string",
                "{'text': ' '}", "blank",
                "{'text': 'a', 'time': 'Friday'}", "\"Friday\"",
                "{'text': 'a', 'vector': [1, 2]}", "384",
                "{'text': 'a', 'space': 'ada'}", "?space=ada",
                "[]", "expected an object");
        Client api = server.client();

        causes.forEach((body, cause) ->
                assertThat(api.post("remember", body).detail(400)).contains(cause));
        assertThat(api.post("rememberAll", "{'memories': [{'text': 'fine'}, {}]}")
                        .detail(400))
                .startsWith("memories[1]");
        assertThat(api.send("POST", "/api/remember", "{\"text\": \"café\"}".getBytes(ISO_8859_1))
                        .detail(400))
                .contains("UTF-8");
        assertThat(api.post("remember?spcae=ada", "{'text': 'a'}").detail(400)).contains("\"spcae\"");
        assertThat(api.post("recall", "{'query': 'a', 'mode': 'fast'}").detail(400))
                .contains("flat-hybrid");
        assertThat(server.larch().spaces()).isEmpty();
    }

    @Test
    void aByteOrderMarkIsNoFault() {
        byte[] body = "\uFEFF{\"text\": \"café\"}".getBytes(UTF_8);

        assertThat(server.client()
                        .send("POST", "/api/remember", body)
                        .ok()
                        .path("text")
                        .asText())
                .isEqualTo("café");
    }

    @Test
    void aWrongRouteMethodOrRequestLineGetsProblemDetails() throws IOException {
        Client api = server.client();

        assertThat(api.get("nothing").detail(404)).contains("/api/openapi.json");
        assertThat(api.get("forget").headers()).containsEntry("Allow", List.of("POST"));
        assertThat(api.get("tree/node?id=topic:999").detail(404)).contains("reshape");
        assertThat(api.raw("GET /%zz HTTP/1.1", HOST))
                .startsWith("HTTP/1.1 400")
                .contains("application/problem+json");
    }

    @Test
    void aFailureOfTheStoreCarriesItsReason() {
        server.larch().close();

        Client.Answer answer = server.client().post("remember", "{'text': 'Too late.'}");

        assertThat(answer.detail(503)).contains("closed");
        assertThat(answer.json().path("reason").asText()).isEqualTo("unavailable");
    }

    @Test
    void thePageAndItsLibraryNeedNoTokenAndMayReachNoOtherHost() throws IOException {
        for (String file : List.of("/", "/main.js", "/d3.min.js")) {
            assertThat(server.client().raw("HEAD " + file + " HTTP/1.1", HOST))
                    .startsWith("HTTP/1.1 200")
                    .contains("Content-Security-Policy: default-src 'none'; script-src 'self';");
        }
        assertThat(server.client().raw("GET /Routes.class HTTP/1.1", HOST)).startsWith("HTTP/1.1 404");
    }
}
