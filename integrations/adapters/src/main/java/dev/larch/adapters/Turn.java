package dev.larch.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.Memory;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One chat message. As a memory, it has its name or else its role as the speaker, its detail as the payload, and this
 * metadata: {@code chat.role}, {@code chat.calls} if it has any, and {@code chat.format}, the framework that can read
 * the payload. A reply with a payload also has {@code chat.question}, the id of the message that it answers.
 *
 * @param name who said it, if the message names anyone
 * @param text what a recall can find; empty for a tool's result
 * @param calls the ids of the tool calls that it makes or answers
 * @param detail the framework's JSON for the message, or empty if role, name and text say it all
 */
public record Turn(Role role, String name, String text, List<String> calls, String detail) {
    static final String ROLE = "chat.role";
    static final String CALLS = "chat.calls";
    static final String QUESTION = "chat.question";
    private static final String FORMAT = "chat.format";

    /** System messages are configuration, not history, and so have no role here. */
    public enum Role {
        USER,
        ASSISTANT,
        TOOL;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Turn plain(Role role, String name, String text) {
        return new Turn(role, name, text, List.of(), "");
    }

    /** Imported history has no metadata of ours, and counts if its speaker is a role. */
    static Optional<Turn> of(Memory memory, String format) {
        Object label = memory.metadata().getOrDefault(ROLE, memory.speaker());
        for (Role role : Role.values()) {
            if (role.label().equals(label)) {
                return of(memory, role, format);
            }
        }
        return Optional.empty();
    }

    private static Optional<Turn> of(Memory memory, Role role, String format) {
        String name = memory.speaker().equals(role.label()) ? "" : memory.speaker();
        if (!format.equals(memory.metadata().get(FORMAT))) {
            return role == Role.TOOL || Arguments.isBlank(memory.text())
                    ? Optional.empty()
                    : Optional.of(plain(role, name, memory.text()));
        }
        List<String> calls = memory.metadata().get(CALLS) instanceof List<?> ids
                ? ids.stream().map(String::valueOf).toList()
                : List.of();
        String detail = new String(memory.payload().orElse(new byte[0]), UTF_8);
        return Optional.of(new Turn(role, name, memory.text(), calls, detail));
    }

    Memory.Builder toMemory(String session, String format) {
        boolean said = !Arguments.isBlank(text);
        Memory.Builder memory = Memory.builder()
                .session(session)
                .speaker(name.isEmpty() ? role.label() : name)
                .text(text)
                .searchable(said)
                .metadata(ROLE, role.label());
        if (!detail.isEmpty() || !said) {
            memory.metadata(FORMAT, format).payload(detail.getBytes(UTF_8));
        }
        if (!calls.isEmpty()) {
            memory.metadata(CALLS, calls);
        }
        return memory;
    }

    /** Three bytes a token errs on the high side for English, and is about right for Chinese. */
    int estimatedTokens() {
        return 1 + (calls.isEmpty() ? text : detail).getBytes(UTF_8).length / 3;
    }

    /** Whether it is the same message, whatever a provider has attached to it. */
    public boolean says(Turn other) {
        return role == other.role && text.equals(other.text) && calls.equals(other.calls);
    }

    /** Whether it is the model's request for tools. */
    public boolean callsTools() {
        return role == Role.ASSISTANT && !calls.isEmpty();
    }

    /** Whether it is the model's answer, which ends an exchange. */
    public boolean isReply() {
        return role == Role.ASSISTANT && calls.isEmpty();
    }
}
