package dev.larch.bench.recall;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.Summarizer;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.bench.data.CachedEmbedder;
import dev.larch.bench.recall.method.CachedReranker;
import dev.larch.onnx.ModelHub;
import dev.larch.onnx.OnnxEmbedder;
import dev.larch.openai.OpenAiEndpoint;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which embedder, summarizer and language model to use. */
final class ModelOptions {
    private static final String KEY = "LARCH_API_KEY";
    private static final String BUILT_IN = "built-in";

    @Option(
            names = {"--model", "--onnx-model"},
            paramLabel = "NAME",
            description = "Embeds with this: multilingual, a folder, or OWNER/NAME on Hugging Face.")
    @Nullable
    String model;

    @Option(names = "--reranker", paramLabel = "NAME", description = "Reranks with this cross-encoder, and times it.")
    @Nullable
    String reranker;

    @Option(names = "--query-prefix", paramLabel = "TEXT", description = "What that model wants before a query.")
    String queryPrefix = "";

    @Option(names = "--passage-prefix", paramLabel = "TEXT", description = "What it wants before a passage.")
    String passagePrefix = "";

    @Option(names = "--embedder", paramLabel = "CLASS", description = "Embeds with your own dev.larch.Embedder.")
    @Nullable
    String embedderClass;

    @Option(
            names = "--summarizer",
            paramLabel = "NAME",
            description = "built-in (the default), model (the chat model), or the class of a dev.larch.Summarizer.")
    String summarizer = BUILT_IN;

    @Option(
            names = "--endpoint",
            paramLabel = "URL",
            description = "An OpenAI-compatible server, such as http://localhost:11434/v1. Its key is in " + KEY + ".")
    @Nullable
    URI endpoint;

    @Option(names = "--chat-model", paramLabel = "NAME", description = "The endpoint's chat model.")
    @Nullable
    String chatModel;

    @Option(names = "--temperature", paramLabel = "X", description = "Its temperature; 0 makes a run repeatable.")
    @Nullable
    Double temperature;

    @Option(names = "--embedding-model", paramLabel = "NAME", description = "Embeds with this model of the endpoint.")
    @Nullable
    String embeddingModel;

    @Option(
            names = "--cache",
            paramLabel = "DIR",
            description = "Where embeddings are kept; ~/.cache/larch by default.")
    Path cache = CachedEmbedder.defaultFolder();

    Embedder embedder() {
        if (Stream.of(model, embedderClass, embeddingModel)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw new IllegalArgumentException("Give only one of --model, --embedder and --embedding-model.");
        }
        if (model == null && embeddingModel == null && !(queryPrefix + passagePrefix).isEmpty()) {
            throw new IllegalArgumentException(
                    "--query-prefix and --passage-prefix go with --model or --embedding-model.");
        }
        if (endpoint != null && chatModel == null && embeddingModel == null) {
            throw new IllegalArgumentException("--endpoint needs --chat-model or --embedding-model.");
        }
        return new CachedEmbedder(uncached(), cache, queryPrefix);
    }

    @Nullable
    CachedReranker reranker() {
        return reranker == null ? null : new CachedReranker(new ModelHub().reranker(reranker));
    }

    @Nullable
    Summarizer summarizer() {
        return switch (summarizer) {
            case BUILT_IN -> null;
            case "model" -> languageModel("--summarizer model").summarizer();
            default -> create(summarizer, Summarizer.class);
        };
    }

    /** The purpose names what needs the model, for the message if there is none. */
    LanguageModel languageModel(String purpose) {
        if (chatModel == null) {
            throw new IllegalArgumentException(purpose + " needs --endpoint and --chat-model.");
        }
        return server("--chat-model").languageModel(chatModel);
    }

    private Embedder uncached() {
        if (model != null) {
            return new ModelHub().embedder(model, queryPrefix, passagePrefix);
        }
        if (embeddingModel != null) {
            return server("--embedding-model")
                    .embedder(embeddingModel, EmbeddingOptions.defaults().prefixes(queryPrefix, passagePrefix));
        }
        return embedderClass == null ? new OnnxEmbedder() : create(embedderClass, Embedder.class);
    }

    private OpenAiEndpoint server(String option) {
        if (endpoint == null) {
            throw new IllegalArgumentException(option + " needs --endpoint.");
        }
        OpenAiEndpoint.Builder server = OpenAiEndpoint.builder(endpoint).apiKey(System.getenv(KEY));
        return (temperature == null ? server : server.temperature(temperature)).build();
    }

    private static <T> T create(String name, Class<T> type) {
        try {
            return Class.forName(name).asSubclass(type).getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("There is no class " + name + ". Put it on LARCH_CLASSPATH.", e);
        } catch (ClassCastException e) {
            throw new IllegalArgumentException(name + " does not implement " + type.getName() + ".", e);
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new IllegalArgumentException(
                    name + " must be public, with a public constructor without arguments.", e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("The constructor of " + name + " failed: " + e.getCause(), e);
        }
    }
}
