package dev.larch.internal.recall;

import dev.larch.Profile;
import dev.larch.internal.classify.Phase;
import dev.larch.internal.profile.ProfileEntry;
import dev.larch.internal.state.Role;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.text.Filler;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** The profile as the start of a prompt. Each entry stays on one line, so that none can pass for a heading. */
public final class ProfileSection {
    private static final String INSTRUCTIONS = "The user's instructions:";
    private static final String ABOUT = "About the user:";

    private final Lines lines;
    private final ToIntFunction<String> tokens;
    private final List<ProfileEntry> instructions = new ArrayList<>();
    private final List<ProfileEntry> about = new ArrayList<>();

    ProfileSection(Lines lines, ToIntFunction<String> tokens) {
        this.lines = lines;
        this.tokens = tokens;
    }

    /** The instructions that fit a budget, under their heading; empty if there are none. */
    public static String instructions(Recaller recaller, List<ProfileEntry> entries, int budget) {
        ProfileSection section = new ProfileSection(recaller.lines(), recaller.tokens());
        section.addInstructions(entries, budget);
        return section.instructions();
    }

    private static String attributed(ProfileEntry entry) {
        return Lines.attributed(Role.person(entry.speaker()), entry.text());
    }

    static String paragraphs(String... parts) {
        return Arrays.stream(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** Adds the instructions among these entries, which are oldest first. If not all fit, the newest stay. */
    void addInstructions(List<ProfileEntry> entries, int budget) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).kind() == Profile.Kind.INSTRUCTION) {
                instructions.add(0, entries.get(i));
                if (tokens() > budget) {
                    instructions.remove(0);
                }
            }
        }
    }

    /** Adds the other entries, as far as the whole section stays within the budget. */
    void addFacts(List<ProfileEntry> entries, int budget) {
        for (ProfileEntry entry : entries) {
            if (entry.kind() != Profile.Kind.INSTRUCTION) {
                about.add(entry);
                if (tokens() > budget) {
                    about.remove(about.size() - 1);
                }
            }
        }
    }

    List<Profile.Entry> entries() {
        List<Profile.Entry> all = new ArrayList<>(instructions);
        all.addAll(about);
        return List.copyOf(all);
    }

    String instructions() {
        return instructions.isEmpty()
                ? ""
                : instructions.stream()
                        .map(entry -> "- " + attributed(entry))
                        .collect(Collectors.joining("\n", INSTRUCTIONS + "\n", ""));
    }

    String about() {
        return about.isEmpty()
                ? ""
                : about.stream().map(this::line).collect(Collectors.joining("\n", ABOUT + "\n", ""));
    }

    int tokens() {
        String text = paragraphs(instructions(), about());
        return text.isEmpty() ? 0 : tokens.applyAsInt(text + "\n");
    }

    /** Whether the section has all that a memory says, so that a line of its own would say it twice. */
    boolean quotes(String id, String text) {
        String rest = text;
        for (Profile.Entry entry : entries()) {
            rest = entry.sources().contains(id) ? rest.replace(entry.text(), "") : rest;
        }
        return rest.length() < text.length() && Filler.substance(Terms.words(rest)) == 0;
    }

    /** "I start on Monday" needs its date, and "I am vegan" does not. */
    private String line(ProfileEntry entry) {
        boolean dated = Trait.DATED.in(Trait.of(entry.text(), Terms.words(entry.text())))
                && entry.labels().phase() != Phase.STATE;
        return "- " + (dated ? "[" + lines.date(entry.last().time) + "] " : "") + attributed(entry)
                + (entry.outdatedKeys().isEmpty()
                        ? ""
                        : " (changed since: " + String.join(", ", entry.outdatedKeys()) + ")")
                + (entry.expires().isEmpty() ? "" : " (until " + lines.date(entry.until()) + ")");
    }
}
