package dev.larch.cli.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.larch.cli.shell.Shell;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Where a store is, as the user wrote it.
 *
 * @param directory the store, or the local cache of a database
 */
public record Location(Path directory, @Nullable DataSource database) {
    private static final String POSTGRES = "jdbc:postgresql:";
    private static final Pattern URL = Pattern.compile("(?i)jdbc:.*|[a-z]{2,}://.*");

    /** No message repeats a URL, which may hold a password. */
    public static Location of(String place, Shell shell) {
        if (place.startsWith(POSTGRES)) {
            return new Location(cache(place, shell), Postgres.connect(place, shell));
        }
        if (URL.matcher(place).matches()) {
            throw new IllegalArgumentException(
                    "A store is a directory, or a URL such as jdbc:postgresql://HOST/DATABASE?user=NAME.");
        }
        if (place.isBlank()) {
            throw new IllegalArgumentException("The store's name is empty. Give a directory.");
        }
        // An MCP client's configuration, or --store=~/x, reaches no shell that would expand this.
        return new Location(place.startsWith("~/") ? shell.home().resolve(place.substring(2)) : Path.of(place), null);
    }

    private static Path cache(String url, Shell shell) {
        String withoutSecrets = url.replaceAll("(?i)[?&](ssl)?password=[^&]*", "");
        Path caches = shell.variable("XDG_CACHE_HOME")
                .map(Path::of)
                .orElse(shell.home().resolve(".cache"));
        return caches.resolve("larch")
                .resolve(java.util
                        .UUID
                        .nameUUIDFromBytes(withoutSecrets.getBytes(UTF_8))
                        .toString());
    }

    /** A class of its own, so that an embedded store never loads the driver. */
    private static final class Postgres {
        static DataSource connect(String url, Shell shell) {
            PGSimpleDataSource database = new PGSimpleDataSource();
            boolean valid = !url.split("\\?", 2)[0].contains("@") && Driver.parseURL(url, null) != null;
            if (!valid) {
                throw new IllegalArgumentException("The database's URL is malformed. Write it as"
                        + " jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with the password in PGPASSWORD.");
            }
            database.setUrl(url);
            if (database.getPassword() == null) {
                shell.variable("PGPASSWORD").ifPresent(database::setPassword);
            }
            return database;
        }
    }
}
