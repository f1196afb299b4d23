package dev.larch.internal.entry;

import dev.larch.Link;

/** What tells one memory's links apart: it has at most one of a type to a target. */
public record LinkKey(String type, String target) {
    public LinkKey(Link link) {
        this(link.type(), link.target());
    }
}
