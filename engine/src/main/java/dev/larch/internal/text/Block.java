package dev.larch.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The smallest part of a text that keeps its meaning when quoted alone: a sentence, or something with a layout.
 *
 * @param rigid whether it is code, a table or a list item, of which a part can say the opposite of the whole
 */
public record Block(Span span, boolean rigid) {
    private static final Pattern FENCE = Pattern.compile("^\\h*+(`{3,}+|~{3,}+)");
    private static final Pattern ITEM = Pattern.compile("^\\h*+(?:[-*+•]|\\d{1,3}[.)])\\h");
    private static final Pattern HEADING = Pattern.compile("#{1,6}\\h");
    /** Signs that prose does without, and the shouted keywords of SQL. */
    private static final Pattern CODE = Pattern.compile(
            "[{}|\\t]|[=<>!]=|\\h=\\h|->|=>|&&|;\\h*+$|\\w\\(|\\h--\\w|^\\h{2}|^\\$\\h"
                    + "|(?<![A-Z])(?:SELECT|FROM|WHERE|INSERT|UPDATE|DELETE|JOIN)\\h",
            Pattern.MULTILINE);

    private static final Pattern ENDS_SENTENCE = Pattern.compile("[.!?…。！？؟।:][\"'”’»)*_]{0,3}\\h*+$");
    /** Prose is wrapped at about this width or more. */
    private static final int WRAPPED = 50;

    /** A text's blocks in order, without the white space around them. */
    public static List<Block> of(String text) {
        List<Span> lines = lines(text);
        List<Block> blocks = new ArrayList<>();
        for (int at = 0; at < lines.size(); ) {
            String line = lines.get(at).of(text);
            int end = line.isBlank() ? at + 1 : endOfRun(text, lines, at);
            Span run = new Span(lines.get(at).start(), lines.get(end - 1).end());
            if (isRigid(text, lines.subList(at, end))) {
                blocks.add(new Block(run, true));
            } else {
                addSentences(text, run, blocks);
            }
            at = end;
        }
        return blocks;
    }

    private static List<Span> lines(String text) {
        List<Span> lines = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int next = text.indexOf('\n', start);
            int end = next < 0 ? text.length() : next;
            lines.add(new Span(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end));
            start = end + 1;
        }
        return lines;
    }

    /** The line after a fenced block, a list item with what is indented under it, a heading or a paragraph. */
    private static int endOfRun(String text, List<Span> lines, int first) {
        String opening = lines.get(first).of(text);
        Matcher fence = FENCE.matcher(opening);
        int at = first + 1;
        if (fence.lookingAt() && opening.indexOf(fence.group(1), fence.end()) < 0) {
            while (at < lines.size() && !lines.get(at).of(text).strip().startsWith(fence.group(1))) {
                at++;
            }
            return Math.min(lines.size(), at + 1);
        }
        if (at == lines.size()) {
            return at;
        }
        boolean item = ITEM.matcher(opening).lookingAt();
        boolean code = !item && CODE.matcher(opening).find();
        for (; at < lines.size() && !HEADING.matcher(opening).lookingAt(); at++) {
            String line = lines.get(at).of(text);
            String before = lines.get(at - 1).of(text);
            if (line.isBlank()) {
                // Code goes on over an empty line for as long as it is indented.
                if (code && at + 1 < lines.size() && indent(lines.get(at + 1).of(text)) > 0) {
                    continue;
                }
                break;
            }
            boolean opensOther =
                    ITEM.matcher(line).lookingAt() || HEADING.matcher(line).lookingAt();
            if (FENCE.matcher(line).lookingAt()
                    || (item && indent(line) <= indent(opening) && (opensOther || ends(before)))
                    || (item && opensOther && ends(before))
                    || (!item && !code && (opensOther || (ends(before) && indent(line) == 0)))) {
                break;
            }
            code |= !item && CODE.matcher(line).find();
        }
        return at;
    }

    private static boolean isRigid(String text, List<Span> run) {
        String first = run.get(0).of(text);
        if (first.isBlank()
                || FENCE.matcher(first).lookingAt()
                || ITEM.matcher(first).lookingAt()) {
            return !first.isBlank();
        }
        if (run.size() == 1) {
            // A sentence may well mention code; a line that ends no sentence and has its signs is code.
            return !ends(first) && CODE.matcher(first).find();
        }
        return run.stream().anyMatch(line -> CODE.matcher(line.of(text)).find())
                || run.subList(0, run.size() - 1).stream().anyMatch(line -> line.end() - line.start() < WRAPPED);
    }

    /** A stop between backticks ends no sentence. */
    private static void addSentences(String text, Span run, List<Block> blocks) {
        String prose = run.of(text).replace('\n', ' ').replace('\r', ' ');
        int start = -1;
        int end = -1;
        long ticks = 0;
        for (Span sentence : Sentences.of(prose)) {
            start = start < 0 ? run.start() + sentence.start() : start;
            end = run.start() + sentence.end();
            ticks += sentence.of(prose).chars().filter(c -> c == '`').count();
            if (ticks % 2 == 0) {
                blocks.add(new Block(new Span(start, end), false));
                start = -1;
            }
        }
        if (start >= 0) {
            blocks.add(new Block(new Span(start, end), false));
        }
    }

    private static boolean ends(String line) {
        String stripped = line.stripTrailing();
        return ENDS_SENTENCE
                .matcher(stripped.substring(Math.max(0, stripped.length() - 4)))
                .find();
    }

    private static int indent(String line) {
        return line.isBlank() ? 0 : line.length() - line.stripLeading().length();
    }
}
