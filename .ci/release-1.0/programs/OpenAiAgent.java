import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.openai.OpenAiEndpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Remembers a text with a server's embedder, and prints what it recalled for it and what a chat model replied. */
public final class OpenAiAgent {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Takes a folder and the text. */
    public static void main(String[] args) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", OpenAiAgent::answer);
        server.start();
        OpenAiEndpoint endpoint = OpenAiEndpoint.builder(
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1"))
                .apiKey("key")
                .retries(1)
                .build();
        try (Larch larch =
                Larch.builder().embedder(endpoint.embedder("lengths", 2)).open(Path.of(args[0]))) {
            MemorySpace ada = larch.space("ada");
            ada.recall(args[1]).hits().forEach(hit -> System.out.println("recalled " + hit.text()));
            ada.remember(args[1]);
            System.out.println("replied " + endpoint.languageModel("chat").reply("Be brief.", args[1]));
        } finally {
            server.stop(0);
        }
    }

    private static void answer(HttpExchange call) throws IOException {
        List<Object> vectors = new ArrayList<>();
        for (JsonNode text : JSON.readTree(call.getRequestBody()).path("input")) {
            vectors.add(Map.of(
                    "index", vectors.size(), "embedding", List.of(text.asText().length(), 9)));
        }
        Object choice = Map.of("message", Map.of("content", "Noted."), "finish_reason", "stop");
        byte[] body = JSON.writeValueAsString(Map.of("data", vectors, "choices", List.of(choice)))
                .getBytes(UTF_8);
        call.sendResponseHeaders(200, body.length);
        try (call) {
            call.getResponseBody().write(body);
        }
    }
}
