package dev.larch.internal.persistence;

/**
 * One change to a space. The journal adds the sequence number, the operation id and the checksum.
 *
 * @param type what the body means, from 0 to 127; the state defines the types
 * @param body the change's bytes, which nobody modifies afterwards
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large and pass through uncopied.
public record JournalEntry(int type, byte[] body) {}
