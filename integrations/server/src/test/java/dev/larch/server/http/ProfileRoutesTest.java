package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.server.Rpc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProfileRoutesTest {
    @RegisterExtension
    final TestServer server = new TestServer();

    private Client api;
    private String id;

    @BeforeEach
    void rememberAnAllergy() {
        api = server.client();
        api.post("remember", "{'id': 'said', 'speaker': 'user', 'text': 'I am allergic to peanuts.'}")
                .ok();
        id = entries().at("/0/id").asText();
    }

    private JsonNode entries() {
        return api.get("profile").ok().path("entries");
    }

    private JsonNode tool(String name, String arguments) {
        return api.mcp(Rpc.call(1, name, arguments), McpEndpoint.VERSION, "2025-11-25")
                .ok()
                .at("/result/structuredContent");
    }

    @Test
    void anEntryIsPinnedDismissedResetAndCorrected() {
        String entry = "{'id': '" + id + "'}";
        assertThat(entries().at("/0/sources/0").asText()).isEqualTo("said");

        api.post("profile/pin", entry).ok();
        assertThat(entries().at("/0/pinned").asBoolean()).isTrue();
        api.post("profile/dismiss", entry).ok();
        assertThat(entries()).isEmpty();
        assertThat(api.get("profile").ok().at("/dismissed/0/id").asText()).isEqualTo(id);
        assertThat(tool("profile", "{}").has("dismissed")).isFalse();
        assertThat(api.post("profile/pin", "{'id': 'unknown'}").detail(404)).contains("no entry");
        api.post("profile/reset", entry).ok();
        api.post("profile/correct", "{'id': '" + id + "', 'text': 'I am allergic to walnuts.'}")
                .ok();

        assertThat(entries().findValuesAsText("text")).containsExactly("I am allergic to walnuts.");
    }

    @Test
    void aModelReadsAndEditsTheSameProfile() {
        assertThat(tool("profile", "{}").path("entries")).isEqualTo(entries()).isNotEmpty();

        tool("edit_profile", "{'id': '" + id + "', 'action': 'dismiss'}");

        assertThat(entries()).isEmpty();
    }

    @Test
    void theZoneAndTheUserAreSetAndTakenBack() {
        api.post("profile/zone", "{'zone': 'Europe/Lisbon'}").ok();
        api.post("profile/user", "{'user': 'ada'}").ok();
        assertThat(api.get("profile").ok().toString()).contains("\"zone\":\"Europe/Lisbon\"", "\"user\":\"ada\"");
        assertThat(api.get("stats").ok().path("zone").asText()).isEqualTo("Europe/Lisbon");
        assertThat(api.post("profile/zone", "{'zone': 'Lisbon'}").detail(400)).contains("Europe/Lisbon");

        api.post("profile/zone", "{'zone': ''}").ok();
        api.post("profile/user", "{'user': ''}").ok();
        assertThat(api.get("profile").ok().toString()).doesNotContain("\"zone\"", "\"user\":");
    }
}
