package dev.larch.checks;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table of modules in docs/architecture.md, as rules. */
class BoundariesTest {
    private static final Map<String, JavaClasses> MODULES = new HashMap<>();

    private static JavaClasses module(String name) {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return MODULES.computeIfAbsent(name, unused -> new ClassFileImporter().importPath(Project.classes(name)));
    }

    private static void mayUse(String module, String... packages) {
        String[] allowed = Stream.concat(Stream.of("java..", "javax..", "org.jspecify..", ""), Stream.of(packages))
                .toArray(String[]::new);
        classes().should().onlyDependOnClassesThat().resideInAnyPackage(allowed).check(module(module));
    }

    @Test
    void theTreeKnowsNoTextFilesOrThreads() {
        mayUse(
                "tree",
                "dev.larch.internal.tree..",
                "it.unimi.dsi.fastutil..",
                "jdk.incubator.vector",
                "com.sun.management");
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.text..", "java.time..")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java.util.concurrent.*(Executor|ForkJoin).*")
                .check(module("tree"));
    }

    @Test
    void persistenceKnowsNoMemories() {
        mayUse("persistence", "dev.larch.internal.persistence..", "it.unimi.dsi.fastutil..", "net.openhft..");
    }

    @Test
    void theEngineKnowsNoFrameworkModelRuntimeOrChronicle() {
        mayUse(
                "engine",
                "dev.larch",
                "dev.larch.internal..",
                "it.unimi.dsi.fastutil..",
                "org.eclipse.collections..",
                "org.apache.lucene.analysis..",
                "org.apache.lucene.util..",
                "org.tartarus..");
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.larch.internal.persistence.*..")
                .check(module("engine"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recall.question | classify text
            recall.weight   |
            recall.source   | recall.question recall.weight classify state text entry tree..
            recall.score    | recall.question recall.weight recall.source classify life state text entry tree..
            recall.pack     | recall.question recall.weight recall.score summary life state text entry tree..
            derive          | state summary classify profile life model text entry limit tree..
            profile         | life state classify text entry tree..
            classify        | text entry
            model           | text entry limit
            """)
    void aPartOfTheEngineTouchesOnlyItsRowOfTheTable(String part, String others) {
        String[] allowed = Stream.of((others == null ? part : part + " " + others).split(" "))
                .map(name -> "dev.larch.internal." + name)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.larch.internal." + part)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.larch.internal..").and(not(resideInAnyPackage(allowed))))
                .check(module("engine"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json   | json
            file   | file json
            time   | time file json
            pass   | pass time file json
            reader | reader pass time file json
            input  | input reader pass file json
            store  | store input pass json
            """)
    void aPartOfTheImportersTouchesOnlyItsRowOfTheTable(String part, String row) {
        String[] allowed = Stream.of(row.split(" "))
                .map(name -> "dev.larch.importers." + name)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.larch.importers." + part)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.larch.importers..").and(not(resideInAnyPackage(allowed))))
                .check(module("integrations/importers"));
    }

    @Test
    void onlyTheStateHoldsWhatCanChangeASpace() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.state", "..internal.text")
                .and()
                .doNotHaveSimpleName("Engine")
                .should()
                .callMethodWhere(target(owner(nameMatching(".*\\.(SpaceState|TopicTree|TimeTree|TermIndex)"))))
                .check(module("engine"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine", "persistence", "tree"})
    void dependenciesBetweenInternalPackagesPointOneWay(String name) {
        slices().matching(name.equals("engine") ? "dev.larch.internal.(**)" : "dev.larch.internal." + name + ".(**)")
                .should()
                .beFreeOfCycles()
                .check(module(name));
    }

    @ParameterizedTest
    @CsvSource({
        "adapters,adapters",
        "onnx,onnx",
        "openai,openai",
        "langchain4j,langchain4j",
        "spring-ai,spring",
        "postgres,internal.postgres"
    })
    void anIntegrationKnowsNoOtherAndOnlyItsSeam(String name, String own) {
        String seam = name.equals("postgres") ? "dev.larch.internal.persistence.." : "dev.larch.adapters";
        // Spring Boot's configuration stands where an application does, and so may choose the default embedder.
        noClasses()
                .that()
                .resideOutsideOfPackage("..autoconfigure")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.larch..")
                        .and(not(resideInAnyPackage("dev.larch", "dev.larch." + own + "..", seam))))
                .check(module("integrations/" + name));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cli",
                "examples",
                "integrations/importers",
                "integrations/server",
                "integrations/adapters",
                "integrations/openai",
                "integrations/langchain4j",
                "integrations/spring-ai"
            })
    void usersOfTheApiKnowNoInternals(String name) {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.larch.internal..")
                .check(module(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"engine", "persistence", "tree", "integrations/onnx"})
    void theCoreOpensNoConnectionExceptToDownloadANamedModel(String name) {
        noClasses()
                .that()
                .haveNameNotMatching("dev\\.larch\\.onnx\\.HubClient.*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.net\\.(http\\..*|.*Socket.*|.*URLConnection|InetAddress)|java\\.nio\\.channels\\..*Socket.*")
                .check(module(name));
    }

    @Test
    void theApiShowsOnlyItsOwnTypesAndTheJdks() throws IOException {
        assertThat(Surface.java("engine", "dev.larch"))
                .isNotEmpty()
                .flatMap(line -> Pattern.compile("([a-z]\\w*\\.)+(?=[A-Z])")
                        .matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .allMatch(name -> name.equals("dev.larch.") || name.startsWith("java"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tree",
                "persistence",
                "engine",
                "cli",
                "integrations/importers",
                "integrations/server",
                "integrations/adapters",
                "integrations/onnx",
                "integrations/openai",
                "integrations/postgres",
                "integrations/langchain4j",
                "integrations/spring-ai",
                "bench",
                "examples"
            })
    void everyPackageSaysWhatItIsForAndIsNullMarked(String name) throws IOException {
        Path sources = Project.ROOT.resolve(name).resolve("src/main/java");
        try (Stream<Path> files = Files.walk(sources)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> file.resolveSibling("package-info.java"))
                            .distinct())
                    .isNotEmpty()
                    .allSatisfy(info -> assertThat(info).content().contains("/**", "@NullMarked"));
        }
    }
}
