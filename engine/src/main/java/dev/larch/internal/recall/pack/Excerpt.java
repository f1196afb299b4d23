package dev.larch.internal.recall.pack;

import dev.larch.internal.text.Block;
import dev.larch.internal.text.Terms;
import dev.larch.internal.text.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The blocks of one memory that have been chosen so far. Whatever is left out shows as an ellipsis. */
final class Excerpt {
    private static final String GAP = "…";
    private static final Pattern ITEM = Pattern.compile("^\\h*+(?:[-*+•]|\\d++[.)]) .*+");
    /** Of a memory that is longer still, only so many blocks around its best match are looked at. */
    private static final int MOST_BLOCKS = 96;

    /** A block that may be chosen, with its different terms. */
    record Part(Excerpt of, int index, Block block, List<Word> words, Set<String> terms) {
        String text() {
            return block.span().of(of.finding.text());
        }

        boolean inFocus() {
            return block.span().overlaps(of.finding.subject().focus());
        }
    }

    final Finding finding;
    final List<Part> parts = new ArrayList<>();
    private final List<Block> blocks;
    private final BitSet kept = new BitSet();

    Excerpt(Finding finding) {
        this(finding, MOST_BLOCKS);
    }

    Excerpt(Finding finding, int most) {
        this.finding = finding;
        blocks = Block.of(finding.text());
        int focus = 0;
        while (focus < blocks.size()
                && blocks.get(focus).span().end() <= finding.subject().focus().start()) {
            focus++;
        }
        int from = Math.max(0, Math.min(focus - most / 4, blocks.size() - most));
        for (int i = from; i < Math.min(blocks.size(), from + most); i++) {
            List<Word> words = Terms.words(blocks.get(i).span().of(finding.text()));
            parts.add(new Part(
                    this,
                    i,
                    blocks.get(i),
                    words,
                    words.stream().map(Word::term).collect(Collectors.toSet())));
        }
    }

    boolean isEmpty() {
        return kept.isEmpty();
    }

    void keep(Part part, boolean keep) {
        kept.set(part.index(), keep);
    }

    /** The finding with what is kept for its text. */
    Finding cut() {
        if (kept.cardinality() == blocks.size()) {
            return finding;
        }
        String text = finding.text();
        StringBuilder cut = new StringBuilder();
        int last = -1;
        for (int i = kept.nextSetBit(0); i >= 0; last = i, i = kept.nextSetBit(i + 1)) {
            Block block = blocks.get(i);
            if (i > last + 1) {
                cut.append(last < 0 ? "" : after(blocks.get(last))).append(GAP).append(block.rigid() ? "\n" : " ");
            } else if (last >= 0) {
                cut.append(text, blocks.get(last).span().end(), block.span().start());
            }
            cut.append(block.span().of(text));
        }
        return finding.withText(last == blocks.size() - 1 ? cut.toString() : cut + after(blocks.get(last)) + GAP);
    }

    /** The finding with a stretch of one block of prose for its text: so many words on each side of one. */
    Finding window(Part part, int word, int reach) {
        List<Word> words = part.words();
        String text = part.text();
        int start = word - reach <= 0 ? 0 : words.get(word - reach).start();
        int end = word + reach >= words.size() - 1
                ? text.length()
                : words.get(word + reach).end();
        return finding.withText((start > 0 || part.index() > 0 ? GAP + " " : "")
                + text.substring(start, end)
                + (end < text.length() || part.index() < blocks.size() - 1 ? " " + GAP : ""));
    }

    /** An ellipsis on the last line of code or of a table would pass for a part of it. */
    private String after(Block block) {
        return block.rigid() && !ITEM.matcher(block.span().of(finding.text())).matches() ? "\n" : " ";
    }
}
