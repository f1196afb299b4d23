package dev.larch.importers.reader;

import dev.larch.Memory;
import dev.larch.importers.file.FileText;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.pass.MemoryCollector;
import dev.larch.importers.pass.SkipReason;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** Reads WebVTT and SubRip: a memory for each voice of each cue. A cue has no date, so its offset is metadata. */
final class SubtitleReader implements HistoryReader<FileText> {
    private static final String OFFSET = "(?:\\d{1,4}:)?\\d\\d?:\\d\\d(?:[.,]\\d{1,3})?";
    private static final Pattern TIMING = Pattern.compile("\\A\\h*+(" + OFFSET + ")\\h*+--?>\\h*+(" + OFFSET + ")");
    private static final Pattern NOT_A_CUE = Pattern.compile("\\A(?:WEBVTT|NOTE|STYLE|REGION)(?:\\s|$)");
    private static final Pattern VOICE = Pattern.compile("<v(?:\\.[^\\s<>]*+)?\\h([^<>]*+)>");
    private static final Pattern MARKUP = Pattern.compile(
            "<rt>[^<>]*+|</?(?:[biucv]|font|lang|ruby|rt|span)(?:[ .][^<>]*+)?>|<[\\d:.]++>|\\{\\\\[^{}]*+}|\\e\\[[\\d;]{0,40}+m",
            Pattern.CASE_INSENSITIVE);

    /** Marks of direction, and the arrows with which television's captions change the speaker. */
    private static final Pattern UNSPOKEN = Pattern.compile("[\u200e\u200f]|\\A>>++");

    private static final Pattern SOUND = Pattern.compile("\\A(?:\\[[^\\[\\]]*+]|\\([^()]*+\\)|[♪♫\\h]++)\\z");

    /** How Zoom and Meet name a speaker. */
    private static final Pattern NAMED =
            Pattern.compile("\\A([\\p{Lu}\\p{Lo}][^\\s:,!?]{0,30}+(?: [^\\s:!?]{1,30}+){0,4}+): ");

    private final MemoryCollector collector;
    private String previousLine = "";
    private String previousEnd = "";
    private boolean named;

    SubtitleReader(MemoryCollector collector) {
        this.collector = collector;
    }

    @Override
    public boolean recognizes(FileText text) {
        String start = text.start().stripLeading();
        return start.startsWith("WEBVTT")
                || start.lines().filter(line -> !line.isBlank()).limit(2).anyMatch(TIMING.asPredicate());
    }

    @Override
    public void read(FileText text) {
        named = namesSpeakers(text.start().lines().toList());
        List<String> block = new ArrayList<>();
        long first = 1;
        long length = 0;
        for (String line; (line = text.nextLine()) != null; ) {
            // YouTube starts a cue with a line of one space, and some writers leave no line between cues.
            boolean awaitsText = !line.isEmpty() && !block.isEmpty() && isTiming(block.get(block.size() - 1));
            if (line.isBlank()
                    ? !awaitsText
                    : isTiming(line) && block.stream().limit(3).anyMatch(SubtitleReader::isTiming)) {
                boolean nextNumber =
                        !line.isBlank() && block.get(block.size() - 1).chars().allMatch(Character::isDigit);
                block(first, block.subList(0, block.size() - (nextNumber ? 1 : 0)));
                block.clear();
                length = 0;
            }
            if (!line.isBlank()) {
                first = block.isEmpty() ? text.line() : first;
                block.add(line.strip());
                length += line.length();
                text.checkLength(first, length);
            }
        }
        block(first, block);
    }

    private static boolean isTiming(String line) {
        return TIMING.matcher(line).lookingAt();
    }

    /** One cue that starts with "Note:" names nobody, but most of them do. */
    private static boolean namesSpeakers(List<String> lines) {
        List<String> openings = IntStream.range(1, lines.size())
                .filter(i -> isTiming(lines.get(i - 1)))
                .mapToObj(lines::get)
                .toList();
        return openings.stream().filter(NAMED.asPredicate()).count() * 2 > openings.size();
    }

    private void block(long line, List<String> block) {
        int timing = IntStream.range(0, Math.min(3, block.size()))
                .filter(i -> isTiming(block.get(i)))
                .findFirst()
                .orElse(-1);
        collector.record(line, () -> {
            if (timing >= 0) {
                cue(
                        TIMING.matcher(block.get(timing)).results().findFirst().orElseThrow(),
                        block.subList(timing + 1, block.size()));
            } else if (!block.isEmpty() && !NOT_A_CUE.matcher(block.get(0)).lookingAt()) {
                throw new IllegalArgumentException("\"" + DisplayText.cut(block.get(0), 60)
                        + "\" is in no cue; expected a timing such as 00:00:03.000 --> 00:00:06.000.");
            } else if (!block.isEmpty() && !block.get(0).startsWith("WEBVTT")) {
                collector.skip("a comment or style in subtitles");
            }
        });
    }

    private void cue(MatchResult timing, List<String> lines) {
        // Automatic captions roll: a cue starts with the line that the one before it ended with.
        boolean rolls = !lines.isEmpty()
                && timing.group(1).equals(previousEnd)
                && plain(lines.get(0)).equals(previousLine);
        previousEnd = timing.group(2);
        previousLine = lines.isEmpty() ? "" : plain(lines.get(lines.size() - 1));
        String payload = String.join(
                " ", lines.subList(rolls && !VOICE.matcher(lines.get(0)).find() ? 1 : 0, lines.size()));
        List<MatchResult> voices = VOICE.matcher(payload).results().toList();
        boolean said = say(
                timing,
                "",
                payload.substring(
                        0, voices.isEmpty() ? payload.length() : voices.get(0).start()));
        for (int i = 0; i < voices.size(); i++) {
            int end = i + 1 < voices.size() ? voices.get(i + 1).start() : payload.length();
            said |= say(
                    timing,
                    plain(voices.get(i).group(1)),
                    payload.substring(voices.get(i).end(), end));
        }
        if (!said) {
            collector.skip(
                    rolls
                            ? "a caption that is shown again"
                            : lines.isEmpty() ? SkipReason.NO_TEXT : "a caption of a sound");
        }
    }

    private boolean say(MatchResult timing, String voice, String words) {
        String text = plain(words);
        String offset = timing.group(1).replace(',', '.');
        if (MemoryCollector.isBlank(text) || SOUND.matcher(text).matches()) {
            return false;
        }
        Matcher name = NAMED.matcher(text);
        boolean inText = voice.isEmpty() && named && name.lookingAt();
        Memory.Builder memory = Memory.builder()
                .id(collector.ids.next("cue", offset, voice, text))
                .text(inText ? text.substring(name.end()).strip() : text)
                .speaker(MemoryCollector.name(inText ? name.group(1) : voice))
                .metadata("offset", offset);
        collector.addMessage("subtitles", "", memory, "");
        return true;
    }

    private static String plain(String words) {
        String bare =
                MARKUP.matcher(words).replaceAll("").replace("&apos;", "'").replace("&nbsp;", " ");
        return UNSPOKEN.matcher(StringEscapeUtils.unescapeHtml4(bare))
                .replaceAll("")
                .strip();
    }
}
