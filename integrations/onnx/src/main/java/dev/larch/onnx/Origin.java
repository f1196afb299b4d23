package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.onnx.Model.Prefixes;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a store records to find its model again: the model's name, and the prefixes that the user gave with it. */
record Origin(String name, Prefixes prefixes) {
    private static final String SEPARATOR = "|";

    static Origin parse(String text) {
        List<String> parts = Arrays.stream(text.split(Pattern.quote(SEPARATOR), -1))
                .map(part -> URLDecoder.decode(part, UTF_8))
                .toList();
        return new Origin(parts.get(0), parts.size() == 3 ? new Prefixes(parts.get(1), parts.get(2)) : Prefixes.NONE);
    }

    /** One line, in which a name or a usual path can still be read. */
    @Override
    public String toString() {
        return (prefixes.equals(Prefixes.NONE)
                        ? Stream.of(name)
                        : Stream.of(name, prefixes.query(), prefixes.passage()))
                .map(part -> URLEncoder.encode(part, UTF_8).replace("%2F", "/").replace("%40", "@"))
                .collect(Collectors.joining(SEPARATOR));
    }
}
