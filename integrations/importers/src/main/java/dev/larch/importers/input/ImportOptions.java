package dev.larch.importers.input;

import dev.larch.importers.time.DateReader;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file cannot tell about itself. Null and the empty string leave a matter to the file. */
public record ImportOptions(
        @Nullable Format format,
        @Nullable Charset encoding,
        DateReader.@Nullable Order dateOrder,
        @Nullable ZoneId zone,
        Map<String, String> columns,
        String speaker,
        String session,
        boolean spacePerConversation,
        boolean skipInvalid) {}
