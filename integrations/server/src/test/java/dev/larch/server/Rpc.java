package dev.larch.server;

/** MCP messages, with single quotes in place of double ones. */
public final class Rpc {
    public static final String INITIALIZED = "{'jsonrpc': '2.0', 'method': 'notifications/initialized'}";
    public static final String PING = "{'jsonrpc': '2.0', 'id': 'ping', 'method': 'ping'}";
    public static final String META = "'_meta': {'io.modelcontextprotocol/protocolVersion': '2026-07-28',"
            + " 'io.modelcontextprotocol/clientCapabilities': {}}";

    private Rpc() {}

    public static String request(int id, String method, String params) {
        return "{'jsonrpc': '2.0', 'id': %d, 'method': '%s', 'params': %s}".formatted(id, method, params);
    }

    public static String initialize(String revision) {
        return request(
                0,
                "initialize",
                "{'protocolVersion': '" + revision
                        + "', 'capabilities': {}, 'clientInfo': {'name': 'test', 'version': '1'}}");
    }

    public static String call(int id, String tool, String arguments) {
        return request(id, "tools/call", "{'name': '%s', 'arguments': %s}".formatted(tool, arguments));
    }

    public static String statelessCall(int id, String tool, String arguments) {
        return call(id, tool, arguments + ", " + META);
    }

    public static String cancel(int id) {
        return "{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': %d}}".formatted(id);
    }
}
