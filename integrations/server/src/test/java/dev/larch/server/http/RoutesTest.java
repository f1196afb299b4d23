package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Link;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RoutesTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private Client api;
    private MemorySpace space;

    @BeforeEach
    void rememberThreeTurns() {
        api = server.client();
        space = server.larch().space("default");
        api.post("rememberAll", """
                {'memories': [
                  {'id': 'bees', 'text': 'I keep bees on the roof.', 'speaker': 'Ada', 'session': '1',
                   'time': '2024-03-08T10:00:00Z', 'metadata': {'lang': 'en'}, 'tags': ['hobby']},
                  {'id': 'city', 'text': 'I moved to Lisbon in March.', 'speaker': 'Bo', 'session': '1',
                   'time': '2024-03-08T10:01:00Z'},
                  {'id': 'work', 'text': 'My employer is the company Acme.', 'speaker': 'Ada', 'session': '2',
                   'time': '2024-04-01T10:00:00Z'}]}""").ok();
    }

    private static List<String> ids(JsonNode items) {
        return items.valueStream().map(item -> item.path("id").asText()).toList();
    }

    @Test
    void aRememberedTextIsRecalledWithTheReasonsForItsScore() {
        String id = api.post("remember", "{'text': 'The spare key is under the mat.'}")
                .ok()
                .path("id")
                .asText();

        JsonNode hit = api.post("recall", "{'query': 'spare key', 'k': 1, 'explain': true}")
                .ok()
                .at("/hits/0");

        assertThat(hit.path("id").asText()).isEqualTo(id);
        assertThat(hit.at("/signals/terms").asDouble()).isPositive();
        assertThat(hit.at("/path/topic/0"))
                .isEqualTo(api.get("tree/root?tree=topic").ok().path("id"));
    }

    @Test
    void aQueryTakesFiltersAndATime() {
        assertThat(ids(api.post("recall", "{'query': 'bees', 'filter': {'speaker': ['Bo']}}")
                        .ok()
                        .path("hits")))
                .containsExactly("city");
        assertThat(ids(api.post("recall", "{'query': 'Acme', 'asOf': '2024-03-09T00:00:00Z'}")
                        .ok()
                        .path("hits")))
                .containsExactlyInAnyOrder("bees", "city");
    }

    @Test
    void theCalendarListsItsPeriodsOfOneLength() {
        JsonNode months = api.get("tree/periods?unit=months&memoryCount=true").ok();
        String april = Client.encode(months.at("/periods/1/id").asText());
        JsonNode days = api.get("tree/periods?unit=days&brief=true&id=" + april).ok();

        assertThat(months.findValuesAsText("first")).containsExactly("2024-03-01", "2024-04-01");
        assertThat(months.findValuesAsText("memoryCount")).containsExactly("2", "1");
        assertThat(months.at("/periods/1/summary").asText()).contains("Acme");
        assertThat(days.findValuesAsText("first")).containsExactly("2024-04-01");
        assertThat(days.findValues("summary")).isEmpty();
        assertThat(api.get("tree/periods?unit=years&id=" + april).ok().path("periods"))
                .isEmpty();
        assertThat(api.get("tree/periods?unit=hours").detail(400)).contains("days, weeks");
    }

    @Test
    void aSummaryHitExpandsToItsSources() {
        api.post("awaitSummaries", "").ok();
        JsonNode hit = api.post("recall", "{'query': 'bees', 'view': 'summaries'}")
                .ok()
                .at("/hits/0");
        String id = Client.encode(hit.path("id").asText());

        assertThat(ids(api.get("tree/sources?id=" + id).ok().path("memories"))).contains("bees");
        assertThat(api.get("tree/children?id=" + id).ok().path("children"))
                .hasSize(api.get("tree/node?id=" + id).ok().path("childCount").asInt());
    }

    @Test
    void anUpdateKeepsTheOtherFieldsAndCanBeUndone() {
        JsonNode updated = api.post("update", "{'id': 'bees', 'text': 'I gave the bees away.'}")
                .ok();
        api.post("restore", "{'id': 'bees', 'version': 1}").ok();

        assertThat(updated.path("version").asInt()).isEqualTo(2);
        assertThat(updated.at("/metadata/lang").asText()).isEqualTo("en");
        JsonNode memory = api.get("get?id=bees").ok();
        assertThat(memory.path("text").asText()).isEqualTo("I keep bees on the roof.");
        assertThat(memory.at("/history/1/text").asText()).isEqualTo("I gave the bees away.");
    }

    @Test
    void aWriteAtAnotherVersionIsAConflict() {
        api.post("update", "{'id': 'bees', 'text': 'I gave the bees away.', 'ifVersion': 1}")
                .ok();
        api.post("remember", "{'id': 'goats', 'text': 'I keep goats.', 'ifVersion': 0}")
                .ok();

        for (String route : List.of("update", "remember")) {
            Client.Answer late = api.post(route, "{'id': 'bees', 'text': 'I have ten hives.', 'ifVersion': 1}");

            assertThat(late.detail(409)).contains("is at version 2");
            assertThat(late.json().path("reason").asText()).isEqualTo("other-version");
        }
    }

    @Test
    void forgettingNamesWhatWasThereAndCanBeRepeated() {
        assertThat(api.post("forget", "{'ids': ['bees', 'never']}").ok().path("forgotten"))
                .map(JsonNode::asText)
                .containsExactly("bees");
        assertThat(api.post("forget", "{'ids': ['bees']}").ok().path("forgotten"))
                .isEmpty();
        api.post("compact", "").ok();

        assertThat(api.get("get?id=bees").detail(404)).contains("\"bees\"");
        assertThat(api.get("stats").ok().path("memories").asInt()).isEqualTo(2);
        assertThat(api.get("check").ok().path("faults")).isEmpty();
    }

    @Test
    void aFilterForgetsWhatItsDryRunShowed() {
        JsonNode dry = api.post("forget", "{'filter': {'session': '1'}, 'dryRun': true}")
                .ok();
        assertThat(ids(dry.path("memories"))).containsExactly("bees", "city");
        assertThat(api.post("forget", "{'ids': ['work', 'never'], 'dryRun': true}")
                        .ok()
                        .path("wouldForget"))
                .hasSize(1);
        assertThat(api.post("forget", "{'filter': {}}").detail(400)).isNotEmpty();
        for (String blank :
                List.of("'speaker': ''", "'session': ['1', '']", "'tag': []", "'phrase': []", "'metadata': {}")) {
            assertThat(api.post("forget", "{'filter': {'from': '2000-01-01T00:00:00Z', " + blank + "}}")
                            .detail(400))
                    .contains("is empty");
        }
        assertThat(api.post("forget", "{'filter': {'session': '1'}, 'ids': ['work']}")
                        .detail(400))
                .contains("either");
        assertThat(space.stats().memories()).isEqualTo(3);

        assertThat(api.post("forget", "{'filter': {'session': '1'}}").ok().path("forgotten"))
                .isEqualTo(dry.path("wouldForget"));
        assertThat(space.export()).map(Memory::id).containsExactly("work");
    }

    @Test
    void anUnknownIdIsNotFoundOnEveryRoute() {
        assertThat(List.of(
                        api.get("note?id=typo"),
                        api.post("update", "{'id': 'typo', 'text': 'New.'}"),
                        api.post("restore", "{'id': 'typo', 'version': 1}"),
                        api.post("link", "{'id': 'bees', 'type': 'cites', 'targetId': 'typo'}"),
                        api.post("unlink", "{'id': 'typo', 'type': 'cites', 'targetId': 'bees'}"),
                        api.post("settle", "{'id': 'typo', 'otherId': 'bees', 'keepOther': true}"),
                        api.post("feedback", "{'id': 'typo', 'type': 'like', 'query': 'bees'}")))
                .allSatisfy(answer -> assertThat(answer.detail(404)).contains("\"typo\""));
    }

    @Test
    void onlyANamedSpaceIsErased() {
        assertThat(api.post("forgetAll", "").detail(400)).contains("\"space\" is missing");
        assertThat(space.stats().memories()).isEqualTo(3);

        api.in("default").post("forgetAll", "").ok();

        assertThat(api.get("spaces").ok().path("spaces")).isEmpty();
    }

    @Test
    void spacesAndIdsOfAnySpellingStayApart() {
        for (String name : List.of("..", "a/b", "A/B", "a+b c&d=%2F#", "日本語 🌲")) {
            api.in(name)
                    .post("remember", "{'id': '%s', 'text': 'Kept in %<s'}".formatted(name))
                    .ok();

            assertThat(api.in(name)
                            .get("get?id=" + Client.encode(name))
                            .ok()
                            .path("text")
                            .asText())
                    .isEqualTo("Kept in " + name);
            assertThat(server.larch().space(name).stats().memories()).isOne();
        }
        assertThat(api.get("spaces").ok().path("spaces")).hasSize(6);
    }

    @Test
    void anExportImportsIntoAnEqualSpaceOnce() {
        api.post("update", "{'id': 'city', 'text': 'I moved on to Porto.'}").ok();
        String export = api.get("export").body();
        String body = export.lines().collect(Collectors.joining(",", "{'memories': [", "]}"));

        assertThat(api.in("copy").post("importAll", body).ok().path("changed").asInt())
                .isEqualTo(3);
        assertThat(api.in("copy").post("importAll", body).ok().path("changed").asInt())
                .isZero();
        assertThat(api.in("copy").get("export").body()).isEqualTo(export);
    }

    @Test
    void listingsTakeTheirFilterFromTheAddress() {
        assertThat(ids(api.get("list?speaker=Ada&from=2024-04-01T00:00:00Z")
                        .ok()
                        .path("memories")))
                .containsExactly("work");
        assertThat(ids(api.get("list?tag=hobby&metadata=" + Client.encode("{\"lang\":\"en\"}"))
                        .ok()
                        .path("memories")))
                .containsExactly("bees");
        assertThat(ids(api.get("latest?count=2&session=1&session=2").ok().path("memories")))
                .containsExactly("city", "work");
    }

    @Test
    void aPhraseIsListedCountedAndContinued() {
        api.post("remember", "{'id': 'hamlet', 'text': 'To be, or not to be.'}").ok();

        assertThat(ids(api.get("list?phrase=or+not").ok().path("memories"))).containsExactly("hamlet");
        assertThat(api.get("count?phrase=to+be").ok()).hasToString("{\"count\":1}");
        assertThat(api.get("continuations?after=to+be").ok()).hasToString("{\"continuations\":{\"or\":1}}");
    }

    @Test
    void aConflictIsListedUntilItIsSettled() {
        api.post("remember", "{'id': 'new', 'speaker': 'Ada', 'text': 'My employer is the company Globex.'}")
                .ok();

        assertThat(api.get("conflicts").ok().at("/conflicts/0/now").asText()).contains("Globex");
        api.post("settle", "{'id': 'new', 'otherId': 'work', 'keepOther': false}")
                .ok();
        assertThat(api.get("conflicts").ok().path("conflicts")).isEmpty();
        assertThat(api.get("note?id=work").ok().path("status").asText()).isEqualTo("replaced");
    }

    @Test
    void linksFeedbackAndCorrectionsReachTheSpace() {
        String link = "{'id': 'work', 'type': 'depends-on', 'targetId': 'city'}";
        api.post("link", link).ok();
        assertThat(space.get("work").orElseThrow().links()).map(Link::target).containsExactly("city");
        api.post("unlink", link).ok();
        api.post("feedback", "{'query': 'Which employer?', 'id': 'work', 'type': 'like'}")
                .ok();
        JsonNode correction = api.post("correct", "{'query': 'Which city?', 'correction': 'Answer Porto.'}")
                .ok();

        assertThat(space.get("work").orElseThrow().links()).isEmpty();
        assertThat(api.get("get?id=work").ok().at("/feedback/0/type").asText()).isEqualTo("like");
        assertThat(correction.path("kind").asText()).isEqualTo("procedural");
    }

    @Test
    void aWorkingMemoryHasItsSessionsTurns() {
        JsonNode working = api.post("workingMemory", "{'session': '1', 'query': 'employer', 'budget': 500}")
                .ok();

        assertThat(ids(working.path("turns"))).containsExactly("bees", "city");
        assertThat(ids(working.path("recalled"))).contains("work");
    }

    @Test
    void theServerDescribesAndCountsItself() {
        api.post("recall", "{'query': 'bees'}").ok();

        assertThat(api.get("metrics").ok().path("recall.count").asInt()).isOne();
        assertThat(api.get("openapi.json").ok().path("paths")).hasSize(Routes.ALL.size() + Dispatcher.ENDPOINTS.size());
    }
}
