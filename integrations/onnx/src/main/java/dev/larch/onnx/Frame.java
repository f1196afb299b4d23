package dev.larch.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The markers that a model expects around its input.
 *
 * @param between how many closing markers part the two texts of a pair
 * @param secondType the token type of the second text
 */
record Frame(int opening, int closing, int between, int secondType) {
    /** How many tokens {@link #around} adds. */
    static final int TOKENS = 2;

    /** One run's token ids, and for each the text that it belongs to. */
    @SuppressWarnings("ArrayRecordComponent")
    record Input(long[] ids, long[] types) {}

    /** Reads the post-processor of a {@code tokenizer.json}. */
    static Frame of(Settings file) {
        Settings processor = file.section("post_processor");
        String type = processor.text("type", "");
        return switch (type) {
            case "" ->
                ofBert(file.section("model").section("vocab"))
                        .orElseThrow(
                                () -> file.unsupported("no markers around a text", "one before it and one after it"));
            case "BertProcessing" -> new Frame(id(processor, "cls"), id(processor, "sep"), 1, 1);
            case "RobertaProcessing" -> new Frame(id(processor, "cls"), id(processor, "sep"), 2, 0);
            case "TemplateProcessing" -> ofTemplate(processor);
            default -> throw file.unsupported("the post-processor " + type, "those of BERT and RoBERTa, and templates");
        };
    }

    static Optional<Frame> ofBert(Settings vocabulary) {
        return vocabulary.has("[CLS]") && vocabulary.has("[SEP]")
                ? Optional.of(new Frame(vocabulary.number("[CLS]"), vocabulary.number("[SEP]"), 1, 1))
                : Optional.empty();
    }

    private static Frame ofTemplate(Settings processor) {
        List<Settings> single = processor.list("single", Settings.class);
        List<Settings> pair = processor.list("pair", Settings.class);
        if (single.size() != 3 || !single.get(1).has("Sequence") || pair.size() < 4) {
            throw processor.unsupported("a template of its own", "one marker before a text and one after it");
        }
        return new Frame(
                marker(processor, single.get(0)),
                marker(processor, single.get(2)),
                pair.size() - 4,
                pair.get(pair.size() - 2).section("Sequence").number("type_id", 0));
    }

    private static int marker(Settings processor, Settings place) {
        String name = place.section("SpecialToken").text("id", "");
        return id(processor.section("special_tokens").section(name), "ids");
    }

    private static int id(Settings section, String name) {
        return section.list(name, Integer.class).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(section.source() + " lacks the id of a marker."));
    }

    /** One text, after the tokens of its prefix. */
    Input around(int[] lead, int[] tokens) {
        long[] ids = framed(lead, 0, tokens);
        return new Input(ids, new long[ids.length]);
    }

    Input pair(int[] first, int[] second) {
        long[] ids = framed(first, between, second);
        long[] types = new long[ids.length];
        Arrays.fill(types, 1 + first.length + between, types.length, secondType);
        return new Input(ids, types);
    }

    private long[] framed(int[] first, int gap, int[] second) {
        long[] ids = new long[first.length + gap + second.length + TOKENS];
        Arrays.fill(ids, closing);
        ids[0] = opening;
        for (int i = 0; i < first.length; i++) {
            ids[1 + i] = first[i];
        }
        for (int i = 0; i < second.length; i++) {
            ids[1 + first.length + gap + i] = second[i];
        }
        return ids;
    }
}
