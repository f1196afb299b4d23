package dev.larch.importers.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds the files in a folder, a zip or a gzip file, within the limits on nesting and unpacked size. */
final class Sources {
    static final int MAX_NESTING = 4;
    private static final long MIN_ALLOWANCE = 1L << 30;
    private static final int MAX_RATIO = 100;
    private static final int DEFLATES_BEST_RATIO = 1_032;
    private static final Set<String> ARCHIVES = Set.of("zip", "gz");

    private static final Pattern HIDDEN = Pattern.compile("(^|/)(\\.[^./]|__MACOSX/)");

    /** ChatGPT and Claude put other JSON beside this file, about the account and not what was said. */
    private static final Pattern CONVERSATIONS = Pattern.compile("(.*/)?conversations(-\\d+)?\\.json");

    interface Visitor {
        void visit(Source source) throws IOException;
    }

    private interface Member {
        void read(String path) throws IOException;
    }

    private final Report report;
    private final Visitor visitor;
    private long allowance;

    Sources(Report report, Visitor visitor) {
        this.report = report;
        this.visitor = visitor;
    }

    void path(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            file(path, String.valueOf(path.getFileName()));
            return;
        }
        Path folder = path.toRealPath();
        try (Stream<Path> walk = Files.walk(folder)) {
            List<String> paths = walk.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .toList();
            members(paths, member -> file(path.resolve(member), member));
        }
    }

    private void file(Path file, String path) throws IOException {
        allow(Files.size(file));
        try (InputStream in = Files.newInputStream(file)) {
            unpack(new Source(file.toString(), path, in, false), file, 0);
        }
    }

    /** Reads a stream of this many bytes, or of an unknown number if it is live. */
    void stream(Source source, long size) throws IOException {
        allow(size);
        unpack(source, null, 0);
    }

    private void allow(long packedSize) {
        allowance = Math.max(MIN_ALLOWANCE, MAX_RATIO * packedSize);
    }

    private void members(List<String> paths, Member member) throws IOException {
        List<String> visible =
                paths.stream().filter(HIDDEN.asPredicate().negate()).sorted().toList();
        Set<String> exports = visible.stream()
                .filter(CONVERSATIONS.asMatchPredicate())
                .map(Sources::parent)
                .collect(Collectors.toSet());
        for (String path : visible) {
            String extension = Source.extension(path);
            if (exports.contains(parent(path)) && !CONVERSATIONS.matcher(path).matches()) {
                report.skipFile("beside an export's conversations.json", path);
            } else if (ARCHIVES.contains(extension) || Format.isKnownExtension(extension)) {
                member.read(path);
            } else {
                report.skipFile("not of a type that holds text", path);
            }
        }
    }

    private static String parent(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    private void unpack(Source source, @Nullable Path onDisk, int depth) throws IOException {
        BufferedInputStream in = new BufferedInputStream(source.bytes(), 1 << 16);
        boolean gzip = startsWith(in, 0x1f, 0x8b);
        boolean zip = startsWith(in, 'P', 'K', 3, 4) || startsWith(in, 'P', 'K', 5, 6);
        if ((gzip || zip) && depth == MAX_NESTING) {
            throw new Malformed(source.name(), "Archives are nested more than " + MAX_NESTING + " deep. Unpack them.");
        }
        try {
            if (gzip) {
                if (onDisk != null && DEFLATES_BEST_RATIO * Files.size(onDisk) > allowance) {
                    measure(source.name(), onDisk);
                }
                String path = source.path().replaceFirst("(?i)\\.gz$", "");
                try (InputStream plain = new Counted(new GZIPInputStream(in, 1 << 16), source.name())) {
                    unpack(new Source(source.name(), path, plain, false), null, depth + 1);
                }
            } else if (zip) {
                zip(source.name(), in, onDisk, depth);
            } else {
                visitor.visit(new Source(source.name(), source.path(), in, source.live()));
            }
        } catch (ZipException | EOFException e) {
            throw new Malformed(source.name(), "The archive is damaged or cut off (" + e.getMessage() + ").");
        }
    }

    /** Gzip states no size that can be trusted, and unpacking alone finds it far sooner than parsing would. */
    private void measure(String name, Path file) throws IOException {
        long before = allowance;
        try (InputStream packed = Files.newInputStream(file);
                InputStream plain = new Counted(new GZIPInputStream(packed, 1 << 16), name)) {
            plain.transferTo(OutputStream.nullOutputStream());
        }
        allowance = before;
    }

    /** Reads no further than the first byte that differs, so that a live stream is not waited for. */
    private static boolean startsWith(BufferedInputStream in, int... magic) throws IOException {
        in.mark(magic.length);
        int matched = 0;
        while (matched < magic.length && in.read() == magic[matched]) {
            matched++;
        }
        in.reset();
        return matched == magic.length;
    }

    /** A zip's index is at its end, so one that is not a file is copied to one. */
    private void zip(String name, InputStream in, @Nullable Path onDisk, int depth) throws IOException {
        Path file = onDisk != null ? onDisk : Files.createTempFile("larch-", ".zip");
        try {
            if (onDisk == null) {
                try (OutputStream copy = Files.newOutputStream(file)) {
                    in.transferTo(copy);
                }
            }
            int mode = ZipFile.OPEN_READ | (onDisk == null ? ZipFile.OPEN_DELETE : 0);
            try (ZipFile zip = openZip(file, mode)) {
                entries(name, zip, depth);
            }
        } finally {
            if (onDisk == null) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Windows writes names in its old code page, and other systems write UTF-8 without saying so. */
    private static ZipFile openZip(Path file, int mode) throws IOException {
        Charset names = UTF_8;
        try {
            new ZipFile(file.toFile()).close();
        } catch (ZipException e) {
            names = Charset.forName("IBM437");
        }
        return new ZipFile(file.toFile(), mode, names);
    }

    private void entries(String name, ZipFile zip, int depth) throws IOException {
        if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("META-INF/manifest.xml") != null) {
            throw new Malformed(name, "This is an office document. Save it as CSV or as plain text.");
        }
        List<String> paths = zip.stream()
                .filter(entry -> !entry.isDirectory())
                .map(ZipEntry::getName)
                .toList();
        members(paths, path -> {
            ZipEntry entry = zip.getEntry(path);
            if (entry.getSize() > allowance) {
                throw tooLarge(name);
            }
            try (InputStream in = new Counted(zip.getInputStream(entry), name)) {
                unpack(new Source(name + "/" + path, path, in, false), null, depth + 1);
            }
        });
    }

    private static Malformed tooLarge(String name) {
        return new Malformed(
                name,
                "It unpacks to more than 1 GiB and more than " + MAX_RATIO
                        + " times its size, which is the limit. If that is right, unpack it first.");
    }

    /** Charges unpacked bytes to the allowance, since an archive can lie about its sizes. */
    private final class Counted extends FilterInputStream {
        private final String name;

        Counted(InputStream in, String name) {
            super(in);
            this.name = name;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            allowance -= Math.max(count, 0);
            if (allowance < 0) {
                throw tooLarge(name);
            }
            return count;
        }
    }
}
