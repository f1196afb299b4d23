package dev.larch;

import dev.larch.internal.limit.JsonValues;
import dev.larch.internal.limit.Limits;
import java.net.URI;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing to remember, kept word for word. Immutable.
 *
 * <p>A memory with a speaker or a session is a turn of a dialogue, and the turns around it count towards its rank. Its
 * tags, links and feedback are annotations: adding to them makes no new version. A new version keeps the links and
 * the feedback, and has the tags that it is given.
 */
public final class Memory {
    /** What sort of knowledge a memory is. */
    public enum Kind {
        /** Something that was said or happened; the default. */
        EPISODIC,
        /** A fact that stands by itself. */
        SEMANTIC,
        /** How to do something. */
        PROCEDURAL
    }

    private final Builder fields;

    private Memory(Builder fields) {
        this.fields = fields;
    }

    /** Starts an empty memory, which needs a text, a vector or a payload. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts from all of this memory's fields. For a new version, reset the time, and any vector of the old text. */
    public Builder toBuilder() {
        return new Builder(fields);
    }

    /** The id; empty if none was given and the memory is not stored yet. */
    public String id() {
        return fields.id;
    }

    /** The version, counted from 1. */
    public int version() {
        return fields.version;
    }

    /** The text, or the caption of an attachment. */
    public String text() {
        return fields.text;
    }

    /** Who said it. */
    public String speaker() {
        return fields.speaker;
    }

    /** Whether {@link #time} is known, as it is for every stored memory. */
    public boolean hasTime() {
        return fields.time != null;
    }

    /**
     * When it was said or happened.
     *
     * @throws IllegalStateException if no time was given and the memory is not stored yet
     */
    public Instant time() {
        if (fields.time == null) {
            throw new IllegalStateException("This memory has no time until it is stored; ask hasTime() first.");
        }
        return fields.time;
    }

    /** The session that it was given. */
    public String session() {
        return fields.session;
    }

    /** JSON values: String, Boolean, Long, Double, BigDecimal, null, and Lists and Maps of those. */
    public Map<String, @Nullable Object> metadata() {
        return fields.metadata;
    }

    /** A copy of the bytes that Larch keeps without reading them. */
    public Optional<byte[]> payload() {
        return Optional.ofNullable(fields.payload).map(byte[]::clone);
    }

    /** A copy of the caller's own vector, as it was given. */
    public Optional<float[]> vector() {
        return Optional.ofNullable(fields.vector).map(float[]::clone);
    }

    /** Whether a recall can find it. If not, it is only listed. */
    public boolean searchable() {
        return fields.searchable;
    }

    /** What it is the current value of, such as {@code employer}. Of the memories with one key, the latest holds. */
    public String key() {
        return fields.key;
    }

    /** What sort of knowledge it is. */
    public Kind kind() {
        return fields.kind;
    }

    /** When it leaves recalls, lists and summaries. */
    public Optional<Instant> expires() {
        return Optional.ofNullable(fields.expires);
    }

    /** Whether it is part of every working memory, and safe from decay and eviction. */
    public boolean pinned() {
        return fields.pinned;
    }

    /** The image, audio or file that it refers to. Larch never fetches it. */
    public Optional<URI> attachment() {
        return Optional.ofNullable(fields.attachment);
    }

    /** The attachment's media type. */
    public String mediaType() {
        return fields.mediaType;
    }

    /** Its tags, given or written by a {@link Tagger}. */
    public List<String> tags() {
        return fields.tags;
    }

    /** Its links to other memories. */
    public List<Link> links() {
        return fields.links;
    }

    /** The feedback on it, oldest first. */
    public List<Feedback> feedback() {
        return fields.feedback;
    }

    /** Its earlier versions, oldest first. Only {@link MemorySpace#get} and {@link MemorySpace#export} fill this in. */
    public List<Memory> history() {
        return fields.history;
    }

