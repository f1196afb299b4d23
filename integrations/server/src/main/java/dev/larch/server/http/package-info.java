/**
 * The HTTP API and the explorer's files, on Jetty's core handlers.
 *
 * <p>A route is named after its Java method. Space names and ids travel in the query or the body and never in the
 * path, where clients and servers would resolve {@code .} and {@code ..} before Larch saw them.
 */
@NullMarked
package dev.larch.server.http;

import org.jspecify.annotations.NullMarked;
