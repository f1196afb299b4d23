package dev.larch.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** The process's buffered output. Unlike a plain PrintStream, it knows why a write failed. */
final class StandardOutput extends PrintStream {
    private final Descriptor descriptor;

    StandardOutput() {
        this(new Descriptor());
    }

    private StandardOutput(Descriptor descriptor) {
        super(new BufferedOutputStream(descriptor, 1 << 16), false, UTF_8);
        this.descriptor = descriptor;
    }

    boolean isReaderGone() {
        return descriptor.brokenPipe;
    }

    private static final class Descriptor extends FileOutputStream {
        private volatile boolean brokenPipe;

        Descriptor() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                super.write(bytes, offset, length);
            } catch (IOException e) {
                brokenPipe = String.valueOf(e.getMessage()).contains("pipe");
                throw e;
            }
        }
    }
}
