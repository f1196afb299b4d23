package dev.larch.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Compiles every Java block of the README and the docs as statements, so that the manual cannot drift from the API. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import [^;]+;");

    private static final String IMPORTS = """
            import dev.larch.*; import dev.larch.onnx.*; import dev.larch.openai.*;
            import java.io.*; import java.net.*; import java.nio.file.*; import java.time.*; import java.util.*;
            import java.util.concurrent.*; import java.util.function.*; import java.util.stream.*; import javax.sql.*;
            """;
    private static final String FIELDS = """
            Larch larch; MemorySpace space; DataSource dataSource; Embedder embedder; LanguageModel model; String question;
            """;

    /** The two frameworks have many names in common, so a block gets the names of one. */
    private record Framework(String imports, String fields) {
        static final Framework LANGCHAIN4J = new Framework("""
                import dev.larch.langchain4j.*; import dev.langchain4j.service.*; import dev.langchain4j.model.chat.*;
                import dev.langchain4j.model.embedding.*; import dev.langchain4j.model.scoring.*;
                import dev.langchain4j.store.embedding.*; import dev.langchain4j.data.segment.*;
                """, """
                interface Assistant { String chat(Object user, String message); }
                ChatModel chatModel; EmbeddingModel embeddingModel; ScoringModel scoringModel; Assistant assistant;
                """);
        static final Framework SPRING = new Framework("""
                import dev.larch.spring.*; import org.springframework.ai.chat.client.*;
                import org.springframework.ai.chat.client.advisor.*; import org.springframework.ai.chat.memory.*;
                import org.springframework.ai.chat.model.*; import org.springframework.ai.document.*;
                import org.springframework.ai.embedding.*; import org.springframework.ai.vectorstore.*;
                """, "ChatModel chatModel; EmbeddingModel embeddingModel;");
    }

    @Test
    void everyJavaBlockCompiles() throws IOException {
        List<JavaFileObject> blocks = new ArrayList<>();
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"));
                Stream<Path> top = Files.list(ROOT)) {
            for (Path page : Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                blocks.addAll(blocks(page.getFileName().toString(), Files.readString(page)));
            }
        }

        assertThat(blocks).isNotEmpty();
        assertThat(errors(blocks)).isEmpty();
    }

    @Test
    void aBlockThatHasDriftedIsReportedWithItsPageAndLine() throws IOException {
        assertThat(errors(blocks("old.md", "# Old\n\n```java\nspace.stats();\nspace.memorize(question);\n```\n")))
                .singleElement()
                .asString()
                .startsWith("old.md:5: ");
    }

    private static List<JavaFileObject> blocks(String page, String text) {
        return BLOCK.matcher(text)
                .results()
                .map(block -> {
                    String code = block.group(1);
                    Framework framework = page.contains("spring") || code.contains("LarchMemoryAdvisor")
                            ? Framework.SPRING
                            : Framework.LANGCHAIN4J;
                    String ownImports = IMPORT.matcher(code)
                            .results()
                            .map(MatchResult::group)
                            .collect(Collectors.joining());
                    String opening = IMPORTS + framework.imports() + ownImports + "class " + page.replaceAll("\\W", "_")
                            + block.start() + " {" + FIELDS + framework.fields() + "void run() throws Exception {";
                    // The code keeps its line numbers.
                    String gap = text.substring(0, block.start(1)).replaceAll("[^\n]", "");
                    return source(
                            page,
                            opening.replace('\n', ' ') + gap
                                    + IMPORT.matcher(code).replaceAll("") + "}}");
                })
                .toList();
    }

    private static JavaFileObject source(String page, String code) {
        return new SimpleJavaFileObject(URI.create(page), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return code;
            }
        };
    }

    private static List<String> errors(List<JavaFileObject> blocks) throws IOException {
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        ((JavacTask) compiler.getTask(null, null, found, List.of("-proc:none"), null, blocks)).analyze();
        return found.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> error.getSource().getName() + ":" + error.getLineNumber() + ": "
                        + error.getMessage(Locale.ROOT))
                .toList();
    }
}
