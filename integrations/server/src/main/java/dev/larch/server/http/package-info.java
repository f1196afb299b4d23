/**
 * The HTTP API and the explorer's files, on Jetty's core handlers.
 *
 * <p>A route is named after its Java method. Space names and ids travel in the query or the body and never in the
 * path, where clients and servers would resolve {@code .} and {@code ..} before Larch saw them.
 *
 * <p>No thread waits for a client. A request passes the guard, has its body read as it arrives, waits for room in the
 * byte budget, and only then takes one of the workers.
 */
@NullMarked
package dev.larch.server.http;

import org.jspecify.annotations.NullMarked;
