package dev.larch.server.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** What a server tells its callers about itself. It is kept as YAML, whose anchors spare it from repeating itself. */
public final class YamlResource {
    private static final int MAX_ALIASES = 1_000;

    private YamlResource() {}

    /** Reads a resource that lies beside a class. */
    public static JsonNode read(Class<?> beside, String resource) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_ALIASES);
        try (InputStream yaml = beside.getResourceAsStream(resource)) {
            return new ObjectMapper().valueToTree(new Yaml(new SafeConstructor(options)).load(yaml));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
