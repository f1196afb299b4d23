package dev.larch.cli;

import java.util.LinkedHashMap;
import java.util.Map;

/** The commands by name, in the order of the help. */
final class Commands {
    private Commands() {}

    static Map<String, Class<?>> all() {
        Map<String, Class<?>> all = new LinkedHashMap<>();

        // Servers
        return all;
    }
}
