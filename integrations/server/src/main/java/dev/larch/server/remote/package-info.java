/**
 * What the HTTP and MCP servers share, so that a request means the same to both and both stop the same way.
 */
@NullMarked
package dev.larch.server.remote;

import org.jspecify.annotations.NullMarked;
