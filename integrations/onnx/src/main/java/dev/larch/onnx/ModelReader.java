package dev.larch.onnx;

import dev.larch.LarchException;
import dev.larch.onnx.Model.Prefixes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads an embedder as sentence-transformers lays it out. What would change its vectors is honoured or refused. */
final class ModelReader {
    private final ModelFiles files;
    private final Prefixes given;
    private final Transformer transformer;
    private final String origin;
    private final Lazy<Fingerprint> content = new Lazy<>(this::fingerprint);

    /** Prefixes that are given take the place of the model's own prompts. */
    ModelReader(ModelFiles files, Prefixes given) {
        this.files = files;
        this.given = given;
        transformer = new Transformer(files, false);
        origin = new Origin(files.origin(), given).toString();
    }

    /** Also parses the tokenizer, which is otherwise left to the first text. */
    Model readAndCheck() {
        var unused = transformer.tokenizer.get();
        return read();
    }

    Model read() {
        if (transformer.classifies() && files.find("modules.json").isEmpty()) {
            throw new IllegalArgumentException(files + " is a classifier or a reranker, and no embedder.");
        }
        Head head;
        try {
            head = Head.read(files, transformer.width());
        } catch (IllegalArgumentException refusal) {
            return refusing(refusal);
        }
        Prefixes prefixes = given.equals(Prefixes.NONE) ? prompts() : given;
        int window = transformer.window();
        Supplier<Network> network = transformer.network();
        Optional<Model> misread = asRelease1ReadIt();
        boolean lowers = files.settings("sentence_bert_config.json").flag("do_lower_case", false)
                && !Arrays.equals(
                        transformer.tokenizer.get().encode("A"),
                        transformer.tokenizer.get().encode("a"));
        boolean reframed = misread.filter(
                        old -> !sameMarkers(old.tokenizer().get().frame()))
                .isPresent();
        Fingerprint all = content.get().copy();
        head.weights().forEach(all::add);
        if (transformer.isGraph()) {
            transformer.externalData().ifPresent(all::addLarge);
        }
        String id = all.id(choices(head.poolings().equals(List.of(Pooling.CLS)), prefixes)
                + head.extras()
                + (lowers ? " lower case" : "")
                + (reframed ? " own markers" : ""));
        Lazy<Tokenizer> tokenizer = lowers ? lowering() : transformer.tokenizer;
        return new Model(id, origin, window, head, prefixes, tokenizer, network, misread.orElse(null));
    }

    private Prefixes prompts() {
        Settings config = files.settings("config_sentence_transformers.json");
        Settings prompts = config.section("prompts");
        Function<Stream<String>, String> first = names -> names.map(name -> prompts.text(name, ""))
                .filter(prompt -> !prompt.isEmpty())
                .findFirst()
                .orElseGet(() -> prompts.text(config.text("default_prompt_name", ""), ""));
        return new Prefixes(first.apply(Stream.of("query")), first.apply(Stream.of("document", "passage", "corpus")));
    }

    private Fingerprint fingerprint() {
        Fingerprint weights = transformer.isGraph()
                ? new Fingerprint().add(transformer.weights())
                : new Fingerprint().addLarge(transformer.weights());
        return weights.add(transformer.tokenizerFile);
    }

    /** The start of an id's choices, which is all of them for a model that release 1.0 read rightly. */
    private String choices(boolean firstTokenOnly, Prefixes prefixes) {
        return transformer.statedWindow() + " " + firstTokenOnly + " " + prefixes.passage();
    }

    private boolean sameMarkers(Frame other) {
        Frame own = transformer.tokenizer.get().frame();
        return own.opening() == other.opening() && own.closing() == other.closing();
    }

    private Lazy<Tokenizer> lowering() {
        Tokenizer cased = transformer.tokenizer.get();
        return changed(text -> cased.encode(text.toLowerCase(Locale.ROOT)), cased.frame());
    }

    /** Release 1.0 took any folder with a graph and BERT's markers, and knew of one flag for the pooling. */
    private Optional<Model> asRelease1ReadIt() {
        if (files.prefersCheckpoint()
                || !transformer.isGraph()
                || !(transformer.tokenizer.get() instanceof WordPiece words)) {
            return Optional.empty();
        }
        boolean first = files.settings("1_Pooling/config.json").flag("pooling_mode_cls_token", false);
        return words.bertFrame()
                .map(frame -> new Model(
                        content.get().copy().id(choices(first, given)),
                        origin,
                        transformer.statedWindow(),
                        Head.of(transformer.width(), first ? Pooling.CLS : Pooling.MEAN),
                        given,
                        changed(words::encode, frame),
                        transformer.network(),
                        null));
    }

    /** If a store may have been made with this folder, the refusal waits for the first text, so that it still opens. */
    private Model refusing(IllegalArgumentException refusal) {
        Model old = asRelease1ReadIt().orElseThrow(() -> refusal);
        Supplier<Network> never = () -> {
            throw new LarchException(LarchException.Reason.MODEL, String.valueOf(refusal.getMessage()), refusal);
        };
        return new Model(old.id() + "-refused", origin, old.window(), old.head(), given, old.tokenizer(), never, old);
    }

    private static Lazy<Tokenizer> changed(Function<String, int[]> ids, Frame frame) {
        record Changed(Function<String, int[]> ids, Frame frame) implements Tokenizer {
            @Override
            public int[] encode(String text) {
                return ids.apply(text);
            }
        }
        return new Lazy<>(() -> new Changed(ids, frame));
    }
}
