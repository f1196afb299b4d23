package dev.larch.adapters;

import java.util.Objects;

/**
 * How to call someone else's embedding model. Immutable.
 *
 * <pre>{@code
 * EmbeddingOptions nomic = EmbeddingOptions.defaults().prefixes("search_query: ", "search_document: ").tokens(2_000);
 * }</pre>
 */
public final class EmbeddingOptions {
    private static final EmbeddingOptions DEFAULTS = new EmbeddingOptions(0, 0, "", "");

    /** Zero if not set. */
    final int dimensions;

    /** Zero if not set. */
    final int tokens;

    final String queryPrefix;
    final String passagePrefix;

    private EmbeddingOptions(int dimensions, int tokens, String queryPrefix, String passagePrefix) {
        this.dimensions = dimensions;
        this.tokens = tokens;
        this.queryPrefix = Objects.requireNonNull(queryPrefix, "query");
        this.passagePrefix = Objects.requireNonNull(passagePrefix, "passage");
    }

    /** No prefixes, pieces of at most 512 tokens and 1,000 characters, and dimensions that cost one call to learn. */
    public static EmbeddingOptions defaults() {
        return DEFAULTS;
    }

    /** Returns a copy with the vectors' length, so that a store opens without a call. An endpoint is asked for it. */
    public EmbeddingOptions dimensions(int dimensions) {
        Arguments.range("number of dimensions", dimensions, 1, 8_192);
        return new EmbeddingOptions(dimensions, tokens, queryPrefix, passagePrefix);
    }

    /** Returns a copy for a model that reads this many tokens of a text, at least 64. Longer text is split. */
    public EmbeddingOptions tokens(int tokens) {
        Arguments.range("embedding model's number of tokens", tokens, 64, 1_000_000);
        return new EmbeddingOptions(dimensions, tokens, queryPrefix, passagePrefix);
    }

    /** Returns a copy that puts these before a query and before a memory. They become part of the embedder's id. */
    public EmbeddingOptions prefixes(String query, String passage) {
        return new EmbeddingOptions(dimensions, tokens, query, passage);
    }
}
