package dev.larch.importers.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A pipe's bytes, kept for a second reading in a private file that loses its name at once where the system allows. */
public final class Spool {
    private final FileChannel file;

    public Spool(InputStream in) throws IOException {
        file = FileChannel.open(
                Files.createTempFile("larch-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            in.transferTo(Channels.newOutputStream(file));
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Closing it deletes the file. */
    public FileChannel channel() {
        return file;
    }

    public InputStream fromStart() throws IOException {
        return CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0)));
    }
}
