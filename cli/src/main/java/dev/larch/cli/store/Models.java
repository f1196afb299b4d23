package dev.larch.cli.store;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.cli.shell.Shell;
import dev.larch.onnx.OnnxEmbedder;
import dev.larch.onnx.OnnxReranker;
import dev.larch.openai.OpenAiEndpoint;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose an embedder, a reranker, and a chat model for the parts that can use one. */
public final class Models {
    enum Part {
        SUMMARIZER,
        JUDGE,
        TAGGER,
        PROFILER
    }

    private final Shell shell;

    @Option(
            names = "--model",
            paramLabel = "NAME",
            hidden = true,
            description =
                    "The embedder: multilingual, a folder, or OWNER/NAME on Hugging Face. The store remembers it.")
    private @Nullable String model;

    @Option(
            names = "--reranker",
            paramLabel = "NAME",
            hidden = true,
            description =
                    "A cross-encoder that reads a recall's best hits again, such as cross-encoder/ms-marco-MiniLM-L6-v2.")
    private @Nullable String reranker;

    @Option(names = "--onnx-model", paramLabel = "DIR", hidden = true, description = "As --model, for a folder only.")
    private @Nullable Path onnxModel;

    @Option(
            names = "--query-prefix",
            paramLabel = "TEXT",
            hidden = true,
            description = "What the embedder expects before a query, such as 'query: '.")
    private String queryPrefix = "";

    @Option(
            names = "--passage-prefix",
            paramLabel = "TEXT",
            hidden = true,
            description = "What it expects before a memory, such as 'passage: '.")
    private String passagePrefix = "";

    @Option(
            names = "--endpoint",
            paramLabel = "URL",
            hidden = true,
            description = "An OpenAI-compatible server, such as http://localhost:11434/v1. The key is $LARCH_API_KEY.")
    private @Nullable String endpoint;

    @Option(
            names = "--embedding-model",
            paramLabel = "NAME",
            hidden = true,
            description = "Embeds with this model of the endpoint.")
    private @Nullable String embeddingModel;

    @Option(
            names = "--dimensions",
            paramLabel = "N",
            hidden = true,
            description = "The length of vector to ask that model for. It also saves every command a request.")
    private @Nullable Integer dimensions;

    @Option(
            names = "--embedding-tokens",
            paramLabel = "N",
            hidden = true,
            description = "The tokens that it reads of a text; longer ones are split. Default: 512.")
    private @Nullable Integer embeddingTokens;

    @Option(
            names = "--endpoint-header",
            paramLabel = "'NAME: VALUE'",
            hidden = true,
            description = "A header for the endpoint, such as 'api-key: KEY'; repeat it for more.")
    private List<String> headers = new ArrayList<>();

    @Option(
            names = "--context-tokens",
            paramLabel = "N",
            hidden = true,
            description = "The chat model's context, which prompts are sized to. Default: 4000.")
    private @Nullable Integer contextTokens;

    @Option(
            names = "--chat-model",
            paramLabel = "NAME",
            hidden = true,
            description = "A chat model of the endpoint, which commands that write wait for.")
    private @Nullable String chatModel;

    @Option(
            names = "--chat-model-as",
            paramLabel = "PART",
            split = ",",
            hidden = true,
            description = "What it serves as: ${COMPLETION-CANDIDATES}. Default: summarizer.")
    private @Nullable Set<Part> parts;

    private @Nullable OpenAiEndpoint server;

    public Models(Shell shell) {
        this.shell = shell;
    }

    boolean isLocal() {
        return embeddingModel == null;
    }

    boolean namesEmbedder() {
        return embeddersNamed() > 0;
    }

    private long embeddersNamed() {
        return Stream.of(model, onnxModel, embeddingModel)
                .filter(Objects::nonNull)
                .count();
    }

    @Nullable
    OnnxReranker reranker() {
        try (Downloads downloads = new Downloads(shell)) {
            return reranker == null ? null : downloads.hub().reranker(reranker);
        }
    }

    Embedder embedder() {
        require(embeddersNamed() <= 1, "Give only one of --model, --onnx-model and --embedding-model.");
        require(
                namesEmbedder() || (queryPrefix + passagePrefix).isEmpty(),
                "A prefix needs --model or --embedding-model.");
        require(embeddingTokens == null || embeddingModel != null, "--embedding-tokens needs --embedding-model.");
        require(contextTokens == null || chatModel != null, "--context-tokens needs --chat-model.");
        require(headers.isEmpty() || endpoint != null, "--endpoint-header needs --endpoint.");
        require(dimensions == null || embeddingModel != null, "--dimensions needs --embedding-model.");
        require(parts == null || chatModel != null, "--chat-model-as needs --chat-model.");
        require(
                endpoint == null || embeddingModel != null || chatModel != null,
                "--endpoint needs --embedding-model or --chat-model.");
        if (embeddingModel != null) {
            EmbeddingOptions options = EmbeddingOptions.defaults().prefixes(queryPrefix, passagePrefix);
            options = dimensions == null ? options : options.dimensions(dimensions);
            return server().embedder(
                            embeddingModel, embeddingTokens == null ? options : options.tokens(embeddingTokens));
        }
        if (model != null) {
            try (Downloads downloads = new Downloads(shell)) {
                return downloads.hub().embedder(model, queryPrefix, passagePrefix);
            }
        }
        return onnxModel == null
                ? shell.embedder().get()
                : OnnxEmbedder.fromFolder(onnxModel, queryPrefix, passagePrefix);
    }

    /** The chat model, which this option cannot do without. */
    public LanguageModel chatModel(String option) {
        if (chatModel == null) {
            throw new IllegalArgumentException(option + " needs --endpoint and --chat-model. See larch help settings.");
        }
        LanguageModel model = server().languageModel(chatModel);
        return contextTokens == null ? model : model.contextTokens(contextTokens);
    }

    void plugInto(Larch.Builder builder) {
        if (chatModel != null) {
            LanguageModel model = chatModel("");
            for (Part part : parts == null ? Set.of(Part.SUMMARIZER) : parts) {
                switch (part) {
                    case SUMMARIZER -> builder.summarizer(model.summarizer());
                    case JUDGE -> builder.judge(model.judge());
                    case TAGGER -> builder.tagger(model.tagger());
                    case PROFILER -> builder.profiler(model.profiler());
                }
            }
        }
    }

    private OpenAiEndpoint server() {
        if (server == null) {
            if (endpoint == null) {
                throw new IllegalArgumentException(
                        "A model's name needs --endpoint, such as http://localhost:11434/v1.");
            }
            OpenAiEndpoint.Builder builder = OpenAiEndpoint.builder(url(endpoint))
                    .apiKey(shell.variable("LARCH_API_KEY").orElse(null));
            for (String header : headers) {
                int colon = header.indexOf(':');
                require(colon > 0, "--endpoint-header needs a name, a colon and a value, as in 'api-key: KEY'.");
                builder.header(header.substring(0, colon).strip(), header.substring(colon + 1));
            }
            server = builder.build();
        }
        return server;
    }

    private static URI url(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("--endpoint is not a URL such as http://localhost:11434/v1.", e);
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
