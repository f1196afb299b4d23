package dev.larch.spring;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.adapters.RemoteEmbedder;
import dev.larch.adapters.RemoteModel;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.embedding.EmbeddingModel;

/** Plugs Spring AI's models into Larch. Time-outs and immediate retries are the model's own. */
public final class LarchModels {
    private LarchModels() {}

    /** A chat model, from which come a summarizer, judge, tagger and walker. It refuses a reply that was cut off. */
    public static LanguageModel languageModel(ChatModel model) {
        Objects.requireNonNull(model, "model");
        return (RemoteModel) (system, user) -> {
            List<Message> prompt = system.isBlank()
                    ? List.of(new UserMessage(user))
                    : List.of(new SystemMessage(system), new UserMessage(user));
            Answer answer = new Answer();
            answer.add(model.call(new Prompt(prompt)));
            return answer.wholeText();
        };
    }

    /**
     * An embedding model. Learning its dimensions costs one call.
     *
     * @param id the {@link Embedder#id}, usually the model's name, which an {@code EmbeddingModel} does not report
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
        return new RemoteEmbedder(id, options, model::embed);
    }
}
