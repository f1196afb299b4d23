package dev.larch.internal.postgres;

import dev.larch.internal.persistence.StoreOptions;
import dev.larch.internal.persistence.replica.SharedJournals;
import java.time.Duration;
import javax.sql.DataSource;

/** What {@link java.util.ServiceLoader} finds. */
public final class PostgresProvider implements SharedJournals.Provider {
    /** Called by the service loader. */
    public PostgresProvider() {}

    @Override
    public SharedJournals connect(DataSource source, Duration timeout, StoreOptions options) {
        Database database = new Database(source, timeout, options.force());
        try {
            return new PostgresJournals(database, Schema.open(database, options.readOnly()));
        } catch (RuntimeException | Error e) {
            database.close();
            throw e;
        }
    }
}
