package dev.larch.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.LarchException;
import dev.larch.testing.Reply;
import dev.larch.testing.Request;
import dev.larch.testing.ScriptedServer;
import dev.larch.testing.WordEmbedder;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiEndpointTest {
    private static final String KEY = "sk-very-secret";

    @AutoClose
    private final ScriptedServer server = new ScriptedServer();

    private final List<Duration> waits = new ArrayList<>();
    private Instant now = Instant.parse("2026-03-02T10:00:00Z");

    private final OpenAiEndpoint endpoint = OpenAiEndpoint.builder(server.url())
            .apiKey(KEY + "\n")
            .timer(new Pace.Timer() {
                @Override
                public Instant now() {
                    return now;
                }

                @Override
                public void sleep(Duration duration) {
                    waits.add(duration);
                    now = now.plus(duration);
                }
            })
            .build();
    private final LanguageModel model = endpoint.languageModel("small");

    @Test
    void aDraftHasItsLogProbabilitiesThoughItIsCutOff() {
        server.next(Reply.status(200, """
                {"choices": [{"message": {"content": "Par"}, "finish_reason": "length",
                  "logprobs": {"content": [{"token": "Par", "logprob": -0.25}]}}]}"""), Reply.text("Paris"));

        assertThat(model.contextTokens(2_000).draft("", "Where?"))
                .containsExactly(new LanguageModel.Token("Par", -0.25));
        assertThat(server.lastRequest().body().path("logprobs").asBoolean()).isTrue();
        assertThatThrownBy(() -> model.draft("", "Where?")).hasMessageContaining("no log-probabilities");
    }

    @Test
    void sendsBothTextsWithTheKeyAndNothingThatAServerMightRefuse() {
        server.next(Reply.text("<think>Hm.</think>\nOlá 世界"));

        assertThat(model.reply("Be brief.", "Say \"hi\" 你好")).isEqualTo("Olá 世界");

        Request request = server.lastRequest();
        assertThat(request.path()).isEqualTo("/v1/chat/completions");
        assertThat(request.authorization()).isEqualTo("Bearer " + KEY);
        assertThat(request.body().fieldNames()).toIterable().containsExactly("model", "messages");
        assertThat(request.texts("system")).containsExactly("Be brief.");
        assertThat(request.texts("user")).containsExactly("Say \"hi\" 你好");
    }

    @Test
    void keepsTheUrlsQueryAndSendsNoKeyWhenThereIsNone() {
        OpenAiEndpoint.builder(URI.create(server.url() + "/?api-version=1"))
                .apiKey(null)
                .temperature(0)
                .build()
                .languageModel("small")
                .reply("", "Hello");

        assertThat(server.lastRequest().path()).isEqualTo("/v1/chat/completions?api-version=1");
        assertThat(server.lastRequest().authorization()).isEmpty();
        assertThat(server.lastRequest().body().path("temperature").asDouble(1)).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"7|7000", "1.5|1500", "Mon, 02 Mar 2026 10:00:20 GMT|20000", "soon|500"})
    void waitsAsLongAsRetryAfterSays(String header, long millis) {
        server.next(Reply.status(429, "{}").withHeader("Retry-After", header), Reply.text("Done."));

        assertThat(model.reply("", "Hello")).isEqualTo("Done.");
        assertThat(waits).containsExactly(Duration.ofMillis(millis));
    }

    @Test
    void aRetryAfterPastTheTimeOutFailsAtOnceAndHoldsLaterCallsBack() {
        server.next(Reply.status(429, "{}").withHeader("Retry-After", "600"));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("429");
        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("Retry-After");
        assertThat(server.requests()).hasSize(1);
        assertThat(waits).isEmpty();

        now = now.plusSeconds(600);
        assertThat(model.reply("", "Hello")).isEqualTo("Noted.");
    }

    @Test
    void backsOffOnServerErrorsAndThenGivesUp() {
        server.otherwise(Reply.status(503, "<html>busy</html>"));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("answered 503");
        assertThat(waits).extracting(Duration::toMillis).containsExactly(500L, 1_000L, 2_000L);
    }

    @Test
    void triesAgainWhenTheServerHangsUp() {
        server.next((request, exchange) -> {}, Reply.text("Back."));

        assertThat(model.reply("", "Hello")).isEqualTo("Back.");
    }

    @Test
    void aRefusalIsNotRetriedAndRepeatsNeitherKeyNorPrompt() {
        server.next(Reply.status(
                401, "{\"error\": {\"code\": \"invalid_api_key\", \"message\": \"" + KEY + " for: my diary\"}}"));

        assertThatThrownBy(() -> model.reply("", "my diary"))
                .isInstanceOf(LarchException.class)
                .hasMessageContainingAll("401", "invalid_api_key", "check the API key")
                .hasMessageNotContainingAny(KEY, "diary")
                .hasNoCause();
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void followsNoRedirect() {
        server.next(Reply.status(307, "").withHeader("Location", server.url() + "/elsewhere"));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("redirects are not followed");
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void aBodyThatNeverEndsTimesOut() {
        server.next(Reply.hang());
        LanguageModel impatient = OpenAiEndpoint.builder(server.url())
                .timeout(Duration.ofMillis(200))
                .build()
                .languageModel("small");

        assertThatThrownBy(() -> impatient.reply("", "Hello")).hasMessageContaining("within 200 ms");
    }

    @Test
    void anInterruptEndsTheCallAndStaysSet() {
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("Interrupted");
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"length", "content_filter"})
    void refusesAReplyThatWasCutOff(String finishReason) {
        server.next(Reply.text("Ada can eat nuts", finishReason));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("cut off");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"choices\": [{\"mess|whole JSON",
                "<html>Sign in</html>|whole JSON",
                "{\"choices\": []}|no message",
                "{\"choices\": [{\"message\": {\"content\": null, \"refusal\": \"No.\"}}]}|empty"
            })
    void refusesABodyWithoutAReply(String body, String fault) {
        server.next(Reply.status(200, body));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining(fault);
    }

    @Test
    void refusesABodyPastTheLimit() {
        server.next(Reply.status(200, " ".repeat(BoundedBody.LIMIT + 1)));

        assertThatThrownBy(() -> model.reply("", "Hello")).hasMessageContaining("16 MiB");
    }

    @Test
    void embedsInBoundedBatchesAndLearnsTheDimensions() {
        Embedder embedder = endpoint.embedder("words");
        List<String> texts = IntStream.range(0, 70).mapToObj(i -> "text " + i).toList();

        assertThat(embedder.embed(texts)).containsExactlyElementsOf(new WordEmbedder().embed(texts));
        assertThat(embedder.dimensions()).isEqualTo(WordEmbedder.DIMENSIONS);
        assertThat(server.requests())
                .extracting(request -> request.body().path("input").size())
                .containsExactly(32, 32, 6);
    }

    @Test
    void ordersVectorsByTheirIndex() {
        server.next(Reply.status(
                200, "{\"data\": [{\"index\": 1, \"embedding\": [0, 1]}, {\"index\": 0, \"embedding\": [1, 0]}]}"));

        assertThat(endpoint.embedder("tiny", 2).embed(List.of("a", "b")))
                .containsExactly(new float[] {1, 0}, new float[] {0, 1});
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[]|0 vectors for 1 texts",
                "[{\"embedding\": [1, 2, 3]}]|3 dimensions; expected 2",
                "[{\"embedding\": [1, null]}]|not a list of numbers",
                "[{\"index\": 4, \"embedding\": [1, 2]}]|index 4"
            })
    void refusesVectorsThatDoNotFit(String data, String fault) {
        server.next(Reply.status(200, "{\"data\": " + data + "}"));

        assertThatThrownBy(() -> endpoint.embedder("tiny", 2).embedQuery("a")).hasMessageContaining(fault);
    }

    @Test
    void refusesBadSettingsWithoutRepeatingASecret() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OpenAiEndpoint.builder(URI.create("localhost:11434")))
                .withMessageContaining("http://");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OpenAiEndpoint.builder(URI.create("http://me:" + KEY + "@127.0.0.1/v1")))
                .withMessageNotContaining(KEY);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OpenAiEndpoint.builder(server.url()).apiKey(KEY + "\nmore"))
                .withMessageNotContaining(KEY);
    }
}
