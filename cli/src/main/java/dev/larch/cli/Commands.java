package dev.larch.cli;

import dev.larch.cli.http.ServeCommand;
import dev.larch.cli.mcp.McpCommand;
import java.util.LinkedHashMap;
import java.util.Map;

/** The commands by name, in the order of the help. */
final class Commands {
    private Commands() {}

    static Map<String, Class<?>> all() {
        Map<String, Class<?>> all = new LinkedHashMap<>();

        // Servers
        all.put("serve", ServeCommand.class);
        all.put("mcp", McpCommand.class);
        return all;
    }
}
