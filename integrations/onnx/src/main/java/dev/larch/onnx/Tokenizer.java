package dev.larch.onnx;

/** Turns text into a model's token ids. A marker such as {@code [SEP]} in the text is read as plain text. */
interface Tokenizer {
    /** Returns the ids of the whole text, unframed. */
    int[] encode(String text);

    Frame frame();

    /** Reads a {@code tokenizer.json}. Its truncation and padding are ignored. */
    static Tokenizer of(Settings file) {
        Settings model = file.section("model");
        // Old files name no type.
        String implied = model.has("merges") ? "BPE" : model.has("unk_id") ? "Unigram" : "WordPiece";
        String type = model.text("type", implied);
        return switch (type) {
            case "WordPiece" -> new WordPiece(file);
            case "Unigram" -> new Unigram(file);
            default -> throw file.unsupported("a " + type + " tokenizer", "WordPiece and Unigram");
        };
    }
}
