package dev.larch.onnx;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps by which a SentencePiece {@code tokenizer.json} evens out a text before it is cut. */
final class Normalizers {
    private static final Pattern LEADING_SPACE = Pattern.compile("(?U)^\\s++");
    private static final Pattern TRAILING_SPACE = Pattern.compile("(?U)(?<!\\s)\\s++\\z");

    private Normalizers() {}

    static UnaryOperator<String> of(Settings step) {
        String type = step.text("type", "");
        return switch (type) {
            case "" -> text -> text;
            case "Sequence" -> inTurn(step.list("normalizers", Settings.class));
            case "Precompiled" -> new CharacterMap(step)::apply;
            case "Replace" -> replacing(step);
            case "Strip" -> stripping(step.flag("strip_left", true), step.flag("strip_right", true));
            default -> throw step.unsupported("the normalizer " + type, "Precompiled, Replace and Strip");
        };
    }

    private static UnaryOperator<String> inTurn(List<Settings> steps) {
        return steps.stream()
                .<Function<String, String>>map(Normalizers::of)
                .reduce(Function.identity(), Function::andThen)::apply;
    }

    private static UnaryOperator<String> replacing(Settings step) {
        Settings given = step.section("pattern");
        Pattern pattern = Pattern.compile(given.text("Regex", Pattern.quote(given.text("String", ""))));
        String content = Matcher.quoteReplacement(step.text("content", ""));
        return text -> pattern.matcher(text).replaceAll(content);
    }

    private static UnaryOperator<String> stripping(boolean left, boolean right) {
        return text -> {
            String rest = left ? LEADING_SPACE.matcher(text).replaceFirst("") : text;
            return right ? TRAILING_SPACE.matcher(rest).replaceFirst("") : rest;
        };
    }
}
