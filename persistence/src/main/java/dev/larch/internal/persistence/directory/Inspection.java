package dev.larch.internal.persistence.directory;

import dev.larch.internal.persistence.JournalEntry;
import dev.larch.internal.persistence.StorageException;
import dev.larch.internal.persistence.file.PrivateFiles;
import dev.larch.internal.persistence.journal.JournalPosition;
import dev.larch.internal.persistence.journal.JournalReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Looks at one space's files and changes nothing. The maps are not checked: they are verified whenever they are opened. */
record Inspection(SpaceLayout layout) {
    boolean exists() {
        return !Files.notExists(layout.journal()) || layout.lostJournal();
    }

    /** The hash in the directory's name verifies a name, so any file that has it will do, and so will a guess. */
    Optional<String> name() {
        return verified(this::nameInJournal)
                .or(() -> verified(() -> JournalTally.read(layout.directory()).map(JournalTally::space)))
                .or(() -> verified(() -> Optional.of(layout.key().letters())));
    }

    private Optional<String> verified(Supplier<Optional<String>> name) {
        return name.get().filter(found -> SpaceKey.of(found).equals(layout.key()));
    }

    private Optional<String> nameInJournal() {
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            return Optional.ofNullable(reader).map(JournalReader::name);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The line for a space that has no {@link #name}. */
    String nameless() {
        return "The space in " + layout.directory() + " is damaged, and no file has its name, which starts like \""
                + layout.key().letters() + "\". Run repair with the name of that space.";
    }

    Optional<JournalEntry> firstEntry() {
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            return reader == null ? Optional.empty() : reader.first();
        } catch (IOException | StorageException e) {
            return Optional.empty();
        }
    }

    /** The fault that shows without reading the journal's entries, if there is one. */
    Optional<String> plainFault() {
        EndCheck endCheck = new EndCheck(layout);
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            endCheck.accept(
                    reader == null ? JournalPosition.NONE : new JournalPosition(reader.identity(), Long.MAX_VALUE));
            return Optional.empty();
        } catch (StorageException e) {
            return Optional.ofNullable(e.getMessage());
        } catch (IOException e) {
            return Optional.ofNullable(
                    PrivateFiles.failure("read", layout.journal(), e).getMessage());
        }
    }

    /** Reads the journal through, and returns one line for each fault. */
    List<String> faults() {
        EndCheck endCheck = new EndCheck(layout);
        try (JournalReader reader = JournalReader.open(layout.journal())) {
            return reader == null ? plainFault().stream().toList() : reader.faults(endCheck);
        } catch (IOException e) {
            throw PrivateFiles.failure("read", layout.journal(), e);
        }
    }
}
