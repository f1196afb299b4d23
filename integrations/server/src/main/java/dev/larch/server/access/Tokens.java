package dev.larch.server.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tokens that a server accepts. Each request looks whether their file has changed, so a revocation holds at once. */
public final class Tokens {
    private static final System.Logger LOG = System.getLogger(Tokens.class.getName());

    /** File times are coarse, so a file this young may change again without showing it. */
    private static final Duration SETTLING = Duration.ofSeconds(2);

    private final String operatorsHash;
    private final @Nullable TokenFile file;
    private Map<String, Grant> grants = Map.of();
    private List<?> stamp = List.of();
    private boolean readable = true;

    /** Accepts the operator's secret, which opens everything, and the tokens of a file; either may be absent. */
    public Tokens(@Nullable String operators, @Nullable TokenFile file) {
        this.operatorsHash = operators == null ? "" : Secrets.hash(operators);
        this.file = file;
    }

    /** Hashes are compared, so the time that it takes tells nothing about a secret. */
    public Optional<Grant> find(String secret) {
        String hash = Secrets.hash(secret);
        return Optional.ofNullable(
                hash.equals(operatorsHash) ? Grant.EVERYTHING : current().get(hash));
    }

    /** Whether the file can be read. While it cannot, none of its tokens is accepted. */
    public synchronized boolean isReadable() {
        current();
        return readable;
    }

    private synchronized Map<String, Grant> current() {
        if (file == null) {
            return grants;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(file.path(), BasicFileAttributes.class);
            List<?> seen = Arrays.asList(now.fileKey(), now.lastModifiedTime(), now.size());
            if (!seen.equals(stamp)) {
                boolean settled =
                        now.lastModifiedTime().toInstant().plus(SETTLING).isBefore(Instant.now());
                grants = file.read();
                stamp = settled ? seen : List.of();
            }
            readable = true;
        } catch (IOException | IllegalArgumentException e) {
            if (readable) {
                LOG.log(System.Logger.Level.WARNING, "No scoped token is accepted until their file can be read: " + e);
            }
            grants = Map.of();
            stamp = List.of();
            readable = false;
        }
        return grants;
    }
}
