package dev.larch.langchain4j;

import dev.larch.adapters.Arguments;

/**
 * A memory id for a user who has several conversations. Each has its own window, and all recall from the user's space.
 *
 * @param user the name of the user's space
 * @param conversation the session that the conversation's messages are given
 */
public record ConversationId(String user, String conversation) {
    /** Refuses an id with a missing part. */
    public ConversationId {
        Arguments.name("user's id", user);
        Arguments.name("conversation's id", conversation);
    }
}
