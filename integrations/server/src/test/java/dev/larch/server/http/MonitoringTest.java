package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.importers.json.Json;
import dev.larch.server.Rpc;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class MonitoringTest {
    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

    @RegisterExtension
    final TestServer server = new TestServer(settings -> settings.logRequests(log::add));

    @Test
    void aLoadBalancerNeedsNoTokenAndSeesAStoreThatIsGone() throws IOException {
        Client api = server.client();
        assertThat(api.raw("GET /health/ready HTTP/1.1", "Host: balancer.example"))
                .startsWith("HTTP/1.1 200");

        server.larch().close();

        assertThat(api.raw("GET /health/ready HTTP/1.1", "Host: balancer.example"))
                .startsWith("HTTP/1.1 503");
        assertThat(api.raw("GET /health/live HTTP/1.1", "Host: balancer.example"))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void theLogAndTheMetricsSayWhoCalledWhat() throws InterruptedException {
        server.client()
                .in("ada")
                .mcp(Rpc.call(1, "recall", "{'query': 'bees'}"), McpEndpoint.VERSION, "2025-11-25")
                .ok();

        JsonNode line = Json.parse(log.take());
        assertThat(line.propertyStream()
                        .map(field -> field.getKey() + "=" + field.getValue().asText()))
                .contains("method=POST", "route=/mcp", "tool=recall", "token=(operator)", "space=ada", "status=200");
        assertThat(server.client().send("GET", "/metrics", new byte[0]).body())
                .contains("larch_request_duration_seconds_count{route=\"/mcp\",status=\"200\",tool=\"recall\"} 1\n")
                .contains("larch_operations_total{operation=\"recall\"} 1.0\n");
    }

    @Test
    void neitherHoldsAnythingThatACallerWrote() throws IOException, InterruptedException {
        Client api = server.client();
        api.post("remember", "{'id': 'quetzal', 'text': 'The safe opens with quetzal.'}")
                .ok();
        api.post("remember", "{'quetzal'").detail(400);
        api.post("recall", "{'query': 'quetzal'}").ok();
        api.get("get?id=quetzal").ok();
        api.get("list?metadata=quetzal").detail(400);
        api.get("quetzal").detail(404);
        api.mcp(Rpc.call(1, "quetzal", "{}"), McpEndpoint.VERSION, "2025-11-25").ok();
        api.raw("quetzal /api/stats?space=quetzal HTTP/1.1", "Host: localhost", "Authorization: Bearer quetzal");
        api.raw("GET /quetzal%zz HTTP/1.1", "Host: quetzal");

        for (int i = 0; i < 9; i++) {
            assertThat(log.take()).contains("\"status\"").doesNotContain("quetzal", TestServer.TOKEN);
        }
        assertThat(api.send("GET", "/metrics", new byte[0]).body())
                .contains("/api/get")
                .doesNotContain("quetzal");
    }
}
