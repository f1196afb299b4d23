package dev.larch.importers.input;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A pipe's bytes, kept for a second reading in a private file that loses its name at once where the system allows. */
final class Spool implements Closeable {
    private final FileChannel file;

    Spool(InputStream in) throws IOException {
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

    long size() throws IOException {
        return file.size();
    }

    InputStream fromStart() throws IOException {
        return new FilterInputStream(Channels.newInputStream(file.position(0))) {
            @Override
            public void close() {}
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
