package dev.larch.spring.autoconfigure;

import dev.larch.Embedder;
import dev.larch.Judge;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.Profiler;
import dev.larch.Reranker;
import dev.larch.Summarizer;
import dev.larch.Tagger;
import dev.larch.adapters.EmbeddingOptions;
import dev.larch.spring.LarchModels;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.NamedBeanHolder;

/** Opens a store from the properties and the application's beans. A model costs money, so only a property enlists one. */
record Assembly(LarchProperties properties, ConfigurableListableBeanFactory beans) {
    static final String BEAN_NAME = "larch";

    Larch open() {
        Larch.Builder builder = Larch.builder()
                .forceWrites(properties.forceWrites())
                .requireOffHeap(properties.requireOffHeap())
                .readOnly(properties.readOnly())
                .judgeRetires(properties.judgeRetires());
        ifSet(properties.databaseTimeout(), builder::databaseTimeout);
        ifSet(properties.cacheLimit(), size -> builder.cacheLimit(size.toBytes()));
        ifSet(properties.purgeDelay(), builder::purgeDelay);
        ifSet(properties.sessionGap(), builder::sessionGap);
        ifSet(properties.decay(), builder::decay);
        ifSet(properties.sizeLimit(), builder::sizeLimit);
        ifSet(properties.modelTimeout(), builder::modelTimeout);
        if (properties.database()) {
            builder.database(required(DataSource.class, "larch.database"));
        }
        plug(
                Embedder.class,
                "larch.embedding-model",
                properties.embeddingModel() != null,
                this::embedder,
                builder::embedder);
        plug(
                Summarizer.class,
                "larch.summarizer",
                properties.summarizer(),
                name -> model(name).summarizer(),
                builder::summarizer);
        plug(Judge.class, "larch.judge", properties.judge(), name -> model(name).judge(), builder::judge);
        plug(
                Tagger.class,
                "larch.tagger",
                properties.tagger(),
                name -> model(name).tagger(),
                builder::tagger);
        plug(
                Profiler.class,
                "larch.profiler",
                properties.profiler(),
                name -> model(name).profiler(),
                builder::profiler);
        ifSet(bean(Reranker.class), builder::reranker);
        // An embedded store's directory cannot serve as a cache, so the two defaults differ.
        String directory =
                Objects.requireNonNullElse(properties.directory(), properties.database() ? "memory-cache" : "memory");
        return properties.inMemory() ? builder.inMemory() : builder.open(Path.of(directory));
    }

    /** A part comes from a bean of its type or from a property. With both, one would be ignored. */
    private <T> void plug(Class<T> type, String property, boolean set, Function<String, T> make, Consumer<T> use) {
        T bean = bean(type);
        if (set && bean != null) {
            throw new IllegalStateException(
                    property + " is set, and there is also a bean of type " + type.getName() + ". Drop one of them.");
        }
        ifSet(set ? make.apply(property) : bean, use);
    }

    private Embedder embedder(String property) {
        EmbeddingModel model = required(EmbeddingModel.class, property);
        String id = Objects.requireNonNull(properties.embeddingModel());
        EmbeddingOptions options =
                EmbeddingOptions.defaults().prefixes(properties.queryPrefix(), properties.passagePrefix());
        Integer dimensions = properties.embeddingDimensions();
        Integer tokens = properties.embeddingTokens();
        options = dimensions == null ? options : options.dimensions(dimensions);
        return LarchModels.embedder(model, id, tokens == null ? options : options.tokens(tokens));
    }

    private LanguageModel model(String property) {
        LanguageModel model = LarchModels.languageModel(required(ChatModel.class, property));
        Integer tokens = properties.contextTokens();
        return tokens == null ? model : model.contextTokens(tokens);
    }

    private <T> T required(Class<T> type, String property) {
        T bean = bean(type);
        if (bean == null) {
            throw new IllegalStateException(property + " is set, but there is no bean of type " + type.getName() + ".");
        }
        return bean;
    }

    private <T> @Nullable T bean(Class<T> type) {
        if (beans.getBeanNamesForType(type).length == 0) {
            return null;
        }
        NamedBeanHolder<T> bean = beans.resolveNamedBean(type);
        // So that the store closes before the data source or model that it uses.
        beans.registerDependentBean(bean.getBeanName(), BEAN_NAME);
        return bean.getBeanInstance();
    }

    private static <T> void ifSet(@Nullable T value, Consumer<T> use) {
        if (value != null) {
            use.accept(value);
        }
    }
}
