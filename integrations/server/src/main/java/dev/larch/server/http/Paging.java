package dev.larch.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Page;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cuts a listing into pages. A page that is not the last has a {@code next}, which is the next one's cursor. */
final class Paging {
    static final List<String> PARAMETERS = List.of("limit", "cursor");

    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1_000;
    /** A page ends early at this many characters, since a thousand of the largest memories fit in no heap. */
    private static final int FULL_PAGE = 8_000_000;

    private Paging() {}

    /** Pages by position, for a listing that has no order to resume by. */
    static <T> ObjectNode byPosition(RouteCall call, String name, Stream<T> items, Function<T, JsonNode> write) {
        int limit = size(call, "limit");
        int start = cursor(
                        call, "position", cursor -> cursor.integer("position").filter(position -> position >= 0))
                .orElse(0);
        return page(
                name,
                items.skip(start).map(write),
                limit,
                taken -> Json.object().put("position", start + taken.size()));
    }

    /** Pages by time and arrival, so that a late page is as quick as the first, and no write makes one skip a memory. */
    static ObjectNode byTime(RouteCall call, BiFunction<String, Integer, Page> listing) {
        Page page = listing.apply(call.parameter("cursor").orElse(""), size(call, "limit"));
        ObjectNode json = Json.object().set("memories", Json.array(page.memories(), MemoryJson::write));
        page.next().ifPresent(next -> json.put("next", next));
        return json;
    }

    private static ObjectNode page(
            String name, Stream<? extends JsonNode> items, int limit, Function<ArrayNode, JsonNode> cursorAfter) {
        ObjectNode page = Json.object();
        ArrayNode taken = page.putArray(name);
        Iterator<? extends JsonNode> rest = items.iterator();
        for (long characters = 0; taken.size() < limit && characters < FULL_PAGE && rest.hasNext(); ) {
            JsonNode item = rest.next();
            taken.add(item);
            characters += Json.write(item).length();
        }
        if (rest.hasNext()) {
            byte[] cursor = Json.write(cursorAfter.apply(taken)).getBytes(UTF_8);
            page.put("next", Base64.getUrlEncoder().withoutPadding().encodeToString(cursor));
        }
        return page;
    }

    /** A parameter that says how many items to return. */
    static int size(RouteCall call, String name) {
        String text = call.parameter(name).orElse(String.valueOf(DEFAULT_LIMIT));
        int size = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (size < 1 || size > MAX_LIMIT) {
            throw new Problem(
                    400, "\"%s\" is \"%s\"; expected a number from 1 to %d.".formatted(name, text, MAX_LIMIT));
        }
        return size;
    }

    private static <T> Optional<T> cursor(RouteCall call, String field, Function<Fields, Optional<T>> read) {
        return call.parameter("cursor").map(text -> {
            try {
                JsonNode json = Json.parse(new String(Base64.getUrlDecoder().decode(text), UTF_8));
                return read.apply(Fields.of(json, "cursor", List.of(field))).orElseThrow(Paging::badCursor);
            } catch (IllegalArgumentException e) {
                throw badCursor();
            }
        });
    }

    private static Problem badCursor() {
        return new Problem(400, "The cursor is not one of this listing's. Pass the \"next\" of the page before.");
    }
}
