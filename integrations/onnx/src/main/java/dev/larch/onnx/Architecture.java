package dev.larch.onnx;

import java.util.List;
import java.util.Optional;

/** A kind of encoder whose checkpoints Larch runs, with the names that its layers' parts have in them. */
enum Architecture {
    BERT(
            "bert.",
            "encoder.layer.",
            "attention.self.query attention.self.key attention.self.value attention.output.dense"
                    + " attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"),
    ROBERTA("roberta.", BERT.layers, String.join(" ", BERT.parts)),
    MPNET(
            "mpnet.",
            BERT.layers,
            "attention.attn.q attention.attn.k attention.attn.v attention.attn.o"
                    + " attention.LayerNorm intermediate.dense output.dense output.LayerNorm"),
    DISTILBERT(
            "distilbert.",
            "transformer.layer.",
            "attention.q_lin attention.k_lin attention.v_lin attention.out_lin"
                    + " sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm");

    static final String SUPPORTED = "BERT, XLM-RoBERTa, MPNet and DistilBERT";

    /** A layer's parts, in the order of their names above. */
    enum Part {
        QUERY,
        KEY,
        VALUE,
        ATTENDED,
        ATTENDED_NORM,
        WIDENED,
        NARROWED,
        NARROWED_NORM
    }

    /** What the encoder's names start with in a checkpoint that also has a head. */
    final String prefix;

    private final String layers;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> parts;

    Architecture(String prefix, String layers, String parts) {
        this.prefix = prefix;
        this.layers = layers;
        this.parts = List.of(parts.split(" ", -1));
    }

    /** The architecture that a {@code config.json} describes, unless it departs from the usual in any way. */
    static Optional<Architecture> of(Settings config) {
        if (!config.text("hidden_act", config.text("activation", "gelu")).equals("gelu")
                || !config.text("position_embedding_type", "absolute").equals("absolute")
                || config.has("auto_map")) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (config.text("model_type", "")) {
                    case "bert" -> BERT;
                    case "xlm-roberta", "camembert" -> ROBERTA;
                    case "mpnet" -> MPNET;
                    case "distilbert" -> DISTILBERT;
                    default -> null;
                });
    }

    @SuppressWarnings("EnumOrdinal")
    String name(int layer, Part part) {
        return layers + layer + "." + parts.get(part.ordinal());
    }

    /** The row of the position table for a text's first token. Some models keep those before it for padding. */
    int firstPosition(Settings config) {
        return this == ROBERTA || this == MPNET ? config.number("pad_token_id", 1) + 1 : 0;
    }
}
