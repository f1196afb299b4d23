package dev.larch.importers.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.time.DateReader;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Where a reader puts one file's records. It gives them ids and defaults, and names the place of a bad one. */
final class MemoryCollector {
    final InputFile file;
    final ImportOptions options;
    final FileFindings findings;
    final Tally tally;
    final ContentIds ids;
    private final Consumer<Memory> check;
    private final Input.Target target;
    private long line = 1;

    /** Carries the target's own failure past {@link #record}, which would blame the file for it. */
    private boolean delivering;

    MemoryCollector(
            InputFile file,
            ImportOptions options,
            FileFindings findings,
            Tally tally,
            ContentIds ids,
            Consumer<Memory> check,
            Input.Target target) {
        this.check = check;
        this.file = file;
        this.options = options;
        this.findings = findings;
        this.tally = tally;
        this.ids = ids;
        this.target = target;
        ids.startFile();
    }

    /** Reads the record that starts on a line. An IllegalArgumentException says that it is malformed. */
    void record(long line, Runnable read) {
        this.line = line;
        try {
            read.run();
        } catch (IllegalArgumentException e) {
            if (delivering || e instanceof MalformedInput) {
                throw e;
            }
            String cause = DisplayText.cut(String.valueOf(e.getMessage()), 400);
            if (!options.skipInvalid()) {
                throw new MalformedInput(file.name(), line, cause);
            }
            tally.skip("malformed", 1, place() + ": " + cause.replaceFirst("\\.$", ""));
        }
    }

    long line() {
        return line;
    }

    void skip(String reason) {
        tally.skip(reason, 1, place());
    }

    private String place() {
        return file.name() + ", line " + line;
    }

    Instant time(String text, boolean inTable) {
        DateReader.Reading reading = findings.dates.read(text, inTable, file.name(), line);
        if (!reading.hasZone() && options.zone() == null) {
            tally.note("Times that name no zone were read as UTC; --zone names another.");
        }
        return reading.time();
    }

    /** Takes a record that stands in no conversation. Without an id, it gets one from its content. */
    void add(String format, Memory memory) {
        if (!memory.id().isEmpty() && ids.repeats("", memory.id())) {
            tally.note("Some ids occur more than once; a later record became a new version of the earlier one.");
        }
        add(format, "", memory);
    }

    void add(String format, String conversation, Memory memory) {
        Memory.Builder filled = memory.toBuilder()
                .speaker(memory.speaker().isEmpty() ? options.speaker() : memory.speaker())
                .session(memory.session().isEmpty() ? options.session() : memory.session());
        if (memory.id().isEmpty()) {
            // As JSON, the memory has its fields in a fixed order and leaves out a time that was not given.
            ObjectNode content = MemoryJson.write(filled.build());
            content.set("metadata", sorted(content.path("metadata")));
            filled.id(ids.next(Json.write(content)));
        }
        Memory complete = filled.build();
        check.accept(complete);
        tally.memory(format);
        delivering = true;
        target.accept(options.spacePerConversation() ? conversation : "", complete);
        delivering = false;
    }

    private static ObjectNode sorted(JsonNode object) {
        Map<String, JsonNode> fields = new TreeMap<>();
        object.forEachEntry(fields::put);
        return Json.object().setAll(fields);
    }

    void finish() {
        findings.dates.settle(file.name()).ifPresent(tally::note);
    }

    /** A name as one person's, however its accents and the spaces around it were typed. */
    static String name(String name) {
        return Normalizer.normalize(name.replace('\u00a0', ' ').strip(), Normalizer.Form.NFC);
    }

    /** Whether there is nothing to see: only spaces, controls and invisible marks. */
    static boolean isBlank(String text) {
        return text.chars()
                .allMatch(c -> Character.isSpaceChar(c)
                        || Character.isISOControl(c)
                        || Character.getType(c) == Character.FORMAT);
    }
}
