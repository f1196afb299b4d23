package dev.larch.onnx;

import dev.larch.LarchException;
import dev.larch.onnx.Model.Prefixes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds models by name. A name is {@code multilingual}, a folder, or a model on Hugging Face as {@code owner/name} or
 * {@code owner/name@revision}.
 *
 * <pre>{@code
 * try (Embedder embedder = new ModelHub().embedder("multilingual");
 *         Larch larch = Larch.builder().embedder(embedder).open(Path.of("memory"))) {
 *     larch.space("ada").remember("Ich bin im März nach Lissabon gezogen.");
 * }
 * }</pre>
 *
 * <p>A model is downloaded once, checked against its hashes, and kept in the cache that Hugging Face's own libraries
 * use. After that no host is contacted. A name or a model that will not do is an {@link IllegalArgumentException},
 * and a download that fails a {@link LarchException}.
 */
public final class ModelHub {
    private static final String MULTILINGUAL =
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
    private static final Pattern NAME = Pattern.compile("(\\w[\\w.-]*/\\w[\\w.-]*)(?:@(\\w[\\w.-]*))?");

    /** Is told how a download goes. */
    @FunctionalInterface
    public interface Progress {
        /** Called for each file with 0 bytes done, and then as they arrive. The total is -1 if it is not known. */
        void downloaded(String file, long bytes, long total);
    }

    private final HubSettings settings;
    private final Progress progress;

    /** Goes by this process's {@code HF_*} variables, and logs each download. */
    public ModelHub() {
        this(System.getenv(), ModelHub::log);
    }

    /** Goes by these variables, such as {@code HF_HOME}, {@code HF_ENDPOINT}, {@code HF_TOKEN} and {@code HF_HUB_OFFLINE}. */
    public ModelHub(Map<String, String> environment, Progress progress) {
        this.settings = new HubSettings(Map.copyOf(environment));
        this.progress = progress;
    }

    /** The embedder of this name. Close it after the stores that use it. */
    public OnnxEmbedder embedder(String name) {
        return embedder(name, "", "");
    }

    /** The same, for a model that expects a prefix on its input and does not say so itself, as E5 does. */
    public OnnxEmbedder embedder(String name, String queryPrefix, String passagePrefix) {
        Prefixes prefixes = new Prefixes(queryPrefix, passagePrefix);
        return new OnnxEmbedder(new ModelReader(files(name, settings.offline()), prefixes).readAndCheck());
    }

    /** The cross-encoder of this name, such as {@code cross-encoder/ms-marco-MiniLM-L6-v2}. */
    public OnnxReranker reranker(String name) {
        return new OnnxReranker(files(name, settings.offline()));
    }

    /** The model that a store has recorded. A store's word is no reason to download anything. */
    Model recorded(Origin origin) {
        try {
            return new ModelReader(files(origin.name(), true), origin.prefixes()).read();
        } catch (IllegalArgumentException | LarchException e) {
            throw new LarchException(
                    LarchException.Reason.OTHER_EMBEDDER,
                    "The store was written with the model " + origin.name() + ", which is not on this machine, or not"
                            + " whole. Name it with --model or ModelHub, which downloads it, or name its new folder.",
                    e);
        }
    }

    private ModelFiles files(String name, boolean offline) {
        boolean recommended = name.equals("multilingual");
        if (!recommended && !name.isEmpty() && Files.isDirectory(Path.of(name))) {
            return new ModelFolder(Path.of(name));
        }
        Matcher parts = NAME.matcher(recommended ? MULTILINGUAL : name);
        if (!parts.matches()) {
            throw new IllegalArgumentException("The model \"" + name + "\" is not a folder, not \"multilingual\","
                    + " and not a name on Hugging Face such as sentence-transformers/all-MiniLM-L12-v2.");
        }
        String revision = Objects.requireNonNullElse(parts.group(2), "main");
        HubClient client = offline ? null : new HubClient(settings, parts.group(1), progress);
        return new CachedModel(settings.cache(), parts.group(1), revision, client);
    }

    private static void log(String file, long bytes, long total) {
        if (bytes == 0) {
            System.getLogger(ModelHub.class.getName())
                    .log(System.Logger.Level.INFO, "Downloading {0} ({1} bytes)", file, total);
        }
    }
}
