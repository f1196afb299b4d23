package dev.larch.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.Embedder;
import dev.larch.Gate;
import dev.larch.Larch;
import dev.larch.MemorySpace;
import dev.larch.spring.Clients;
import dev.larch.spring.LarchMemoryAdvisor;
import dev.larch.testing.Diary;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class LarchAutoConfigurationTest {
    private final ScriptedServer server = new ScriptedServer();
    private final ApplicationContextRunner bare =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(LarchAutoConfiguration.class));
    private final ApplicationContextRunner application =
            bare.withBean(Embedder.class, WordEmbedder::new).withPropertyValues("larch.in-memory=true");

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void opensTheDirectoryAndClosesItWithTheApplication(@TempDir Path directory) {
        ApplicationContextRunner durable =
                application.withPropertyValues("larch.in-memory=false", "larch.directory=" + directory);
        durable.run(context -> context.getBean(Larch.class).space("ada").remember("I keep bees."));

        durable.withPropertyValues("larch.size-limit=2").run(context -> {
            assertThat(context).hasSingleBean(LarchMemoryAdvisor.class).doesNotHaveBean(VectorStore.class);
            MemorySpace ada = context.getBean(Larch.class).space("ada");
            assertThat(ada.stats().memories()).isEqualTo(1);
            ada.rememberAll(Diary.entries(5));
            assertThat(ada.stats().memories()).isLessThanOrEqualTo(2);
        });
    }

    @Test
    void runsTheModelsThatThePropertiesName() {
        String tiny = "../onnx/src/test/resources/references/tiny/";
        bare.withPropertyValues(
                        "larch.in-memory=true",
                        "larch.model=" + tiny + "bert",
                        "larch.query-prefix=q:",
                        "larch.reranker=" + tiny + "bert-reranker")
                .run(context -> {
                    Larch larch = context.getBean(Larch.class);
                    larch.space("ada").remember("I keep bees.");

                    assertThat(larch.space("ada").recall("bees").hits()).hasSize(1);
                    assertThat(larch.embedder().dimensions()).isEqualTo(6);
                    assertThat(larch.metrics()).containsEntry("rerank.count", 1L);
                });
    }

    @Test
    void usesTheApplicationsModelsWhereAPropertySaysSo() {
        bare.withBean("chatModel", ChatModel.class, () -> Clients.chat(server, 0))
                .withBean("embeddingModel", EmbeddingModel.class, () -> Clients.embedding(server))
                .withPropertyValues(
                        "larch.in-memory=true",
                        "larch.summarizer=true",
                        "larch.embedding-model=remote",
                        "larch.embedding-dimensions=384")
                .run(context -> {
                    assertThat(server.requests()).isEmpty();
                    assertThat(context.getBeanFactory().getDependenciesForBean("larch"))
                            .as("what closes after the store")
                            .contains("chatModel", "embeddingModel");
                    MemorySpace ada = context.getBean(Larch.class).space("ada");
                    ada.rememberAll(Diary.entries(24));
                    ada.awaitSummaries();

                    assertThat(ada.stats().embedder()).isEqualTo("remote");
                    assertThat(Diary.summaries(ada)).contains("Noted.");
                });
    }

    @Test
    void propertiesReachTheEmbedderAndTheAdvisor() {
        bare.withBean(EmbeddingModel.class, () -> Clients.embedding(server))
                .withPropertyValues(
                        "larch.in-memory=true",
                        "larch.embedding-model=remote",
                        "larch.embedding-tokens=64",
                        "larch.passage-prefix=passage:",
                        "larch.also=handbook")
                .run(context -> {
                    context.getBean(Larch.class).space("handbook").remember("Leave lasts sixteen weeks. ".repeat(20));
                    assertThat(server.requests().get(1).inputs())
                            .hasSizeGreaterThan(2)
                            .allMatch(text -> text.startsWith("passage:Leave"));

                    ChatClient.create(Clients.chat(server, 0))
                            .prompt("How long does leave last?")
                            .advisors(context.getBean(LarchMemoryAdvisor.class))
                            .advisors(LarchMemoryAdvisor.ids("ada", "monday"))
                            .call()
                            .content();
                    assertThat(server.requests())
                            .anyMatch(request -> request.prompt().contains("(from handbook)"));
                });
    }

    @Test
    void aGateBeanDecidesWhichQuestionsAreWorthARecall() {
        application
                .withBean(Gate.class, () -> question -> question.contains("my"))
                .run(context -> {
                    context.getBean(Larch.class).space("ada").remember("The bees live behind the shed.");
                    ChatClient chat = ChatClient.builder(Clients.chat(server, 0))
                            .defaultAdvisors(context.getBean(LarchMemoryAdvisor.class))
                            .build();

                    chat.prompt("Where do bees live?")
                            .advisors(LarchMemoryAdvisor.ids("ada", 1))
                            .call()
                            .content();
                    assertThat(server.lastRequest().prompt()).doesNotContain("shed");
                    chat.prompt("Where do my bees live?")
                            .advisors(LarchMemoryAdvisor.ids("ada", 2))
                            .call()
                            .content();
                    assertThat(server.lastRequest().prompt()).contains("shed");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "larch.directry=typo, larch.directry",
        "larch.database=true, contradict each other",
        "larch.summarizer=true, no bean of type org.springframework.ai.chat.model.ChatModel",
        "larch.embedding-model=remote, also a bean of type dev.larch.Embedder",
        "larch.embedding-dimensions=3, no effect without larch.embedding-model",
        "larch.query-prefix=q, no effect without larch.embedding-model",
        "larch.window-tokens=0, must be at least 1"
    })
    void aSettingThatCannotTakeEffectStopsTheApplication(String property, String message) {
        application
                .withPropertyValues(property)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(message));
    }

    @Test
    void onePropertyPutsTheJournalInTheApplicationsDataSource(@TempDir Path directory) {
        Queue<String> calls = new ConcurrentLinkedQueue<>();
        DataSource down = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(this, arguments);
                    }
                    calls.add(method.getName());
                    throw new SQLException("This is the application's database.");
                });
        ApplicationContextRunner replica = application.withPropertyValues(
                "larch.in-memory=false",
                "larch.database=true",
                "larch.database-timeout=200ms",
                "larch.directory=" + directory);

        replica.run(context ->
                assertThat(context).getFailure().hasMessageContaining("no bean of type javax.sql.DataSource"));
        replica.withBean(DataSource.class, () -> down)
                .run(context -> assertThat(context).getFailure().isNotNull());
        assertThat(calls).contains("getConnection");
    }

    @Test
    void noUserCanTakeTheVectorStoresSpace() {
        application.withPropertyValues("larch.vector-store=manuals").run(context -> {
            context.getBean(VectorStore.class).add(List.of(new Document("Bees need water.")));
            ChatClient chat = ChatClient.builder(Clients.chat(server, 0))
                    .defaultAdvisors(context.getBean(LarchMemoryAdvisor.class))
                    .build();

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> chat.prompt("Hello.")
                            .advisors(LarchMemoryAdvisor.ids("manuals", 1))
                            .call()
                            .content());
            assertThat(context.getBean(Larch.class).space("manuals").stats().memories())
                    .isEqualTo(1);
        });
    }

    @Test
    void reportsMetricsAndHealth() {
        application.run(context -> {
            MeterRegistry registry = new SimpleMeterRegistry();
            context.getBean(MeterBinder.class).bindTo(registry);
            HealthIndicator health = context.getBean(HealthIndicator.class);
            Larch larch = context.getBean(Larch.class);
            larch.space("ada").remember("I keep bees.");
            larch.space("ada").recall("bees");

            assertThat(registry.get("larch.operations")
                            .tag("operation", "recall")
                            .functionTimer()
                            .count())
                    .isEqualTo(1);
            assertThat(health.health().getStatus()).isEqualTo(Status.UP);
            assertThat(larch.spaces()).containsExactly("ada");
            larch.close();
            assertThat(health.health().getStatus()).isEqualTo(Status.DOWN);
        });
    }

    @Test
    void backsOffWhenDisabledOrWithoutTheOptionalModules() {
        application
                .withPropertyValues("larch.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(Larch.class));
        application
                .withClassLoader(new FilteredClassLoader("io.micrometer.core", "org.springframework.boot.health"))
                .run(context -> assertThat(context)
                        .hasSingleBean(Larch.class)
                        .doesNotHaveBean("larchMetrics")
                        .doesNotHaveBean("larchHealthIndicator"));
    }
}
