package dev.larch.internal.recall.pack;

import dev.larch.Memory;
import dev.larch.internal.recall.question.DateMention;
import dev.larch.internal.recall.question.Period;
import dev.larch.internal.summary.Lines;
import dev.larch.internal.text.Block;
import java.time.LocalDate;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/**
 * Findings as text for a prompt. Prose goes on one line. Code, tables and lists keep their lines, all but the first of
 * them indented, so that a memory cannot pass for a second one.
 */
public record Rendering(Lines lines, ToIntFunction<String> tokens) {
    private static final Pattern BREAK = Pattern.compile("\\R");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t]]");
    /** Every date that counts from the day it was said has one of these. Reading dates takes far longer than this. */
    private static final Pattern MAY_BE_RELATIVE =
            Pattern.compile("(?i)day|week|month|year|night|tomorrow|last |next |this |\\d(?:st|nd|rd|th)");

    /** {@code [2024-03-08] Ada: I moved to Lisbon.} */
    String line(Finding finding) {
        return finding.memory().isEmpty()
                ? summary(finding, finding.subject().sentences())
                : finding.origin().label() + "[" + day(finding) + "] " + undated(finding);
    }

    /** A memory's line without its date, for under a heading that has it. */
    String undated(Finding finding) {
        Memory memory = finding.memory().orElseThrow();
        return (memory.speaker().isEmpty() ? "" : Lines.oneLine(memory.speaker()) + ": ")
                + laidOut(finding.text(), LocalDate.ofInstant(memory.time(), lines.zone()))
                + memory.attachment()
                        .map(uri -> " " + Lines.oneLine("(" + memory.mediaType() + " at " + uri + ")"))
                        .orElse("")
                + (!finding.subject().remark().isEmpty()
                        ? " (" + finding.subject().remark() + ")"
                        : finding.outdated().isPresent() ? " (possibly outdated)" : "")
                + (finding.changedPrerequisites().isEmpty() ? "" : " (a prerequisite has changed)");
    }

    String summary(Finding finding, List<String> sentences) {
        return finding.origin().label() + finding.subject().heading() + " " + String.join(" ", sentences);
    }

    String day(Finding finding) {
        return lines.date(finding.subject().time());
    }

    int cost(String line) {
        return tokens.applyAsInt(line + "\n");
    }

    private static String laidOut(String text, LocalDate said) {
        List<Block> blocks = text.indexOf('\n') < 0 ? List.of() : Block.of(text);
        if (blocks.stream().noneMatch(Block::rigid)) {
            return withDates(Lines.oneLine(text), said);
        }
        StringBuilder out = new StringBuilder();
        boolean open = true;
        for (Block block : blocks) {
            String part = block.span().of(text);
            if (block.rigid()) {
                BREAK.splitAsStream(part)
                        .forEach(line ->
                                out.append("\n  ").append(CONTROL.matcher(line).replaceAll(" ")));
            } else {
                out.append(!open ? "\n  " : out.isEmpty() ? "" : " ").append(withDates(Lines.oneLine(part), said));
            }
            open = !block.rigid();
        }
        return out.toString();
    }

    /** "next Tuesday" becomes "next Tuesday [2024-03-12]", since a model counts days badly. */
    private static String withDates(String text, LocalDate said) {
        if (!MAY_BE_RELATIVE.matcher(text).find()) {
            return text;
        }
        StringBuilder dated = new StringBuilder();
        int done = 0;
        for (DateMention mention : DateMention.said(text, said)) {
            Period meant = mention.periods().get(0);
            if (mention.relative() && (said.isBefore(meant.first()) || !said.isBefore(meant.end()))) {
                dated.append(text, done, mention.where().end())
                        .append(" [")
                        .append(meant)
                        .append(']');
                done = mention.where().end();
            }
        }
        return dated.append(text, done, text.length()).toString();
    }
}
