/**
 * Who may do what. A route or tool never holds the store: it holds a {@link dev.larch.server.access.GrantedStore},
 * which hands out only what the caller's token covers, so that none of them can forget to ask.
 */
@NullMarked
package dev.larch.server.access;

import org.jspecify.annotations.NullMarked;
