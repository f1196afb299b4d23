package dev.larch.openai;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.adapters.Arguments;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.adapters.RemoteEmbedder;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A server that speaks the OpenAI protocol. There is no default host, and redirects are not followed. Safe from many
 * threads, of which four are served at a time.
 *
 * <pre>{@code
 * OpenAiEndpoint ollama = OpenAiEndpoint.builder(URI.create("http://localhost:11434/v1")).build();
 * Larch larch = Larch.builder().summarizer(ollama.languageModel("qwen3").summarizer()).open(Path.of("memory"));
 * }</pre>
 *
 * <p>A failure is a {@link dev.larch.LarchException} whose message holds neither the key, a header nor any text that was sent.
 */
public final class OpenAiEndpoint {
    private final Transport transport;
    private final @Nullable Double temperature;

    private OpenAiEndpoint(Transport transport, @Nullable Double temperature) {
        this.transport = transport;
        this.temperature = temperature;
    }

    /** Starts from the URL that {@code /chat/completions} and {@code /embeddings} follow; most end in {@code /v1}. */
    public static Builder builder(URI baseUrl) {
        return new Builder(baseUrl);
    }

    /** The chat model of this name. Its replies come without reasoning or a code fence around them. */
    public LanguageModel languageModel(String model) {
        return new Chat(transport, Arguments.name("model's name", model), temperature);
    }

    /** The embedding model of this name, which is also the {@link Embedder#id}. Its dimensions cost one request. */
    public Embedder embedder(String model) {
        return embedder(model, EmbeddingOptions.defaults());
    }

    /** As {@link #embedder(String)}, for vectors of this length, which a model such as text-embedding-3 shortens its
     * own to. A store then opens while the server is down. */
    public Embedder embedder(String model, int dimensions) {
        return embedder(model, EmbeddingOptions.defaults().dimensions(dimensions));
    }

    /** As {@link #embedder(String)}, with prefixes, a limit on tokens or dimensions. */
    public Embedder embedder(String model, EmbeddingOptions options) {
        return new RemoteEmbedder(model, options, new Embeddings(transport, model, RemoteEmbedder.dimensions(options)));
    }

    /** An endpoint's settings. */
    public static final class Builder {
        private final URI baseUrl;
        private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private String apiKey = "";
        private Duration timeout = Duration.ofSeconds(110);
        private int retries = 3;
        private @Nullable Double temperature;
        private Pace.Timer timer = Pace.Timer.SYSTEM;

        private Builder(URI baseUrl) {
            String scheme = String.valueOf(baseUrl.getScheme()).toLowerCase(Locale.ROOT);
            // A URL that is refused may hold a secret, so these messages do not repeat it.
            if (!(scheme.equals("http") || scheme.equals("https")) || baseUrl.getHost() == null) {
                throw new IllegalArgumentException(
                        "The endpoint's URL needs http:// or https:// and a host, as in http://localhost:11434/v1.");
            }
            if (baseUrl.getRawUserInfo() != null) {
                throw new IllegalArgumentException(
                        "The endpoint's URL holds a user name or password. Give the secret as the API key instead.");
            }
            Arguments.range("endpoint's port", baseUrl.getPort(), -1, 65_535);
            this.baseUrl = baseUrl;
        }

        /** Sends this as the bearer token. Null or blank, as from an unset environment variable, sends none. */
        public Builder apiKey(@Nullable String apiKey) {
            String key = apiKey == null ? "" : apiKey.strip();
            if (!key.chars().allMatch(c -> c > ' ' && c <= '~')) {
                throw new IllegalArgumentException(
                        "The API key holds a space, a line break or a character outside ASCII. Copy it again.");
            }
            this.apiKey = key;
            return this;
        }

        /**
         * Sends this header with every request, for a server that takes no bearer token, such as Azure's {@code
         * api-key}. It replaces an earlier one of the same name, and {@code Authorization} replaces the API key.
         */
        public Builder header(String name, String value) {
            // Either may be a secret, if the two were mixed up, so no message repeats them.
            if (!name.matches("(?i)(?!(connection|content-length|expect|host|upgrade)$)[\\w!#$%&'*+.^`|~-]+")) {
                throw new IllegalArgumentException(
                        "A header's name is not a word such as api-key, or is one that the HTTP client sets itself.");
            }
            if (!value.strip().matches("[ -~]+")) {
                throw new IllegalArgumentException(
                        "A header's value is empty, or holds a line break or a character outside ASCII. Copy it again.");
            }
            headers.put(name, value.strip());
            return this;
        }

        /** The most that one call takes, retries and waits included; 110 seconds by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.toDays() > 36_500) {
                throw new IllegalArgumentException(
                        "The time-out is " + timeout + "; expected a millisecond to a hundred years.");
            }
            this.timeout = timeout;
            return this;
        }

        /** How often a call is repeated after a 408, 429, server error or broken connection: 0 to 10, 3 by default. */
        public Builder retries(int retries) {
            this.retries = Arguments.range("number of retries", retries, 0, 10);
            return this;
        }

        /** The sampling temperature, from 0 to 2. By default none is sent, since some reasoning models refuse one. */
        public Builder temperature(double temperature) {
            if (!(temperature >= 0 && temperature <= 2)) {
                throw new IllegalArgumentException("The temperature is " + temperature + "; expected 0 to 2.");
            }
            this.temperature = temperature;
            return this;
        }

        Builder timer(Pace.Timer timer) {
            this.timer = timer;
            return this;
        }

        /** Returns the endpoint, without contacting it. */
        public OpenAiEndpoint build() {
            Map<String, String> sent = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            if (!apiKey.isEmpty()) {
                sent.put("Authorization", "Bearer " + apiKey);
            }
            sent.putAll(headers);
            return new OpenAiEndpoint(new Transport(baseUrl, sent, timeout, retries, new Pace(timer)), temperature);
        }
    }
}
