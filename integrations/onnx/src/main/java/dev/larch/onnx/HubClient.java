package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.LarchException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Downloads one model's files from Hugging Face or a mirror. It is the only class here that opens a connection. It uses
 * {@link HttpURLConnection} because that can time out on silence in the middle of a body.
 */
final class HubClient {
    private static final int MOST_REDIRECTS = 8;
    private static final int BUFFER = 1 << 18;
    private static final Pattern HASH = Pattern.compile("(?:W/)?\"?([0-9a-f]{64}|[0-9a-f]{40})\"?");
    private static final int SHA_256_DIGITS = 64;

    /** The last answer to a request, with the first of each header that the hub gave on the way to it. */
    private record Answer(HttpURLConnection connection, int status, String commit, String hash)
            implements AutoCloseable {
        @Override
        public void close() {
            connection.disconnect();
        }
    }

    private final HubSettings settings;
    private final String model;
    private final ModelHub.Progress progress;

    HubClient(HubSettings settings, String model, ModelHub.Progress progress) {
        this.settings = settings;
        this.model = model;
        this.progress = progress;
    }

    /** The commit that a branch or a tag is at. */
    String commit(String revision) {
        try (Answer answer = request("HEAD", revision, "config.json")) {
            requireOk(answer, revision, "config.json");
            if (!answer.commit().matches("[0-9a-f]{40}")) {
                throw failure("config.json", "the answer names no commit", null);
            }
            return answer.commit();
        } catch (IOException e) {
            throw failure("config.json", e.toString(), e);
        }
    }

    /** Writes a file, unless content with its hash is known, and returns the hash. Empty if there is no such file. */
    Optional<String> download(String commit, String file, Path target, Predicate<String> known) {
        // Some mirrors give the hash only in answer to HEAD.
        try (Answer head = request("HEAD", commit, file)) {
            if (head.status() == HttpURLConnection.HTTP_NOT_FOUND && !file.equals("config.json")) {
                return Optional.empty();
            }
            requireOk(head, commit, file);
            if (head.hash().isEmpty()) {
                throw failure(file, "the answer gives no hash to check it by", null);
            }
            if (!known.test(head.hash())) {
                try (Answer body = request("GET", commit, file)) {
                    requireOk(body, commit, file);
                    copy(body.connection(), file, target);
                }
                if (!hash(target, head.hash().length() == SHA_256_DIGITS).equals(head.hash())) {
                    throw failure(file, "what arrived is cut short or does not match its hash", null);
                }
            }
            return Optional.of(head.hash());
        } catch (IOException e) {
            throw failure(file, e.toString(), e);
        }
    }

    private void copy(HttpURLConnection connection, String file, Path target) throws IOException {
        long total = connection.getContentLengthLong();
        try (InputStream in = connection.getInputStream();
                OutputStream out = Files.newOutputStream(target)) {
            byte[] buffer = new byte[BUFFER];
            long done = 0;
            progress.downloaded(model + "/" + file, done, total);
            for (int read; (read = in.readNBytes(buffer, 0, BUFFER)) > 0; ) {
                out.write(buffer, 0, read);
                done += read;
                progress.downloaded(model + "/" + file, done, total);
            }
        }
        try (FileChannel written = FileChannel.open(target, StandardOpenOption.WRITE)) {
            written.force(true);
        }
    }

    /** A large file goes by its SHA-256, and a small one by its id in Git. */
    private static String hash(Path file, boolean large) throws IOException {
        MessageDigest digest = Fingerprint.digest(large ? "SHA-256" : "SHA-1");
        if (!large) {
            digest.update(("blob " + Files.size(file) + "\0").getBytes(UTF_8));
        }
        Fingerprint.read(file, digest::update);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Follows redirects by itself, since the hash is in the first answer and the token is for the hub alone. */
    private Answer request(String method, String revision, String file) throws IOException {
        URI hub = settings.endpoint();
        URI place = hub.resolve(model + "/resolve/" + revision + "/" + file);
        String commit = "";
        String hash = "";
        for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
            boolean atHub = hub.getScheme().equals(place.getScheme())
                    && hub.getAuthority().equals(place.getAuthority());
            HttpURLConnection connection = connect(method, place, atHub);
            int status = connection.getResponseCode();
            String next = status / 100 == 3 ? connection.getHeaderField("Location") : null;
            commit = commit.isEmpty() ? header(connection, "X-Repo-Commit") : commit;
            hash = hash.isEmpty() ? hashIn(header(connection, "X-Linked-Etag")) : hash;
            hash = hash.isEmpty() && next == null ? hashIn(header(connection, "ETag")) : hash;
            if (next == null) {
                return new Answer(connection, status, commit, hash);
            }
            // A link to the storage may be signed for GET alone, and has nothing to add.
            if (method.equals("HEAD") && !hash.isEmpty()) {
                return new Answer(connection, HttpURLConnection.HTTP_OK, commit, hash);
            }
            connection.disconnect();
            place = place.resolve(next);
            if (!List.of("https", hub.getScheme()).contains(place.getScheme())) {
                throw new IOException("a redirect leaves HTTPS");
            }
        }
        throw new IOException("too many redirects");
    }

    private HttpURLConnection connect(String method, URI place, boolean atHub) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) place.toURL().openConnection();
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(settings.timeoutMillis());
        connection.setReadTimeout(settings.timeoutMillis());
        connection.setRequestProperty("User-Agent", "larch");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        if (atHub) {
            settings.token().ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
        }
        return connection;
    }

    private static String header(HttpURLConnection connection, String name) {
        return Objects.requireNonNullElse(connection.getHeaderField(name), "");
    }

    private static String hashIn(String tag) {
        Matcher hash = HASH.matcher(tag);
        return hash.matches() ? hash.group(1) : "";
    }

    private void requireOk(Answer answer, String revision, String file) {
        if (List.of(401, 403, 404).contains(answer.status())) {
            throw new IllegalArgumentException(
                    model + " is not a folder, and " + settings.endpoint().getHost()
                            + " answers " + answer.status() + " for its " + file + " at " + revision
                            + ". Check the name; a private or gated model needs HF_TOKEN.");
        }
        if (answer.status() != HttpURLConnection.HTTP_OK) {
            throw failure(file, "the answer is " + answer.status(), null);
        }
    }

    private LarchException failure(String file, String why, @Nullable IOException cause) {
        return new LarchException(
                LarchException.Reason.MODEL,
                "Cannot download " + file + " of " + model + " from "
                        + settings.endpoint().getHost() + ": " + why
                        + ". Try again, or set HF_HUB_OFFLINE=1 to make do with the cache.",
                cause);
    }
}
