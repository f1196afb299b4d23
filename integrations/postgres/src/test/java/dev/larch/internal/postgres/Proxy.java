package dev.larch.internal.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.postgresql.ds.PGSimpleDataSource;

/** A loopback relay in front of the test's server, which counts round trips and fails as a network does. */
final class Proxy implements AutoCloseable {
    private static final byte COMMAND_COMPLETE = 'C';
    private static final byte READY_FOR_QUERY = 'Z';

    /** What to do when the server next reports a command with this tag, before the client hears of it. */
    private record Trap(String tag, Consumer<Link> action) {}

    final PGSimpleDataSource source;
    private final int serverPort;
    private final ServerSocket listener;
    private final List<Link> links = new CopyOnWriteArrayList<>();
    private final AtomicInteger roundTrips = new AtomicInteger();
    private final AtomicReference<Trap> trap = new AtomicReference<>();
    private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);

    /** Points the data source at the relay. */
    Proxy(PGSimpleDataSource source) {
        this.source = source;
        this.serverPort = source.getPortNumbers()[0];
        try {
            listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        source.setPortNumbers(new int[] {listener.getLocalPort()});
        repeat(() -> links.add(new Link(listener.accept())), () -> {});
    }

    int roundTripsOf(Runnable work) {
        int before = roundTrips.get();
        work.run();
        return roundTrips.get() - before;
    }

    int connections() {
        return links.size();
    }

    /** Breaks the connection in place of the next reply with this tag, once something else has happened. */
    void loseReply(String tag, Runnable meanwhile) {
        trap.set(new Trap(tag, link -> {
            meanwhile.run();
            link.close();
        }));
    }

    /** Loses what the client sends after the next reply with this tag. Neither side is told. */
    void loseRequestAfter(String tag) {
        trap.set(new Trap(tag, link -> link.deaf = true));
    }

    /** Passes nothing on from the next reply with this tag's request on, until {@link #thaw}. */
    void freezeAfter(String tag) {
        trap.set(new Trap(tag, link -> link.freezesAtNextRequest = true));
    }

    boolean hasSprung() {
        return trap.get() == null;
    }

    void freeze() {
        flowing = new CompletableFuture<>();
    }

    void thaw() {
        flowing.complete(null);
    }

    void cutAll() {
        links.forEach(Link::close);
    }

    @Override
    public void close() {
        thaw();
        closeQuietly(listener);
        cutAll();
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Io {
        void run() throws IOException;
    }

    private static void repeat(Io step, Runnable atEnd) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (IOException closed) {
                atEnd.run();
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        private final DataInputStream replies = new DataInputStream(new BufferedInputStream(server.getInputStream()));
        private final byte[] request = new byte[64 << 10];
        private volatile boolean deaf;
        private volatile boolean freezesAtNextRequest;

        Link(Socket client) throws IOException {
            this.client = client;
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            repeat(this::relayRequest, () -> closeQuietly(deaf ? client : server));
            repeat(this::relayReply, this::close);
        }

        private void relayRequest() throws IOException {
            int length = client.getInputStream().read(request);
            if (length < 0) {
                throw new IOException("closed");
            }
            if (freezesAtNextRequest) {
                freezesAtNextRequest = false;
                freeze();
            }
            flowing.join();
            if (!deaf) {
                server.getOutputStream().write(request, 0, length);
            }
        }

        private void relayReply() throws IOException {
            byte type = replies.readByte();
            int length = replies.readInt();
            byte[] body = replies.readNBytes(length - Integer.BYTES);
            Trap set = trap.get();
            boolean hit = type == COMMAND_COMPLETE && set != null && new String(body, ISO_8859_1).startsWith(set.tag);
            if (hit && trap.compareAndSet(set, null)) {
                set.action.accept(this);
            }
            if (type == READY_FOR_QUERY) {
                roundTrips.incrementAndGet();
            }
            flowing.join();
            ByteBuffer message =
                    ByteBuffer.allocate(1 + length).put(type).putInt(length).put(body);
            client.getOutputStream().write(message.array());
        }

        void close() {
            closeQuietly(client);
            closeQuietly(server);
        }
    }
}
