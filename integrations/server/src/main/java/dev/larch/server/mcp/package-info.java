/**
 * The MCP server. The SDK has one server for the revisions that open with a handshake and another for the stateless
 * ones; both get the same tools, and each message goes to the one that its revision calls for.
 */
@NullMarked
package dev.larch.server.mcp;

import org.jspecify.annotations.NullMarked;
