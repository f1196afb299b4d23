package dev.larch.bench.data;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads LongMemEval (Wu et al. 2024), scored by turn. An oracle file holds evidence sessions only, so its instances
 * are pooled into one space and distract each other. In the other files, each instance is a space.
 */
public final class LongMemEval {
    private static final String FORMAT = "a LongMemEval file such as longmemeval_oracle.json";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private LongMemEval() {}

    public static Dataset read(Path path) {
        Source source = Source.single(path, ".json");
        List<Json> instances = Json.parse(source.name(), source.text(), FORMAT).items();
        List<Corpus> corpora = instances.stream().map(LongMemEval::instance).toList();
        boolean oracle = instances.stream().allMatch(LongMemEval::hasEvidenceOnly);
        return new Dataset(
                oracle ? "longmemeval-pooled" : "longmemeval",
                Dataset.Goal.SHARE,
                10,
                oracle ? List.of(pool(corpora)) : corpora);
    }

    private static boolean hasEvidenceOnly(Json instance) {
        return instance.get("answer_session_ids")
                .texts()
                .containsAll(instance.get("haystack_session_ids").texts());
    }

    private static Corpus instance(Json instance) {
        String name = instance.get("question_id").text();
        List<Json> sessions = instance.get("haystack_sessions").items();
        List<String> sessionIds = instance.get("haystack_session_ids").texts();
        List<Json> dates = instance.get("haystack_dates").items();
        if (sessionIds.size() != sessions.size() || dates.size() != sessions.size()) {
            throw instance.problem("has " + sessions.size() + " sessions, " + sessionIds.size() + " ids and "
                    + dates.size() + " dates");
        }
        List<Item> items = new ArrayList<>();
        List<String> evidence = new ArrayList<>();
        for (int s = 0; s < sessions.size(); s++) {
            addSession(sessions.get(s).items(), sessionIds.get(s), time(dates.get(s)), items, evidence);
        }
        Question question = new Question(
                instance.get("question").nonBlank(),
                name.endsWith("_abs") ? List.of() : evidence,
                instance.get("question_type").text(),
                instance.get("answer").text(),
                time(instance.get("question_date")));
        return new Corpus(name, inTimeOrder(items), List.of(question));
    }

    private static void addSession(
            List<Json> turns, String session, Instant time, List<Item> items, List<String> evidence) {
        for (int t = 0; t < turns.size(); t++) {
            Json turn = turns.get(t);
            String id = session + ":" + t;
            String text = turn.get("content").text();
            if (!text.isBlank()) {
                items.add(new Item(id, text, turn.get("role").text(), session, time));
                if (turn.flag("has_answer")) {
                    evidence.add(id);
                }
            }
        }
    }

    private static Corpus pool(List<Corpus> instances) {
        return new Corpus(
                "pooled",
                inTimeOrder(
                        instances.stream().flatMap(one -> one.items().stream()).toList()),
                instances.stream().flatMap(one -> one.questions().stream()).toList());
    }

    /** A session that occurs twice is stored once. */
    private static List<Item> inTimeOrder(List<Item> items) {
        Map<String, Item> distinct = new LinkedHashMap<>();
        items.forEach(item -> distinct.putIfAbsent(item.id(), item));
        return distinct.values().stream()
                .sorted(Comparator.comparing(Item::time, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
    }

    private static Instant time(Json date) {
        return date.time(
                text -> TIME.parse(text.replaceFirst(" \\(\\w+\\)", ""), Instant::from), "2023/04/11 (Tue) 07:47");
    }
}
