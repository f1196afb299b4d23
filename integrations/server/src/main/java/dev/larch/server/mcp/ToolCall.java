package dev.larch.server.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.MemorySpace;
import dev.larch.importers.json.Fields;
import java.util.List;

/**
 * One call of a tool, with the spaces that it may use.
 *
 * @param also the further spaces that the client was set up to recall from, which are only read
 */
record ToolCall(MemorySpace space, List<MemorySpace> also, ObjectNode arguments, Fields fields) {}