    private @Nullable Object[] values() {
        Builder f = fields;
        return new @Nullable Object[] {
            f.id,
            f.version,
            f.text,
            f.speaker,
            f.time,
            f.session,
            f.metadata,
            f.payload,
            f.vector,
            f.searchable,
            f.key,
            f.kind,
            f.expires,
            f.pinned,
            f.attachment,
            f.mediaType,
            f.tags,
            f.links,
            f.feedback,
            f.history
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Memory memory && Arrays.deepEquals(values(), memory.values());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(values());
    }

    /** Names the memory without its text, so that a log line cannot leak it. */
    @Override
    public String toString() {
        return "Memory[id=" + id() + ", version=" + version() + "]";
    }

    /** Builds a {@link Memory}. Each setter refuses a value past its limit at once. */
    public static final class Builder {
        private String id = "";
        private int version = 1;
        private String text = "";
        private String speaker = "";
        private @Nullable Instant time;
        private String session = "";
        private Map<String, @Nullable Object> metadata = Map.of();
        private byte @Nullable [] payload;
        private float @Nullable [] vector;
        private boolean searchable = true;
        private String key = "";
        private Kind kind = Kind.EPISODIC;
        private @Nullable Instant expires;
        private boolean pinned;
        private @Nullable URI attachment;
        private String mediaType = "";
        private List<String> tags = List.of();
        private List<Link> links = List.of();
        private List<Feedback> feedback = List.of();
        private List<Memory> history = List.of();

        private Builder() {}

        private Builder(Builder from) {
            id = from.id;
            version = from.version;
            text = from.text;
            speaker = from.speaker;
            time = from.time;
            session = from.session;
            metadata = from.metadata;
            payload = from.payload;
            vector = from.vector;
            searchable = from.searchable;
            key = from.key;
            kind = from.kind;
            expires = from.expires;
            pinned = from.pinned;
            attachment = from.attachment;
            mediaType = from.mediaType;
            tags = from.tags;
            links = from.links;
            feedback = from.feedback;
            history = from.history;
        }

        /** Sets the id; without one, storing makes a fresh one. */
        public Builder id(String id) {
            this.id = Limits.name("id", id);
            return this;
        }

        /** Sets the version that an exported memory had. A space numbers versions itself when it stores them. */
        public Builder version(int version) {
            this.version = Limits.range("version", version, 1, Integer.MAX_VALUE);
            return this;
        }

        /** Sets the text. A long one is split for search, and still comes back as one memory. */
        public Builder text(String text) {
            this.text = Limits.text("text", text, Limits.TEXT);
            return this;
        }

        /** Sets who said it. */
        public Builder speaker(String speaker) {
            this.speaker = Limits.name("speaker", speaker);
            return this;
        }

        /** Sets when it was said or happened, in the years 1 to 9999; by default, when it is stored. */
        public Builder time(@Nullable Instant time) {
            this.time = time == null ? null : Limits.time("time", time);
            return this;
        }

        /** Sets the session; without one, sessions are inferred from gaps in time. */
        public Builder session(String session) {
            this.session = Limits.name("session", session);
            return this;
        }

        /** Replaces the metadata. Smaller number types are widened to Long and Double. */
        public Builder metadata(Map<String, ? extends @Nullable Object> metadata) {
            this.metadata = JsonValues.copyOf(metadata);
            return this;
        }

        /** Adds one value to the metadata. */
        public Builder metadata(String name, @Nullable Object value) {
            Map<String, @Nullable Object> more = new LinkedHashMap<>(metadata);
            more.put(name, value);
            return metadata(more);
        }

        /** Sets bytes to keep without reading them. */
        public Builder payload(byte @Nullable [] payload) {
            this.payload = payload == null ? null : Limits.payload(payload);
            return this;
        }

        /** Sets the memory's one vector, of the embedder's length, so that its text is not embedded. */
        public Builder vector(float @Nullable [] vector) {
            this.vector = vector == null ? null : Limits.vector(vector);
            return this;
        }

        /** Sets whether a recall can find it; true by default. */
        public Builder searchable(boolean searchable) {
            this.searchable = searchable;
            return this;
        }

        /** Sets what it is the current value of. */
        public Builder key(String key) {
            this.key = Limits.name("key", key);
            return this;
        }

        /** Sets what sort of knowledge it is. */
        public Builder kind(Kind kind) {
            this.kind = Objects.requireNonNull(kind, "kind");
            return this;
        }

        /** Makes it temporary. It stays in exports and in recalls as of an earlier time until it is forgotten. */
        public Builder expires(@Nullable Instant expires) {
            this.expires = expires == null ? null : Limits.time("expiry", expires);
            return this;
        }

        /** Pins it. A pinned memory cannot expire. */
        public Builder pinned(boolean pinned) {
            this.pinned = pinned;
            return this;
        }

        /** Refers to an image, audio or file, which is found by the text as its caption, or by the vector. */
        public Builder attachment(URI uri, String mediaType) {
            Limits.text("attachment's URI", uri.toString(), Limits.QUERY);
            this.mediaType = Limits.mediaType(mediaType);
            this.attachment = uri;
            return this;
        }

        /** Replaces the tags. */
        public Builder tags(Collection<String> tags) {
            Limits.range("number of tags", tags.size(), 0, Limits.TAGS);
            this.tags = tags.stream()
                    .map(tag -> Limits.requiredName("tag", tag))
                    .distinct()
                    .toList();
            return this;
        }

        /** Replaces the links. */
        public Builder links(Collection<Link> links) {
            Limits.range("number of links", links.size(), 0, Limits.LINKS);
            this.links = List.copyOf(links);
            return this;
        }

        /** Replaces the feedback, as an import does; {@link MemorySpace#feedback} gives new feedback. */
        public Builder feedback(Collection<Feedback> feedback) {
            this.feedback = List.copyOf(feedback);
            return this;
        }

        /** Replaces the earlier versions, oldest first, which only {@link MemorySpace#importAll} stores. */
        public Builder history(List<Memory> history) {
            this.history = List.copyOf(history);
            return this;
        }

        /** Returns the memory, unless it is empty or its fields contradict each other. */
        public Memory build() {
            if (Limits.isBlank(text) && vector == null && payload == null) {
                throw new IllegalArgumentException("The text is blank. Give a memory a text, a vector or a payload.");
            }
            if (pinned && expires != null) {
                throw new IllegalArgumentException("A pinned memory never expires. Drop the pin or the expiry.");
            }
            if (time != null && expires != null && !expires.isAfter(time)) {
                throw new IllegalArgumentException(
                        "The memory would expire at " + expires + ", which is not after its time, " + time + ".");
            }
            return new Memory(new Builder(this));
        }
    }
}
