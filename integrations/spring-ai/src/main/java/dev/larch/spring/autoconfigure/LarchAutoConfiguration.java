package dev.larch.spring.autoconfigure;

import dev.larch.Embedder;
import dev.larch.Gate;
import dev.larch.Larch;
import dev.larch.Reranker;
import dev.larch.adapters.ChatSettings;
import dev.larch.onnx.ModelHub;
import dev.larch.spring.LarchMemoryAdvisor;
import dev.larch.spring.LarchVectorStore;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Provides a {@link Larch} and a {@link LarchMemoryAdvisor}, unless the application has its own; a {@link
 * LarchVectorStore} if {@code larch.vector-store} names a space; and metrics and a health indicator if Micrometer and
 * Boot's health module are present.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "larch.enabled", matchIfMissing = true)
@EnableConfigurationProperties(LarchProperties.class)
public final class LarchAutoConfiguration {
    LarchAutoConfiguration() {}

    @Bean(Assembly.BEAN_NAME)
    @ConditionalOnMissingBean
    Larch larch(LarchProperties properties, ConfigurableListableBeanFactory beans) {
        return new Assembly(properties, beans).open();
    }

    @Bean
    @ConditionalOnMissingBean
    LarchMemoryAdvisor larchMemoryAdvisor(Larch larch, LarchProperties properties, ObjectProvider<Gate> gate) {
        return LarchMemoryAdvisor.of(user -> {
                    if (user.equals(properties.vectorStore())) {
                        throw new IllegalArgumentException("The user id is the name of the space in larch.vector-store,"
                                + " which all users share. Give that space a name that no user can have.");
                    }
                    return larch.space(user);
                })
                .also(user -> properties.also())
                .recallToolResults(properties.recallToolResults())
                .gate(gate.getIfAvailable(() -> question -> true))
                .profile(properties.profile())
                .windowTokens(
                        Objects.requireNonNullElse(properties.windowTokens(), ChatSettings.DEFAULT.windowTokens()))
                .recallTokens(
                        Objects.requireNonNullElse(properties.recallTokens(), ChatSettings.DEFAULT.recallTokens()));
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("larch.vector-store")
    LarchVectorStore larchVectorStore(Larch larch, LarchProperties properties) {
        return LarchVectorStore.of(larch.space(Objects.requireNonNull(properties.vectorStore())));
    }

    /** As beans, the models are plugged in like the application's own, and closed after the store. */
    @Configuration(proxyBeanMethods = false)
    static class NamedModelsConfiguration {
        @Bean
        @ConditionalOnProperty("larch.model")
        Embedder larchEmbedder(LarchProperties properties) {
            String name = Objects.requireNonNull(properties.model());
            return new ModelHub().embedder(name, properties.queryPrefix(), properties.passagePrefix());
        }

        @Bean
        @ConditionalOnProperty("larch.reranker")
        Reranker larchReranker(LarchProperties properties) {
            return new ModelHub().reranker(Objects.requireNonNull(properties.reranker()));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class MetricsConfiguration {
        @Bean
        @ConditionalOnMissingBean(name = "larchMetrics")
        MeterBinder larchMetrics(Larch larch) {
            return new LarchMetrics(larch);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class HealthConfiguration {
        @Bean
        @ConditionalOnEnabledHealthIndicator("larch")
        @ConditionalOnMissingBean(name = "larchHealthIndicator")
        HealthIndicator larchHealthIndicator(Larch larch) {
            return new LarchHealth(larch);
        }
    }
}
