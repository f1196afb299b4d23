package dev.larch.checks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import picocli.CommandLine;

/** Everything that users may rely on, one line each. */
final class Surface {
    private static final Pattern TYPE = Pattern.compile("(?:class|interface) ([\\w.$]+)");

    private Surface() {}

    static Set<String> present() throws IOException, ReflectiveOperationException {
        Set<String> lines = new TreeSet<>(java("engine", "dev.larch"));
        for (String name : List.of("onnx", "openai", "langchain4j", "importers")) {
            lines.addAll(java("integrations/" + name, "dev.larch." + name));
        }
        java("integrations/adapters", "dev.larch.adapters").stream()
                .filter(line -> line.startsWith("java dev.larch.adapters.EmbeddingOptions:"))
                .forEach(lines::add);
        lines.addAll(java("integrations/spring-ai", "dev.larch.spring"));
        lines.addAll(java("integrations/spring-ai", "dev.larch.spring.autoconfigure"));
        javap(
                        "-private",
                        List.of(Project.classes("integrations/spring-ai")
                                .resolve("dev/larch/spring/autoconfigure/LarchProperties.class")))
                .filter(line -> line.contains("private final"))
                .forEach(line -> lines.add("property larch." + line.replaceAll(".* |;", "")));
        commands(lines);
        routes(lines);
        yaml("mcp/tools.yaml").get("tools").properties().forEach(tool -> {
            lines.add("mcp " + tool.getKey());
            fields(lines, "mcp " + tool.getKey(), tool.getValue().get("inputSchema"));
        });
        return lines;
    }

    static List<String> java(String module, String pkg) throws IOException {
        List<String> lines = new ArrayList<>();
        String type = "";
        for (String line : javap(
                        "-protected", Project.files(Project.classes(module).resolve(pkg.replace('.', '/')), ".class"))
                .toList()) {
            Matcher header = TYPE.matcher(line);
            if (line.endsWith("{") && header.find()) {
                type = line.startsWith("public") ? header.group(1) : "";
            }
            if (!type.isEmpty() && line.matches("\\s*(public|protected).*")) {
                lines.add("java " + type + ": " + line.replaceAll("[{;]$", "").strip());
            }
        }
        return lines;
    }

    private static Stream<String> javap(String access, List<Path> classes) {
        StringWriter text = new StringWriter();
        String[] arguments = Stream.concat(Stream.of(access), classes.stream().map(Path::toString))
                .toArray(String[]::new);
        assertThat(ToolProvider.findFirst("javap")
                        .orElseThrow()
                        .run(new PrintWriter(text), new PrintWriter(text), arguments))
                .isZero();
        return text.toString().lines();
    }

    private static void commands(Set<String> lines) throws ReflectiveOperationException {
        Method all = Class.forName("dev.larch.cli.Commands").getDeclaredMethod("all");
        all.setAccessible(true);
        ((Map<?, ?>) all.invoke(null)).forEach((name, type) -> {
            lines.add("cli " + name);
            options(lines, "cli " + name, (Class<?>) type);
        });
    }

    private static void options(Set<String> lines, String command, Class<?> type) {
        for (AnnotatedElement member : Stream.<AnnotatedElement>concat(
                        Arrays.stream(type.getDeclaredFields()), Arrays.stream(type.getDeclaredMethods()))
                .toList()) {
            CommandLine.Option option = member.getAnnotation(CommandLine.Option.class);
            if (option != null) {
                // The settings that every command takes are hidden from its own help.
                String owner = option.hidden() ? "cli settings" : command;
                Arrays.stream(option.names()).forEach(name -> lines.add(owner + " " + name));
            } else if (member instanceof Field field
                    && (field.isAnnotationPresent(CommandLine.Mixin.class)
                            || field.isAnnotationPresent(CommandLine.ArgGroup.class))) {
                options(lines, command, field.getType());
            }
        }
        if (type.getSuperclass() != null) {
            options(lines, command, type.getSuperclass());
        }
    }

    private static void routes(Set<String> lines) throws IOException {
        JsonNode api = yaml("http/openapi.yaml");
        api.get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().forEach(method -> {
                    String route = "http " + method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey();
                    lines.add(route);
                    method.getValue()
                            .path("parameters")
                            .forEach(parameter -> lines.add(
                                    route + " ?" + parameter.path("name").asText()));
                    fields(
                            lines,
                            route + " request",
                            method.getValue().at("/requestBody/content/application~1json/schema"));
                    fields(
                            lines,
                            route + " reply",
                            method.getValue().at("/responses/200/content/application~1json/schema"));
                }));
        api.at("/components/schemas")
                .properties()
                .forEach(schema -> fields(lines, "json " + schema.getKey(), schema.getValue()));
    }

    private static void fields(Set<String> lines, String owner, JsonNode schema) {
        schema.path("properties").fieldNames().forEachRemaining(name -> lines.add(owner + " ." + name));
    }

    private static JsonNode yaml(String resource) throws IOException {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        String text = Files.readString(Project.classes("integrations/server")
                .resolve("dev/larch/server")
                .resolve(resource));
        return new ObjectMapper().valueToTree(new Yaml(new SafeConstructor(options)).load(text));
    }
}
