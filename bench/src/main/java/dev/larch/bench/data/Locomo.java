package dev.larch.bench.data;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads LoCoMo (Maharana et al. 2024): one space for each conversation, and the questions of categories 1 to 4. */
public final class Locomo {
    private static final String FORMAT = "LoCoMo's locomo10.json";
    private static final int TUNING_CONVERSATIONS = 5;
    private static final String SESSION = "session_";
    private static final Map<String, String> CATEGORIES =
            Map.of("1", "multi-hop", "2", "temporal", "3", "open-domain", "4", "single-hop");

    /** Also takes the irregular forms {@code D:11:26} and {@code D30:05}, and several ids in one string. */
    private static final Pattern TURN = Pattern.compile("D:?0*(\\d+):0*(\\d+)");

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("h:mm a 'on' d MMMM, yyyy")
            .toFormatter(Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private Locomo() {}

    public static Dataset read(Path path) {
        Source source = Source.single(path, ".json");
        List<Corpus> corpora = new ArrayList<>();
        for (Json sample : Json.parse(source.name(), source.text(), FORMAT).items()) {
            corpora.add(conversation(sample, corpora.size() < TUNING_CONVERSATIONS ? "first five" : Corpus.HELD_OUT));
        }
        return new Dataset("locomo", Dataset.Goal.SHARE, 10, corpora);
    }

    private static Corpus conversation(Json sample, String part) {
        Json conversation = sample.get("conversation");
        List<Item> turns = new ArrayList<>();
        Map<String, String> summaries = new LinkedHashMap<>();
        for (String key : sessions(conversation)) {
            String session = key.substring(SESSION.length());
            Instant time = conversation
                    .get(key + "_date_time")
                    .time(text -> TIME.parse(text, Instant::from), "1:56 pm on 8 May, 2023");
            conversation.get(key).items().forEach(turn -> turns.add(turn(turn, session, time)));
            sample.find("session_summary")
                    .flatMap(all -> all.find(key + "_summary"))
                    .ifPresent(summary -> summaries.put(session, summary.text()));
        }
        Set<String> ids = turns.stream().map(Item::id).collect(Collectors.toSet());
        return new Corpus(sample.get("sample_id").text(), part, turns, questions(sample.get("qa"), ids), summaries);
    }

    private static List<String> sessions(Json conversation) {
        return conversation.fields().stream()
                .filter(key -> key.matches(SESSION + "\\d{1,9}"))
                .sorted(Comparator.comparingInt(key -> Integer.parseInt(key.substring(SESSION.length()))))
                .toList();
    }

    private static Item turn(Json turn, String session, Instant time) {
        String caption =
                turn.find("blip_caption").map(text -> " " + text.text()).orElse("");
        return new Item(
                turn.get("dia_id").text(),
                turn.get("text").text() + caption,
                turn.get("speaker").text(),
                session,
                time);
    }

    private static List<Question> questions(Json all, Set<String> ids) {
        List<Question> questions = new ArrayList<>();
        for (Json qa : all.items()) {
            String category = CATEGORIES.get(qa.get("category").text());
            List<String> evidence = TURN.matcher(
                            String.join(" ", qa.get("evidence").texts()))
                    .results()
                    .map(id -> "D" + id.group(1) + ":" + id.group(2))
                    .filter(ids::contains)
                    .toList();
            if (category != null && !evidence.isEmpty()) {
                String answer = qa.find("answer").map(Json::text).orElse(null);
                questions.add(new Question(qa.get("question").nonBlank(), evidence, category, answer, null));
            }
        }
        return questions;
    }
}
