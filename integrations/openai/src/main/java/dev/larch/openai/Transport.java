package dev.larch.openai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.larch.LarchException;
import dev.larch.adapters.RemoteEmbedder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;

/**
 * Posts JSON with retries, within one deadline for the whole call. Servers repeat the key and the prompt in their error
 * texts, so a failure reports only the status and the error's code, and has no cause that could hold more.
 */
final class Transport {
    /** The cause of a failure when the server understood the request, and found fault with a field. */
    static final class BadRequest extends Exception {
        private static final long serialVersionUID = 1L;
    }

    private static final int AT_ONCE = 4;
    private static final ObjectMapper JSON = new ObjectMapper();

    // The default, HTTP/2, asks a plain-text server for an upgrade, on which some drop the request's body.
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Semaphore places = new Semaphore(AT_ONCE, true);
    private final String base;
    private final String query;
    private final Map<String, String> headers;
    private final Duration timeout;
    private final int retries;
    private final Pace pace;

    Transport(URI baseUrl, Map<String, String> headers, Duration timeout, int retries, Pace pace) {
        this.base = baseUrl.getScheme() + "://" + baseUrl.getRawAuthority()
                + baseUrl.getRawPath().replaceFirst("/+$", "") + "/";
        this.query = baseUrl.getRawQuery() == null ? "" : "?" + baseUrl.getRawQuery();
        this.headers = headers;
        this.timeout = timeout;
        this.retries = retries;
        this.pace = pace;
    }

    JsonNode post(String path, JsonNode body) {
        try {
            return retry(path, request(path, body), pace.now().plus(timeout));
        } catch (TimeoutException late) {
            throw failure(path, "did not answer within " + timeout.toMillis() + " ms");
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new LarchException(
                    LarchException.Reason.INTERRUPTED, "Interrupted while waiting for " + base + path + ".", null);
        }
    }

    LarchException failure(String path, String fault) {
        return new LarchException(LarchException.Reason.MODEL, base + path + " " + fault + ".", null);
    }

    private HttpRequest request(String path, JsonNode body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path + query))
                .header("Content-Type", "application/json")
                .header("Accept", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
        headers.forEach(request::setHeader);
        return request.build();
    }

    private JsonNode retry(String path, HttpRequest request, Instant deadline)
            throws InterruptedException, TimeoutException {
        String fault = "asked for a pause with Retry-After";
        for (int attempt = 0; attempt <= retries; attempt++) {
            Duration wait = pace.waitBefore(attempt);
            if (wait.toMillis() >= millisUntil(deadline)) {
                throw failure(path, fault + "; the next try, in " + wait.toMillis() + " ms, is past the time-out");
            }
            pace.sleep(wait);
            try {
                HttpResponse<byte[]> response = send(request, deadline);
                if (response.statusCode() / 100 == 2) {
                    return content(path, response.body());
                }
                fault = describe(response);
                refuseInput(path, response, fault);
                if (!isPassing(response.statusCode())) {
                    break;
                }
                pace.obey(response.headers());
            } catch (ExecutionException broken) {
                Throwable cause = broken.getCause() == null ? broken : broken.getCause();
                fault = "could not be reached, or hung up (" + cause.getClass().getSimpleName()
                        + "); check the URL and that the server runs";
            }
        }
        throw failure(path, fault);
    }

    /** llama.cpp and some proxies answer 500 to input that they will never take, so the status alone does not tell. */
    private void refuseInput(String path, HttpResponse<byte[]> response, String fault) {
        int status = response.statusCode();
        boolean badRequest = status == 400 || status == 422;
        String error = badRequest || status == 500 ? new String(response.body(), UTF_8) : "";
        if (status == 413 || RemoteEmbedder.saysTooLong(error)) {
            throw failure(path, "answered " + status + ": the input is too long; lower the model's number of tokens");
        }
        if (badRequest || error.contains("dimensions")) {
            throw new LarchException(LarchException.Reason.MODEL, base + path + " " + fault + ".", new BadRequest());
        }
    }

    /** A request's own time-out ends with the headers, so the wait for the whole body is timed here. */
    private HttpResponse<byte[]> send(HttpRequest request, Instant deadline)
            throws InterruptedException, TimeoutException, ExecutionException {
        if (!places.tryAcquire(millisUntil(deadline), MILLISECONDS)) {
            throw new TimeoutException();
        }
        try {
            Future<HttpResponse<byte[]>> response = client.sendAsync(request, unused -> new BoundedBody());
            try {
                return response.get(millisUntil(deadline), MILLISECONDS);
            } finally {
                response.cancel(true);
            }
        } finally {
            places.release();
        }
    }

    private long millisUntil(Instant deadline) {
        return Duration.between(pace.now(), deadline).toMillis();
    }

    private JsonNode content(String path, byte[] body) {
        if (body.length > BoundedBody.LIMIT) {
            throw failure(path, "sent more than the limit of " + (BoundedBody.LIMIT >> 20) + " MiB");
        }
        JsonNode content = parse(body);
        if (!content.isObject()) {
            throw failure(path, "sent something other than a whole JSON object; check the URL");
        }
        return content;
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static boolean isPassing(int status) {
        return status == 408 || status == 429 || (status >= 500 && status != 501);
    }

    private String describe(HttpResponse<byte[]> response) {
        JsonNode error = parse(response.body()).path("error");
        String code =
                error.path(error.path("code").isTextual() ? "code" : "type").asText();
        boolean plain = code.matches("[a-z_]{1,48}")
                && headers.values().stream()
                        .noneMatch(value -> code.contains(value.substring(value.lastIndexOf(' ') + 1)));
        return "answered " + response.statusCode() + (plain ? " (" + code + ")" : "") + advice(response.statusCode());
    }

    private String advice(int status) {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> "; redirects are not followed, so give the final URL";
            case 400, 413, 422 -> "; check the model's name, and that its context is large enough";
            case 401, 403 -> headers.isEmpty() ? "; it needs an API key" : "; check the API key";
            case 404, 405 -> "; check the model's name and the URL, which usually ends in /v1";
            case 429 -> "; it is over its rate limit or quota";
            default -> "";
        };
    }
}
