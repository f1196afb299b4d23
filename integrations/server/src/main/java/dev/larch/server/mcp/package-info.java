/**
 * The MCP server: the protocol, the tools, and the transport on standard input and output.
 *
 * <p>A server that offers only tools has six methods, and they are answered here. The Java SDK has one server for the
 * revisions that open with a handshake and another for the stateless ones; the first takes no batch or cancellation
 * and reports bad parameters as its own failure, and its HTTP transports need a servlet container. The official
 * clients are what the tests call with.
 */
@NullMarked
package dev.larch.server.mcp;

import org.jspecify.annotations.NullMarked;
