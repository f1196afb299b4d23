package dev.larch.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;

/** One step of a {@link ScriptedServer}'s script. */
@FunctionalInterface
public interface Reply {
    void send(Request request, HttpExchange exchange) throws IOException, InterruptedException;

    static Reply text(String text) {
        return text(text, "stop");
    }

    static Reply text(String text, String finishReason) {
        return message(object().put("role", "assistant").put("content", text), finishReason);
    }

    /** Calls one tool once for each JSON object of arguments. */
    static Reply toolCalls(String tool, String... arguments) {
        ObjectNode message = object().put("role", "assistant");
        ArrayNode calls = message.putArray("tool_calls");
        for (String json : arguments) {
            ObjectNode call = object().put("index", calls.size()).put("id", "call-" + UUID.randomUUID());
            call.put("type", "function").putObject("function").put("name", tool).put("arguments", json);
            calls.add(call);
        }
        return message(message, "tool_calls");
    }

    /** The {@link WordEmbedder}'s vectors. */
    static Reply embeddings() {
        return (request, exchange) -> {
            ObjectNode reply = envelope("list");
            ArrayNode data = reply.putArray("data");
            JsonNode input = request.body().path("input");
            boolean packed = request.body().path("encoding_format").asText().equals("base64");
            for (JsonNode text : input.isArray() ? input : reply.arrayNode().add(input)) {
                ObjectNode item = object().put("object", "embedding").put("index", data.size());
                data.add(item.set("embedding", encode(WordEmbedder.vector(text.asText()), packed)));
            }
            status(200, reply.toString()).send(request, exchange);
        };
    }

    static Reply status(int status, String body) {
        return (request, exchange) -> write(exchange, status, "application/json", body);
    }

    /** Sends the headers and then nothing, until the server closes. */
    static Reply hang() {
        return (request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
        };
    }

    default Reply withHeader(String name, String value) {
        return (request, exchange) -> {
            exchange.getResponseHeaders().set(name, value);
            send(request, exchange);
        };
    }

    private static Reply message(ObjectNode message, String finishReason) {
        return (request, exchange) -> {
            if (request.body().path("stream").asBoolean()) {
                write(exchange, 200, "text/event-stream", events(message, finishReason));
            } else {
                ObjectNode reply = envelope("chat.completion");
                choice(reply).put("finish_reason", finishReason).set("message", message);
                write(exchange, 200, "application/json", reply.toString());
            }
        };
    }

    /** Streams a text word by word, and tool calls in one piece. */
    private static String events(ObjectNode message, String finishReason) {
        StringBuilder events = new StringBuilder();
        for (String word : message.path("content").asText().split("(?<= )", -1)) {
            ObjectNode chunk = envelope("chat.completion.chunk");
            choice(chunk).set("delta", message.deepCopy().put("content", word));
            events.append("data: ").append(chunk).append("\n\n");
        }
        ObjectNode last = envelope("chat.completion.chunk");
        choice(last).put("finish_reason", finishReason).putObject("delta");
        return events + "data: " + last + "\n\ndata: [DONE]\n\n";
    }

    private static JsonNode encode(float[] vector, boolean packed) {
        ArrayNode numbers = JsonNodeFactory.instance.arrayNode();
        byte[] bytes = new byte[vector.length * Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(vector);
        for (float value : vector) {
            numbers.add(value);
        }
        return packed ? numbers.textNode(Base64.getEncoder().encodeToString(bytes)) : numbers;
    }

    private static ObjectNode choice(ObjectNode reply) {
        return reply.putArray("choices").addObject().put("index", 0);
    }

    private static ObjectNode envelope(String type) {
        ObjectNode reply = object().put("id", "reply")
                .put("object", type)
                .put("created", 1)
                .put("model", "scripted");
        reply.putObject("usage")
                .put("prompt_tokens", 1)
                .put("completion_tokens", 1)
                .put("total_tokens", 2);
        return reply;
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static void write(HttpExchange exchange, int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
