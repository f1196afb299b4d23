package dev.larch.server.access;

/** What a call does to a space. A write answers with what it found there, so it includes reading. */
public enum Access {
    READ,
    WRITE
}
