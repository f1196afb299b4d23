package dev.larch.bench.data;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The text of a data file, and the name that messages call it by. */
record Source(String name, String text) {
    /** Reads UTF-8, or UTF-16 with a byte order mark, gzipped or not. */
    static Source of(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new DataException(
                    file + (Files.isDirectory(file) ? " is a folder; give a file." : " does not exist."));
        }
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = lowerName(file).endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return decode(file.toString(), in.readAllBytes());
        } catch (IOException e) {
            throw new DataException(file + " cannot be read, or is cut short: " + e.getMessage(), e);
        }
    }

    static Source bundled(String name) {
        try (InputStream in = Source.class.getResourceAsStream("/" + name)) {
            if (in == null) {
                throw new DataException("The bundled " + name + " is not on the class path; build again.");
            }
            return decode(name, in.readAllBytes());
        } catch (IOException e) {
            throw new DataException("The bundled " + name + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** The file itself, or the files in a folder with one of the endings, by name. macOS leaves a hidden twin of each. */
    static List<Path> files(Path path, String... endings) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> all = Files.walk(path, 3, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = all.filter(file -> Stream.of(endings).anyMatch(lowerName(file)::endsWith))
                    .filter(file -> !lowerName(file).startsWith("._"))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new DataException(path + " holds no " + String.join(" or ", endings) + " file.");
            }
            return files;
        } catch (IOException e) {
            throw new DataException(path + " cannot be listed: " + e.getMessage(), e);
        }
    }

    private static String lowerName(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    /** The one file that a path stands for. */
    static Source single(Path path, String ending) {
        List<Path> files = files(path, ending);
        if (files.size() > 1) {
            throw new DataException(path + " holds " + files.size() + " " + ending + " files; name one of them.");
        }
        return of(files.get(0));
    }

    /** The file's name without its folder and its ending. */
    String stem() {
        return Path.of(name).getFileName().toString().replaceFirst("\\..*", "");
    }

    private static Source decode(String name, byte[] bytes) {
        boolean wide = bytes.length >= 2 && (bytes[0] & 0xFE) == 0xFE && (bytes[1] & 0xFE) == 0xFE;
        try {
            String text = (wide ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            if (text.isBlank()) {
                throw new DataException(name + " is empty.");
            }
            return new Source(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new DataException(name + " is not UTF-8 text, or is cut short. Save it as UTF-8.", e);
        }
    }
}
