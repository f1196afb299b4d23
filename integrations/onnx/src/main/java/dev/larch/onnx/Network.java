package dev.larch.onnx;

/** A loaded model. Runs may overlap, and each stays on its caller's thread. */
interface Network extends AutoCloseable {
    /** Returns a row for each token, or a single row if the model pools or classifies by itself. */
    float[][] run(Frame.Input input);

    @Override
    void close();
}
