package dev.larch.importers.pass;

import dev.larch.importers.file.Remedy;
import dev.larch.importers.json.EnumNames;
import dev.larch.importers.time.DateReader;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a file cannot tell about itself. Null, the empty string and 0 leave a matter to the file. */
public record ImportOptions(
        @Nullable Format format,
        @Nullable Charset encoding,
        DateReader.@Nullable Order dateOrder,
        @Nullable ZoneId zone,
        Map<String, String> columns,
        String speaker,
        String session,
        boolean spacePerConversation,
        boolean skipInvalid,
        long unpackedLimit) {

    /** These options and one more, unless they have it already. */
    public Optional<ImportOptions> with(Remedy remedy) {
        Map<String, String> named = new LinkedHashMap<>(columns);
        Format layout = format;
        DateReader.Order order = dateOrder;
        boolean skip = skipInvalid;
        switch (remedy.option()) {
            case COLUMN -> named.put("text", remedy.value());
            case DATE_ORDER -> order = EnumNames.parse(DateReader.Order.class, remedy.value());
            case FORMAT -> layout = EnumNames.parse(Format.class, remedy.value());
            case SKIP_INVALID -> skip = true;
        }
        return Optional.of(new ImportOptions(
                        layout,
                        encoding,
                        order,
                        zone,
                        named,
                        speaker,
                        session,
                        spacePerConversation,
                        skip,
                        unpackedLimit))
                .filter(changed -> !changed.equals(this));
    }
}
