package dev.larch.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** A model as sentence-transformers exports it. */
record ModelFolder(Path folder) {
    private static final int BERT_WINDOW = 512;

    Model read(String queryPrefix, String passagePrefix) {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    folder + " is not a folder. Give one that holds model.onnx, tokenizer.json and config.json.");
        }
        Path graph = find("model.onnx", "onnx/model.onnx");
        Path tokenizerFile = find("tokenizer.json");
        byte[] tokenizerJson = bytes(tokenizerFile);
        WordPiece tokenizer = WordPiece.of(Settings.parse(tokenizerFile.toString(), tokenizerJson));
        Settings config = settings(find("config.json"));
        int positions = config.number("max_position_embeddings", BERT_WINDOW);
        int window = Math.min(positions, optional("sentence_bert_config.json").number("max_seq_length", positions));
        boolean firstTokenOnly = optional("1_Pooling/config.json").flag("pooling_mode_cls_token", false);
        // The id covers all that a stored vector depends on, and not the folder's name, which may change.
        byte[] choices = (window + " " + firstTokenOnly + " " + passagePrefix).getBytes(UTF_8);
        return new Model(
                "onnx-" + fingerprint(bytes(graph), tokenizerJson, choices),
                config.has("dim") ? config.number("dim") : config.number("hidden_size"),
                window,
                firstTokenOnly,
                queryPrefix,
                passagePrefix,
                () -> tokenizer,
                () -> bytes(graph));
    }

    private Path find(String... names) {
        return Arrays.stream(names)
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(folder + " has no " + String.join(" or ", names)
                        + ". A model's folder holds model.onnx, tokenizer.json and config.json."));
    }

    private Settings optional(String name) {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file) ? settings(file) : Settings.parse(name, "{}".getBytes(UTF_8));
    }

    private static Settings settings(Path file) {
        return Settings.parse(file.toString(), bytes(file));
    }

    private static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private static String fingerprint(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            Arrays.stream(parts).forEach(digest::update);
            return HexFormat.of().formatHex(digest.digest(), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
