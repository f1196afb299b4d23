package dev.larch.internal.state;

import dev.larch.Memory;
import java.util.Locale;
import java.util.Set;

/** Who a memory is from, as far as its speaker and the frameworks' {@code chat.role} show. */
public enum Role {
    USER,
    /** Someone with a name, who may be the user or anybody else. */
    PERSON,
    /** It has no speaker, so it may be the user's note, a document or a model's text. */
    UNKNOWN,
    /** An assistant, a tool or a system prompt. */
    MACHINE;

    private static final Set<String> USERS = Set.of("user", "human");
    private static final Set<String> MACHINES = Set.of(
            "assistant",
            "ai",
            "bot",
            "chatbot",
            "agent",
            "model",
            "gpt",
            "chatgpt",
            "claude",
            "gemini",
            "copilot",
            "codex",
            "system",
            "developer",
            "tool",
            "function");

    public static Role of(Memory memory) {
        if (memory.metadata().get("chat.role") instanceof String role) {
            return of(role) == USER ? USER : MACHINE;
        }
        return of(memory.speaker());
    }

    /** "tool:search" and "Assistant (draft)" go by their first word. */
    public static Role of(String speaker) {
        String name = speaker.toLowerCase(Locale.ROOT);
        int end = 0;
        while (end < name.length() && Character.isLetter(name.charAt(end))) {
            end++;
        }
        return name.isEmpty()
                ? UNKNOWN
                : USERS.contains(name) ? USER : MACHINES.contains(name.substring(0, end)) ? MACHINE : PERSON;
    }

    /** Whom a speaker's "I" means: their name, or the empty string for the user without one. */
    public static String person(String speaker) {
        return of(speaker) == USER ? "" : speaker;
    }
}
