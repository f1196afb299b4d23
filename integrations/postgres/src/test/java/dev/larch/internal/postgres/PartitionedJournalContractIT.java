package dev.larch.internal.postgres;

import com.zaxxer.hikari.HikariDataSource;
import dev.larch.internal.persistence.journal.Journal;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** The contract once more, on tables partitioned by space and through a pool whose defaults all differ. */
class PartitionedJournalContractIT extends JournalContractIT {
    private final HikariDataSource pool = new HikariDataSource();

    @BeforeEach
    void partition() {
        StringBuilder partitions = new StringBuilder();
        for (String table : List.of("larch_store", "larch_spaces", "larch_entries", "larch_receipts")) {
            for (int i = 0; i < 2; i++) {
                partitions.append("CREATE TABLE %s_%d PARTITION OF %s FOR VALUES WITH (MODULUS 2, REMAINDER %d);"
                        .formatted(table, i, table, i));
            }
        }
        sandbox.sql(Schema.script()
                .replace("\n);", "\n) PARTITION BY HASH (space);")
                .replace("INSERT INTO", partitions + "INSERT INTO"));
        pool.setJdbcUrl(sandbox.url() + "&defaultRowFetchSize=1");
        pool.setMaximumPoolSize(1);
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        sandbox.closing(pool);
    }

    @Override
    protected Journal open(boolean writable) {
        return sandbox.journal(pool, Sandbox.TIMEOUT);
    }
}
