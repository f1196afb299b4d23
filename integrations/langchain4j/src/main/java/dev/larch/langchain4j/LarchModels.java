package dev.larch.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.scoring.ScoringModel;
import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.Reranker;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.adapters.ModelReplies;
import dev.larch.adapters.RemoteEmbedder;
import dev.larch.adapters.RemoteModel;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Plugs LangChain4j's models into Larch. Time-outs and immediate retries are the model's own. */
public final class LarchModels {
    private LarchModels() {}

    /** A chat model, from which come a summarizer, judge, tagger and walker. It refuses a reply that was cut off. */
    public static LanguageModel languageModel(ChatModel model) {
        Objects.requireNonNull(model, "model");
        return (RemoteModel) (system, user) -> {
            List<ChatMessage> prompt = system.isBlank()
                    ? List.of(UserMessage.from(user))
                    : List.of(SystemMessage.from(system), UserMessage.from(user));
            ChatResponse response = model.chat(prompt);
            return ModelReplies.whole(response.aiMessage().text(), response.finishReason());
        };
    }

    /**
     * An embedding model. Learning its dimensions costs one call.
     *
     * @param id the {@link Embedder#id}, usually the model's name, which not every {@code EmbeddingModel} reports
     */
    public static Embedder embedder(EmbeddingModel model, String id) {
        return embedder(model, id, EmbeddingOptions.defaults());
    }

    /** As {@link #embedder(EmbeddingModel, String)}, with known dimensions, so that a store opens without a call. */
    public static Embedder embedder(EmbeddingModel model, String id, int dimensions) {
        return embedder(model, id, EmbeddingOptions.defaults().dimensions(dimensions));
    }

    /** As {@link #embedder(EmbeddingModel, String)}, with prefixes or a limit on tokens. */
    public static Embedder embedder(EmbeddingModel model, String id, EmbeddingOptions options) {
        return new RemoteEmbedder(id, options, vectors(model));
    }

    /** A scoring model, to score a recall's best candidates again. */
    public static Reranker reranker(ScoringModel model) {
        Objects.requireNonNull(model, "model");
        return (query, texts) -> model.scoreAll(segments(texts), query).content();
    }

    private static Function<List<String>, List<float[]>> vectors(EmbeddingModel model) {
        Objects.requireNonNull(model, "model");
        return texts -> model.embedAll(segments(texts)).content().stream()
                .map(Embedding::vector)
                .toList();
    }

    /** A segment cannot be blank, as a piece of a long text with many empty lines can. */
    private static List<TextSegment> segments(List<String> texts) {
        return texts.stream()
                .map(text -> TextSegment.from(text.isBlank() ? "-" : text))
                .toList();
    }
}
