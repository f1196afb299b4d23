package dev.larch.onnx;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The environment variables of Hugging Face's libraries, with their defaults. */
final class HubSettings {
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;

    private final Map<String, String> environment;

    HubSettings(Map<String, String> environment) {
        this.environment = environment;
    }

    Path cache() {
        return path("HF_HUB_CACHE").orElseGet(() -> home().resolve("hub"));
    }

    boolean offline() {
        return flag("HF_HUB_OFFLINE");
    }

    URI endpoint() {
        String given = variable("HF_ENDPOINT").orElse("https://huggingface.co");
        if (!given.matches("https?://[\\w\\[][\\w.:/~%\\[\\]-]*")) {
            throw new IllegalArgumentException("HF_ENDPOINT is not a URL such as https://huggingface.co.");
        }
        return URI.create(given.endsWith("/") ? given : given + "/");
    }

    /** How long the hub may be silent. */
    int timeoutMillis() {
        return 1_000
                * variable("HF_HUB_DOWNLOAD_TIMEOUT")
                        .filter(seconds -> seconds.matches("\\d{1,6}"))
                        .map(Integer::parseInt)
                        .orElse(DEFAULT_TIMEOUT_SECONDS);
    }

    /** The user's token for private and gated models: the variable's, or the one that {@code hf auth login} saved. */
    Optional<String> token() {
        Optional<String> token = flag("HF_HUB_DISABLE_IMPLICIT_TOKEN")
                ? Optional.empty()
                : variable("HF_TOKEN").or(this::savedToken).map(String::strip).filter(text -> !text.isEmpty());
        // The JDK's own complaint would quote it.
        if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
            throw new IllegalArgumentException("The Hugging Face token has a space or a control character in it.");
        }
        return token;
    }

    private Optional<String> savedToken() {
        Path file = path("HF_TOKEN_PATH").orElseGet(() -> home().resolve("token"));
        try {
            return Files.isRegularFile(file) ? Optional.of(Files.readString(file)) : Optional.empty();
        } catch (IOException e) {
            throw ModelFiles.unreadable(file, e);
        }
    }

    private Path home() {
        return path("HF_HOME")
                .orElseGet(() -> path("XDG_CACHE_HOME")
                        .orElse(Path.of(userHome(), ".cache"))
                        .resolve("huggingface"));
    }

    private String userHome() {
        return variable("HOME").orElse(System.getProperty("user.home"));
    }

    private Optional<Path> path(String name) {
        return variable(name).map(text -> Path.of(text.startsWith("~/") ? userHome() + text.substring(1) : text));
    }

    private boolean flag(String name) {
        return variable(name)
                .filter(value -> value.matches("(?i)1|on|yes|true"))
                .isPresent();
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }
}
