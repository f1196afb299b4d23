package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.larch.server.access.Tokens;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BehindAProxyTest {
    private static final String SPACES = "GET /team/larch/api/spaces HTTP/1.1";
    private static final String HOST = "Host: memory.example:8443";
    private static final String BEARER = "Authorization: Bearer " + TestServer.TOKEN;

    @RegisterExtension
    final TestServer server = new TestServer(settings ->
            settings.prefix("team/larch/").allowHost("Memory.Example").allowOrigin("https://app.example:443/"));

    private String raw(String... lines) throws IOException {
        return server.client().raw(lines);
    }

    @Test
    void everythingIsUnderThePrefixAndNothingBesideIt() throws IOException {
        assertThat(server.uri().getPath()).isEqualTo("/team/larch/");
        for (String path : new String[] {"/", "/main.js", "/api/stats", "/health/live", "/metrics"}) {
            assertThat(raw("GET /team/larch" + path + " HTTP/1.1", HOST, BEARER))
                    .startsWith("HTTP/1.1 200");
            assertThat(raw("GET " + path + " HTTP/1.1", HOST, BEARER)).startsWith("HTTP/1.1 404");
        }
        assertThat(raw("GET /team/larch HTTP/1.1", HOST)).contains("Location: /team/larch/\r\n");
        assertThat(raw("GET /team/larch/api/openapi.json HTTP/1.1", HOST, BEARER))
                .contains("\"servers\":[{\"url\":\"/team/larch\"}]");
    }

    @Test
    void anAllowedHostHasItsOwnOriginOverTlsAndOtherHostsAreStillRefused() throws IOException {
        assertThat(raw(SPACES, HOST, BEARER, "Origin: https://memory.example:8443"))
                .startsWith("HTTP/1.1 200");
        assertThat(raw(SPACES, HOST, BEARER, "Origin: https://memory.example:9000"))
                .startsWith("HTTP/1.1 403");
        assertThat(raw(SPACES, "Host: other.example", "X-Forwarded-Host: memory.example", BEARER))
                .startsWith("HTTP/1.1 403")
                .contains("--allow-host");
    }

    @Test
    void onlyAnAllowedOriginsPagesMayCall() throws IOException {
        String preflight = "OPTIONS /team/larch/mcp HTTP/1.1";
        String asks = "Access-Control-Request-Method: POST";

        assertThat(raw(preflight, HOST, asks, "Origin: https://app.example"))
                .contains("Access-Control-Allow-Origin: https://app.example", "Authorization", "Mcp-Session-Id");
        assertThat(raw(SPACES, HOST, BEARER, "Origin: https://app.example"))
                .startsWith("HTTP/1.1 200")
                .contains("Access-Control-Allow-Origin: https://app.example");
        assertThat(raw(preflight, HOST, asks, "Origin: https://app-example")).doesNotContain("Access-Control-Allow");
        assertThat(raw(SPACES, HOST, BEARER, "Origin: https://app-example")).startsWith("HTTP/1.1 403");
    }

    @Test
    void aSettingThatCouldNeverMatchIsRefused() {
        ServerSettings settings = new ServerSettings(new Tokens(null, null), "default");

        assertThatIllegalArgumentException().isThrownBy(() -> settings.prefix("/a/../b"));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.prefix("https://memory.example/larch"));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.allowHost("https://memory.example"));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.allowHost("*"));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.allowOrigin("app.example"));
        assertThatIllegalArgumentException().isThrownBy(() -> settings.allowOrigin("https://app.example/page"));
    }
}
