package dev.larch.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.larch.MemorySpace;
import dev.larch.importers.ImportReport;
import dev.larch.importers.Importer;
import dev.larch.importers.json.DisplayText;
import dev.larch.importers.json.Fields;
import dev.larch.importers.json.Json;
import dev.larch.server.remote.ProfileJson;
import dev.larch.server.remote.ResultJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Imports a file that comes in a request's body, or says what that would do. */
final class ImportRoute {
    static final List<String> FIELDS = List.of(
            "name",
            "content",
            "dryRun",
            "format",
            "encoding",
            "dateOrder",
            "zone",
            "columns",
            "speaker",
            "session",
            "skipInvalid");

    /** An import keeps every id on the heap, so a small archive must not stand for a great many. */
    private static final long MOST_UNPACKED = 128 << 20;

    private static final int SHOWN = 10;
    private static final int EXCERPT = 600;

    private ImportRoute() {}

    static JsonNode answer(RouteCall call) {
        Fields fields = call.fields();
        MemorySpace space = call.space();
        Importer importer = importer(fields, space, call.settings());
        String name = fields.requiredString("name");
        try (InputStream bytes = new ByteArrayInputStream(decode(fields.requiredString("content")))) {
            if (!fields.bool("dryRun").orElse(false)) {
                return report(importer.store(name, bytes, space));
            }
            ArrayNode shown = Json.object().arrayNode();
            ImportReport report = importer.dryRun(name, bytes, space, memory -> {
                if (shown.size() < SHOWN) {
                    shown.add(ResultJson.brief(memory).put("text", DisplayText.cut(memory.text(), EXCERPT)));
                }
            });
            return report(report).set("memories", shown);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Importer importer(Fields fields, MemorySpace space, ServerSettings settings) {
        Importer importer = new Importer().unpackedLimit(MOST_UNPACKED);
        fields.string("format").ifPresent(importer::format);
        fields.string("encoding").map(ImportRoute::charset).ifPresent(importer::encoding);
        fields.string("dateOrder").ifPresent(importer::dateOrder);
        fields.string("zone")
                .map(ProfileJson::zone)
                .or(() -> space.profile().zone())
                .or(() -> Optional.ofNullable(settings.zone))
                .ifPresent(importer::zone);
        fields.string("speaker").ifPresent(importer::speaker);
        fields.string("session").ifPresent(importer::session);
        fields.bool("skipInvalid").ifPresent(importer::skipInvalid);
        for (String column : fields.strings("columns")) {
            String[] parts = column.split("=", 2);
            if (parts.length < 2) {
                throw new Problem(400, "A column is \"" + column + "\"; expected FIELD=NAME, such as text=body.");
            }
            importer.column(parts[0], parts[1]);
        }
        return importer;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "\"encoding\" is \"" + name + "\"; expected a name such as windows-1251.");
        }
    }

    private static byte[] decode(String content) {
        try {
            return Base64.getDecoder().decode(content);
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "\"content\" is not Base64 on one line. " + e.getMessage() + ".");
        }
    }

    private static ObjectNode report(ImportReport report) {
        ObjectNode json = Json.object()
                .put("read", report.read())
                .put("stored", report.stored())
                .put("replaced", report.replaced());
        json.set("formats", Json.strings(report.formats()));
        return json.set("remarks", Json.strings(report.remarks()));
    }
}
