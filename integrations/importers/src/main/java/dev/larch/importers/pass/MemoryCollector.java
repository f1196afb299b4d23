package dev.larch.importers.pass;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.Memory;
import dev.larch.importers.file.InputFile;
import dev.larch.importers.file.MalformedInput;
import dev.larch.importers.file.Remedy;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Json;
import dev.larch.importers.json.MemoryJson;
import dev.larch.importers.time.DateReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where a reader puts one file's records. It gives them ids and defaults, and names the place of a bad one. */
public final class MemoryCollector {
    public final InputFile file;
    public final ImportOptions options;
    public final Findings findings;
    public final Tally tally;
    public final ContentIds ids;
    public final Columns columns;
    private final Pass pass;
    private final DateReader dates;
    private long line = 1;
    private Map<String, String> overrides = Map.of();

    /** Carries the target's own failure past {@link #record}, which would blame the file for it. */
    private boolean delivering;

    /** A malformed record that an option might mend. */
    public static final class Refusal extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        private final List<Remedy> remedies;

        public Refusal(String cause, List<Remedy> remedies) {
            super(cause);
            this.remedies = remedies;
        }
    }

    public MemoryCollector(InputFile file, Pass pass) {
        this.file = file;
        this.pass = pass;
        this.options = pass.options();
        this.findings = pass.findings();
        this.tally = pass.tally();
        this.ids = pass.ids();
        this.columns = pass.columns();
        this.dates = findings.dates(file);
        ids.startFile();
    }

    /** Reads the record that starts on a line. An IllegalArgumentException says that it is malformed. */
    public void record(long line, Runnable read) {
        this.line = line;
        try {
            read.run();
        } catch (IllegalArgumentException e) {
            if (delivering || e instanceof MalformedInput) {
                throw e;
            }
            String cause = DisplayText.cut(String.valueOf(e.getMessage()), 400);
            if (!options.skipInvalid()) {
                List<Remedy> remedies = new ArrayList<>(e instanceof Refusal refusal ? refusal.remedies : List.of());
                remedies.add(Remedy.SKIP_INVALID);
                throw new MalformedInput(file.name(), line, cause, remedies);
            }
            tally.skip("malformed", () -> place() + ": " + cause.replaceFirst("\\.$", ""));
        }
    }

    public long line() {
        return line;
    }

    public void skip(String reason) {
        tally.skip(reason, this::place);
    }

    private String place() {
        return file.name() + ", line " + line;
    }

    /** The time in a record, or null for the empty string. */
    @Nullable
    public Instant time(String text) {
        return text.isEmpty() ? null : time(text, DateReader.Place.RECORD);
    }

    public Instant time(String text, DateReader.Place place) {
        DateReader.Reading reading = dates.read(text, place, file.name(), line);
        if (!reading.hasZone() && options.zone() == null) {
            tally.note("Times that name no zone were read as UTC; --zone names another.");
        }
        return reading.time();
    }

    /** Gives the next memories these fields, which the user has named columns for, in place of their reader's. */
    public void override(Map<String, String> fields) {
        overrides = fields;
    }

    /** Takes a record whose id is the file's own, or that gets one from its content. */
    public void add(String format, Memory memory) {
        if (!memory.id().isEmpty() && ids.claim(memory) != ContentIds.Claim.FREE) {
            tally.note("Some ids occur more than once; a later record became a new version of the earlier one.");
        }
        add(format, "", memory, "");
    }

    /** As {@link #add(String, Memory)}, but a row whose number an earlier file had too gets an id from its content. */
    public void addRow(String format, Memory row) {
        if (ContentIds.isRowNumber(row.id()) && ids.claim(row) == ContentIds.Claim.HELD_BY_ANOTHER_FILE) {
            tally.note(
                    "Some rows have the id of another file's row. They got ids of their own, and keep that one as metadata.");
            add(format, row.toBuilder().id("").metadata("id", row.id()).build());
        } else {
            add(format, row);
        }
    }

    /** Takes a message of a conversation, which a later export may hold again. */
    public void addMessage(String format, String title, Memory.Builder message, String formerId) {
        Memory memory = (title.isEmpty() ? message : message.metadata("title", DisplayText.cut(title, 1000))).build();
        add(format, memory.session(), memory, formerId.isEmpty() ? memory.id() : formerId);
    }

    /** See {@link ReadMemory} for the other id. */
    public void add(String format, String conversation, Memory memory, String otherId) {
        Memory.Builder filled = withDefaults(memory).id(memory.id().isEmpty() ? contentId(memory) : memory.id());
        overrides.forEach((field, value) -> {
            switch (field) {
                case "id" -> filled.id(value);
                case "speaker" -> filled.speaker(name(value));
                case "session" -> filled.session(name(value));
                default -> filled.time(time(value));
            }
        });
        Memory complete = filled.build();
        pass.check().accept(complete);
        tally.memory(format, complete.hasTime());
        delivering = true;
        String space = options.spacePerConversation() ? conversation : "";
        pass.target().accept(new ReadMemory(space, complete, overrides.isEmpty() ? otherId : ""));
        delivering = false;
    }

    private Memory.Builder withDefaults(Memory memory) {
        return memory.toBuilder()
                .speaker(memory.speaker().isEmpty() ? options.speaker() : memory.speaker())
                .session(memory.session().isEmpty() ? options.session() : memory.session());
    }

    /** The id of the next record with this content. Stores hold these ids, so what goes into one must not change. */
    public String contentId(Memory memory) {
        // As JSON, the memory has its fields in a fixed order and leaves out a time that was not given.
        ObjectNode content = MemoryJson.write(withDefaults(memory).build());
        Map<String, JsonNode> metadata = new TreeMap<>();
        content.path("metadata").forEachEntry(metadata::put);
        content.set("metadata", Json.object().setAll(metadata));
        return ids.next(Json.write(content));
    }

    public void finish() {
        dates.settle(file.name()).ifPresent(tally::note);
    }

    /** A name as one person's, however its accents and the spaces around it were typed. */
    public static String name(String name) {
        return ContentIds.composed(name).strip();
    }

    /** Whether there is nothing to see: only spaces, controls and invisible marks. */
    public static boolean isBlank(String text) {
        return text.chars()
                .allMatch(c -> Character.isSpaceChar(c)
                        || Character.isISOControl(c)
                        || Character.getType(c) == Character.FORMAT);
    }
}
