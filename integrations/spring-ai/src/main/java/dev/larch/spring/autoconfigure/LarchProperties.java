package dev.larch.spring.autoconfigure;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code larch.*} properties. One that is not set leaves the default of {@link Larch.Builder}, and one that is
 * misspelled stops the application.
 *
 * @param enabled Whether to open a store at all.
 * @param directory Directory of the store, "memory" by default, or of a database's cache, "memory-cache" by default.
 * @param inMemory Whether to write no files and lose everything at shutdown, as for tests.
 * @param database Whether to keep the journal in the application's PostgreSQL DataSource, for many replicas.
 * @param databaseTimeout Longest wait for a database that does not answer.
 * @param cacheLimit Most disk that the cache of the database takes.
 * @param forceWrites Whether a write reaches the disk before it returns.
 * @param requireOffHeap Whether a JVM without Chronicle's flags is an error.
 * @param readOnly Whether to read snapshots and refuse writes.
 * @param purgeDelay Longest time for which a forgotten memory's bytes stay in a file.
 * @param sessionGap Silence that ends a session, for memories that name none.
 * @param decay Time after which a memory that was never used has about half its weight.
 * @param sizeLimit Most memories in a space; the least valuable ones beyond it are forgotten.
 * @param modelTimeout Longest time for one call of a model.
 * @param windowTokens Tokens for a conversation's latest turns, pinned memories and summary.
 * @param recallTokens Tokens for what is recalled for a question.
 * @param also Spaces that every user recalls from as well, such as a handbook.
 * @param recallToolResults Whether what tools return can be recalled.
 * @param profile Whether prompts get the user's standing instructions, and what else of their profile bears.
 * @param profiler Whether the application's ChatModel rewrites the profile's entries as facts.
 * @param summarizer Whether the application's ChatModel writes the summaries.
 * @param judge Whether the application's ChatModel judges conflicts.
 * @param judgeRetires Whether the judge may retire the older memory of a conflict.
 * @param tagger Whether the application's ChatModel tags memories.
 * @param model Embedder to run in process: "multilingual", a folder, or a name on Hugging Face, which is downloaded.
 * @param reranker Cross-encoder to run in process: a folder, or a name on Hugging Face, which is downloaded.
 * @param embeddingModel Name under which the application's EmbeddingModel replaces the built-in embedder.
 * @param embeddingDimensions Length of that model's vectors, which saves a call at start-up.
 * @param embeddingTokens Tokens that the embedding model reads of a text; longer ones are split.
 * @param queryPrefix What the embedding model expects before a query.
 * @param passagePrefix What the embedding model expects before a memory.
 * @param contextTokens Context of the ChatModel, which the prompts for summaries, judging and tags are sized to.
 * @param vectorStore Name of the space that becomes the application's VectorStore.
 */
@ConfigurationProperties(prefix = "larch", ignoreUnknownFields = false)
record LarchProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String directory,
        boolean inMemory,
        boolean database,
        @Nullable Duration databaseTimeout,
        @Nullable DataSize cacheLimit,
        @DefaultValue("true") boolean forceWrites,
        boolean requireOffHeap,
        boolean readOnly,
        @Nullable Duration purgeDelay,
        @Nullable Duration sessionGap,
        @Nullable Duration decay,
        @Nullable Integer sizeLimit,
        @Nullable Duration modelTimeout,
        @Nullable Integer windowTokens,
        @Nullable Integer recallTokens,
        @DefaultValue List<String> also,
        boolean recallToolResults,
        @DefaultValue("true") boolean profile,
        boolean profiler,
        boolean summarizer,
        boolean judge,
        boolean judgeRetires,
        boolean tagger,
        @Nullable String model,
        @Nullable String reranker,
        @Nullable String embeddingModel,
        @Nullable Integer embeddingDimensions,
        @Nullable Integer embeddingTokens,
        @DefaultValue("") String queryPrefix,
        @DefaultValue("") String passagePrefix,
        @Nullable Integer contextTokens,
        @Nullable String vectorStore) {
    LarchProperties {
        if (directory != null && directory.isBlank()) {
            throw new IllegalArgumentException("larch.directory is blank. Name a directory, or leave it out.");
        }
        if (inMemory && database) {
            throw new IllegalArgumentException("larch.in-memory and larch.database contradict each other. Drop one.");
        }
        if (embeddingModel == null
                && (embeddingDimensions != null
                        || embeddingTokens != null
                        || (model == null && !(queryPrefix + passagePrefix).isEmpty()))) {
            throw new IllegalArgumentException("larch.embedding-dimensions, larch.embedding-tokens and the prefixes"
                    + " have no effect without larch.embedding-model; the prefixes also serve larch.model.");
        }
        if (model != null && embeddingModel != null) {
            throw new IllegalArgumentException(
                    "larch.model and larch.embedding-model both name an embedder. Drop one.");
        }
    }
}
