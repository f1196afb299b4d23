/**
 * The default embedder: a BERT-style model that runs in this process on ONNX Runtime.
 *
 * <p>The tokenizer is plain Java, because the usual native one comes with a library that contacts other hosts. Each
 * text gets a run of its own, because a quantized model's output depends on the rest of its batch; a list of texts
 * keeps every core busy with runs side by side. Nothing is loaded until it is needed, so a command that embeds nothing
 * does not pay for the model.
 */
@NullMarked
package dev.larch.onnx;

import org.jspecify.annotations.NullMarked;
