package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.larch.Feedback;
import dev.larch.LarchException;
import dev.larch.Memory;
import dev.larch.Query;
import dev.larch.Signal;
import dev.larch.importers.json.EnumNames;
import dev.larch.server.remote.QueryJson;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    private static final JsonNode DESCRIPTION = Routes.openApi();

    @Test
    void describesEveryRouteAndNoOther() {
        assertThat(names(DESCRIPTION.path("paths")))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Routes.ALL.stream().map(Route::path), Dispatcher.ENDPOINTS.stream())
                                .toList());
    }

    @Test
    void givesEachRouteItsMethodParametersAndFields() {
        for (Route route : Routes.ALL) {
            JsonNode path = DESCRIPTION.path("paths").path(route.path());
            String method = route.method().toLowerCase(Locale.ROOT);
            JsonNode body = resolve(path.path(method).at("/requestBody/content/application~1json/schema"));

            assertThat(names(path)).as(route.path()).containsExactly(method);
            assertThat(path.path(method).path("parameters").findValuesAsText("name"))
                    .as(route.path())
                    .containsExactlyInAnyOrderElementsOf(route.parameters());
            assertThat(names(body.path("properties")))
                    .as(route.path())
                    .containsExactlyInAnyOrderElementsOf(route.fields());
        }
        assertThat(names(DESCRIPTION.at("/components/schemas/Filter/properties")))
                .containsExactlyInAnyOrderElementsOf(QueryJson.FILTER_FIELDS);
    }

    @Test
    void listsTheConstantsOfTheJavaApi() {
        Map<String, Class<? extends Enum<?>>> constants = Map.of(
                "Query/properties/mode", Query.Mode.class,
                "Query/properties/view", Query.View.class,
                "Query/properties/order", Query.Order.class,
                "Query/properties/without/items", Signal.class,
                "Memory/properties/kind", Memory.Kind.class,
                "Feedback/properties/type", Feedback.Type.class,
                "Problem/properties/reason", LarchException.Reason.class);

        constants.forEach((where, type) -> assertThat(DESCRIPTION.at("/components/schemas/" + where + "/enum"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrderElementsOf(EnumNames.all(type)));
    }

    @Test
    void refersOnlyToWhatItHolds() {
        assertThat(DESCRIPTION.findParents("$ref"))
                .isNotEmpty()
                .allMatch(ref -> resolve(ref).isObject());
    }

    private static JsonNode resolve(JsonNode schema) {
        return schema.has("$ref") ? DESCRIPTION.at(schema.get("$ref").asText().substring(1)) : schema;
    }

    private static List<String> names(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }
}
