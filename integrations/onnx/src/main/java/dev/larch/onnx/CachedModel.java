package dev.larch.onnx;

import dev.larch.LarchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One commit of a model in Hugging Face's cache, which is filled as files are asked for. In a model's folder there:
 *
 * <ul>
 *   <li>{@code refs/REVISION} holds a commit. Once it is there the name stays with it, so vectors never change unasked;
 *   <li>{@code blobs/HASH} is a file's content, and {@code snapshots/COMMIT/FILE} a link to it;
 *   <li>{@code .no_exist/COMMIT/FILE} says that there is no such file, which saves asking again.
 * </ul>
 *
 * <p>Each appears whole or not at all, so processes can share the cache and can be killed.
 */
final class CachedModel implements ModelFiles {
    private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");
    private static final Pattern FILE = Pattern.compile("(?:\\w[\\w.-]*+/){0,4}\\w[\\w.-]*+");

    private final String name;
    private final Path folder;
    private final @Nullable HubClient hub;
    private final String commit;

    /** Without a client, what the cache lacks counts as missing. */
    CachedModel(Path cache, String name, String revision, @Nullable HubClient hub) {
        this.name = name;
        this.hub = hub;
        folder = cache.resolve("models--" + name.replace("/", "--"));
        try {
            commit = COMMIT.matcher(revision).matches() ? revision : commitOf(revision);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private String commitOf(String revision) throws IOException {
        Path ref = folder.resolve("refs").resolve(revision);
        String known = Files.isRegularFile(ref) ? Files.readString(ref).strip() : "";
        if (COMMIT.matcher(known).matches()) {
            return known;
        }
        if (hub == null) {
            throw notCached("config.json");
        }
        String current = hub.commit(revision);
        Files.createDirectories(ref.getParent());
        Files.move(Files.writeString(draft(), current), ref, StandardCopyOption.ATOMIC_MOVE);
        return current;
    }

    @Override
    public Optional<Path> find(String file) {
        if (!FILE.matcher(file).matches()) {
            throw new IllegalArgumentException(name + " refers to \"" + file + "\", which is no path inside a model.");
        }
        Path link = folder.resolve("snapshots").resolve(commit).resolve(file);
        Path absent = folder.resolve(".no_exist").resolve(commit).resolve(file);
        if (!Files.isRegularFile(link) && !Files.exists(absent)) {
            if (hub != null) {
                fetch(hub, file, link, absent);
            } else if (List.of("config.json", "tokenizer.json", "model.safetensors")
                    .contains(file)) {
                throw notCached(file);
            }
        }
        return Optional.of(link).filter(Files::isRegularFile);
    }

    private void fetch(HubClient from, String file, Path link, Path absent) {
        try {
            Path draft = draft();
            try {
                Optional<String> hash = from.download(commit, file, draft, known -> Files.exists(blob(known)));
                if (hash.isEmpty()) {
                    Files.createDirectories(absent.getParent());
                    Files.write(absent, new byte[0]);
                    return;
                }
                if (Files.exists(draft)) {
                    Files.move(draft, blob(hash.get()), StandardCopyOption.ATOMIC_MOVE);
                }
                link(link, blob(hash.get()), draft);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static void link(Path link, Path blob, Path draft) throws IOException {
        Path parent = Files.createDirectories(link.getParent());
        try {
            Files.createSymbolicLink(draft, parent.relativize(blob));
        } catch (IOException | UnsupportedOperationException notAllowed) {
            // Windows lets few users make links.
            Files.move(blob, draft);
        }
        Files.move(draft, link, StandardCopyOption.ATOMIC_MOVE);
    }

    private Path blob(String hash) {
        return folder.resolve("blobs").resolve(hash);
    }

    private Path draft() throws IOException {
        Path draft = Files.createDirectories(folder.resolve("blobs")).resolve(UUID.randomUUID() + ".incomplete");
        draft.toFile().deleteOnExit();
        return draft;
    }

    private LarchException notCached(String file) {
        return new LarchException(
                LarchException.Reason.MODEL,
                "The " + file + " of " + name + " is not in " + folder.getParent()
                        + ", and HF_HUB_OFFLINE forbids downloading it.",
                null);
    }

    private LarchException unusable(IOException cause) {
        return new LarchException(
                LarchException.Reason.MODEL,
                "Cannot keep " + name + " in " + folder + ": " + cause + ". HF_HOME names another place.",
                cause);
    }

    @Override
    public String origin() {
        return name + "@" + commit;
    }

    /** The checkpoint is what sentence-transformers runs, and is there on mirrors that leave out the exports. */
    @Override
    public boolean prefersCheckpoint() {
        return true;
    }

    @Override
    public String toString() {
        return name;
    }
}
