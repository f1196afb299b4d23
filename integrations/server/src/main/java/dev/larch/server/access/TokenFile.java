package dev.larch.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Scoped tokens, one on each line of JSON: a grant, and the SHA-256 of its secret. */
public record TokenFile(Path path) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,63}");
    private static final Pattern SHA_256 = Pattern.compile("[0-9a-f]{64}");
    private static final List<String> FIELDS =
            List.of("name", "read", "write", "readAll", "writeAll", "metrics", "sha256");

    /** The grants by the hash of their secret, oldest first. */
    public Map<String, Grant> read() throws IOException {
        Map<String, Grant> grants = new LinkedHashMap<>();
        List<String> lines;
        try (InputStream in = Files.newInputStream(path)) {
            lines = FileText.of(path.toString(), in, false).whole().lines().toList();
        }
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    add(grants, Fields.of(Json.parse(lines.get(i)), "token", FIELDS));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "%s, line %d: %s Each token is one line of JSON.".formatted(path, i + 1, e.getMessage()), e);
            }
        }
        return grants;
    }

    private static void add(Map<String, Grant> grants, Fields line) {
        String hash = line.requiredString("sha256");
        if (!SHA_256.matcher(hash).matches() || grants.containsKey(hash)) {
            throw new IllegalArgumentException(
                    "Expected \"sha256\" to be 64 hexadecimal digits that no other line has.");
        }
        grants.put(
                hash,
                new Grant(
                        checked(line.requiredString("name")),
                        line.strings("read"),
                        line.strings("write"),
                        line.bool("readAll").orElse(false),
                        line.bool("writeAll").orElse(false),
                        line.bool("metrics").orElse(false)));
    }

    private static String checked(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The token's name is \"%s\"; expected up to 64 ASCII letters and digits, with . _ @ or - after the first."
                            .formatted(name));
        }
        return name;
    }

    public static ObjectNode json(Grant grant) {
        ObjectNode json = Json.object().put("name", grant.name());
        json.set("read", Json.strings(grant.read()));
        json.set("write", Json.strings(grant.write()));
        return json.put("readAll", grant.readAll())
                .put("writeAll", grant.writeAll())
                .put("metrics", grant.metrics());
    }

    /** Adds a token, and returns its secret, which is kept nowhere. */
    public String create(Grant grant) throws IOException {
        String name = checked(grant.name());
        String secret = Secrets.fresh();
        edit(grants -> {
            if (grants.values().stream().anyMatch(other -> other.name().equals(name))) {
                throw new IllegalArgumentException(
                        "There is a token named \"" + name + "\" already. Revoke it, or choose another name.");
            }
            grants.put(Secrets.hash(secret), grant);
        });
        return secret;
    }

    public void revoke(String name) throws IOException {
        edit(grants -> {
            if (!grants.values().removeIf(grant -> grant.name().equals(name))) {
                throw new NoSuchElementException(path + " has no token named \"" + name + "\".");
            }
        });
    }

    /** Under a lock, or two edits at once could bring back a revoked token; by a rename, so a server reads no half. */
    private void edit(Consumer<Map<String, Grant>> change) throws IOException {
        Path file = Files.exists(path) ? path.toRealPath() : path;
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null && Files.notExists(folder)) {
            throw new NoSuchFileException(folder.toString());
        }
        Path draft = Path.of(file + ".new");
        try (FileChannel lockFile = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE);
                FileLock unused = lockFile.lock()) {
            boolean exists = Files.exists(file);
            Map<String, Grant> grants = exists ? read() : new LinkedHashMap<>();
            change.accept(grants);
            if (exists) {
                // Keeps the owner and permissions, so that an edit by root does not lock the server out.
                Files.copy(file, draft, COPY_ATTRIBUTES, REPLACE_EXISTING);
            }
            List<String> lines = grants.entrySet().stream()
                    .<JsonNode>map(token -> json(token.getValue()).put("sha256", token.getKey()))
                    .map(Json::write)
                    .toList();
            Files.write(draft, lines, UTF_8, CREATE, WRITE, TRUNCATE_EXISTING, SYNC);
            Files.move(draft, file, ATOMIC_MOVE);
        }
    }
}
