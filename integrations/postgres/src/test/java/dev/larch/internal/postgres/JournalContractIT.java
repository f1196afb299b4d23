package dev.larch.internal.postgres;

import dev.larch.internal.persistence.journal.Journal;
import dev.larch.internal.persistence.journal.JournalContract;
import org.junit.jupiter.api.extension.RegisterExtension;

class JournalContractIT extends JournalContract {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    @Override
    protected Journal open(boolean writable) {
        return sandbox.journal();
    }
}
