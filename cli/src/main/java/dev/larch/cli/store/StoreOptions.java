package dev.larch.cli.store;

import dev.larch.Embedder;
import dev.larch.Larch;
import dev.larch.LarchException;
import dev.larch.Reranker;
import dev.larch.cli.shell.Shell;
import dev.larch.importers.time.DateReader;
import dev.larch.onnx.OnnxEmbedder;
import dev.larch.onnx.OnnxReranker;
import dev.larch.server.remote.ProfileJson;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The mixin of every command that uses a store. */
public final class StoreOptions {
    private final Shell shell;

    @Option(
            names = "--store",
            paramLabel = "DIR",
            description = "The store, or a jdbc:postgresql: URL. Default: $LARCH_STORE, or ~/.larch.")
    private @Nullable String store;

    @Option(names = "--space", paramLabel = "NAME", description = "The space. Default: $LARCH_SPACE, or 'default'.")
    private @Nullable String space;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description =
                    "Where days are read and shown, such as Europe/Lisbon. Default: $LARCH_ZONE, the space's, or UTC.")
    private @Nullable ZoneId zone;

    @Mixin
    private final Settings settings = new Settings();

    @Mixin
    private final Models models;

    private boolean warm;

    public StoreOptions(Shell shell) {
        this.shell = shell;
        this.models = new Models(shell);
    }

    /** A setting is an option that commands leave out of their own help. LARCH_SIZE_LIMIT stands for --size-limit. */
    public static @Nullable String fromEnvironment(Shell shell, ArgSpec argument) {
        if (argument instanceof OptionSpec option && isSetting(option)) {
            String name = option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
            return shell.variable("LARCH_" + name).orElse(null);
        }
        return null;
    }

    public static boolean isSetting(OptionSpec option) {
        return option.hidden() && !option.usageHelp() && !option.versionHelp();
    }

    /** Says that the command will embed text, so that the model can load while the store opens. */
    public StoreOptions embedding() {
        warm = true;
        return this;
    }

    /** Opens the store for writing, and makes it if there is none. */
    public OpenStore open() {
        return open(location(), false);
    }

    /** Opens a snapshot, which works beside a writer. */
    public OpenStore openReadOnly() {
        return open(location(), true);
    }

    public OpenStore open(Location location, boolean readOnly) {
        Embedder embedder = models.embedder();
        OnnxReranker reranker = null;
        try {
            reranker = models.reranker();
            Larch larch = open(location, readOnly, embedder, reranker);
            return new OpenStore(larch, embedder, reranker, spaceName());
        } catch (RuntimeException e) {
            embedder.close();
            Optional.ofNullable(reranker).ifPresent(OnnxReranker::close);
            throw e;
        }
    }

    private Larch open(Location location, boolean readOnly, @Nullable Embedder embedder, @Nullable Reranker reranker) {
        Larch.Builder builder = builder(location).readOnly(readOnly);
        Optional.ofNullable(embedder).ifPresent(builder::embedder);
        Optional.ofNullable(reranker).ifPresent(builder::reranker);
        if (embedder != null && warm && models.isLocal()) {
            // Whatever fails here fails again when the command embeds, which reports it.
            var unused = CompletableFuture.runAsync(() -> embedder.embedQuery("warm"));
        }
        if (!readOnly) {
            models.plugInto(builder);
        }
        try {
            return builder.open(location.directory());
        } catch (LarchException e) {
            boolean bundled = embedder instanceof OnnxEmbedder && !models.namesEmbedder();
            if (!bundled || e.reason() != LarchException.Reason.OTHER_EMBEDDER) {
                throw e;
            }
            // Given no embedder, Larch loads the model that the store remembers.
            return open(location, readOnly, null, reranker);
        }
    }

    /** Embeds the whole store again with the embedder that the options name, and says which that is. */
    public String reembed(LongConsumer progress) {
        Location location = existing();
        try (Embedder embedder = models.embedder()) {
            builder(location).embedder(embedder).reembed(location.directory(), progress);
            return embedder.id() + (embedder.origin().isEmpty() ? "" : ", from " + embedder.origin());
        }
    }

    private Larch.Builder builder(Location location) {
        Larch.Builder builder = settings.applyTo(Larch.builder(), zone().orElse(ZoneOffset.UTC));
        return location.database() == null ? builder : builder.database(location.database());
    }

    public Location location() {
        return Location.of(store != null ? store : shell.variable("LARCH_STORE").orElse("~/.larch"), shell);
    }

    /** The location, for a command that would otherwise report success on a mistyped one. */
    public Location existing() {
        Location location = location();
        if (location.database() == null && !Files.exists(location.directory())) {
            throw new IllegalArgumentException("There is no store at " + location.directory() + ".");
        }
        return location;
    }

    public boolean namesStore() {
        return store != null;
    }

    public boolean namesSpace() {
        return space != null;
    }

    public String spaceName() {
        return space != null ? space : shell.variable("LARCH_SPACE").orElse("default");
    }

    /** The zone that the user has named, which goes before a space's own. */
    public Optional<ZoneId> zone() {
        return Optional.ofNullable(zone).or(() -> shell.variable("LARCH_ZONE").map(ProfileJson::zone));
    }

    /** Options are parsed before the zone is known, so those that hold a time are read again. */
    public void readTimesInZone(List<OptionSpec> given) {
        for (OptionSpec option : given) {
            if (option.type().equals(Instant.class)) {
                List<String> typed = option.originalStringValues();
                option.setValue(time(typed.get(typed.size() - 1)));
            }
        }
    }

    /** Reads a time that was typed. Only one without an offset needs the store opened, for the space's zone. */
    public Instant time(String text) {
        Instant utc = DateReader.parse(text);
        if (utc.equals(DateReader.parse(text, ZoneOffset.MAX))) {
            return utc;
        }
        return DateReader.parse(text, zone().or(this::ownZone).orElse(ZoneOffset.UTC));
    }

    /** The zone that the space was given, for which the store is opened. */
    public Optional<ZoneId> ownZone() {
        Location location = location();
        if (location.database() == null && !Files.exists(location.directory())) {
            return Optional.empty();
        }
        try (OpenStore open = open(location, true)) {
            return open.space().profile().zone();
        }
    }

    public Models models() {
        return models;
    }

    public Instant now() {
        return settings.clock(ZoneOffset.UTC).instant();
    }
}
