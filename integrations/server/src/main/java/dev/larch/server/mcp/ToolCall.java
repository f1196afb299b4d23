package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import java.util.List;
import java.util.stream.Stream;

/**
 * One call of a tool, with the spaces that it may use.
 *
 * @param also the further spaces that the client was set up to recall from, which are only read
 */
record ToolCall(MemorySpace space, List<MemorySpace> also, ObjectNode arguments, Fields fields) {
    /** One of the client's spaces, to be read. */
    MemorySpace spaceNamed(String name) {
        return Stream.concat(Stream.of(space), also.stream())
                .filter(given -> given.name().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("This client has no such space. Pass a hit's \"space\"."));
    }
}
