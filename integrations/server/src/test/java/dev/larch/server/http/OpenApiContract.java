package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.larch.importers.json.Json;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenAPI description, made strict: an answer may have no field that it does not name. */
final class OpenApiContract {
    private static final JsonNode DESCRIPTION = Routes.openApi();
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private OpenApiContract() {}

    static void check(String path, String method, Client.Answer answer, String mediaType) {
        JsonNode responses = DESCRIPTION.path("paths").path(path).path(method).path("responses");
        if (responses.isMissingNode()) {
            return;
        }
        JsonNode response = responses.path(answer.status() < 400 ? String.valueOf(answer.status()) : "default");
        assertThat(response.isObject())
                .as("%s describes %d", path, answer.status())
                .isTrue();
        answer.body().lines().forEach(line -> {
            JsonNode schema = response.required("content").required(mediaType).required("schema");
            assertThat(SCHEMAS.computeIfAbsent(schema, OpenApiContract::strict).validate(Json.parse(line)))
                    .as("faults in %s", line)
                    .isEmpty();
        });
    }

    private static Schema strict(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.set("$defs", DESCRIPTION.at("/components/schemas"));
        JsonNode strict = Json.parse(Json.write(whole).replace("#/components/schemas/", "#/$defs/"));
        forbidUnnamedFields(strict);
        return REGISTRY.getSchema(strict);
    }

    private static void forbidUnnamedFields(JsonNode schema) {
        schema.forEach(OpenApiContract::forbidUnnamedFields);
        if (schema instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }
}
