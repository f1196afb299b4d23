/**
 * Embedders and cross-encoders of BERT's kind, which run in this process on ONNX Runtime.
 *
 * <p>The tokenizers are plain Java, because the usual native ones come with a library that contacts other hosts. Each
 * text gets a run of its own, because a quantized model's output depends on the rest of its batch; a list of texts
 * keeps every core busy with runs side by side. Weights are not loaded until they are needed, so a command that embeds
 * nothing does not pay for them. Many models are published without an ONNX graph, so one is written for a checkpoint
 * as it is loaded. Only {@link dev.larch.onnx.ModelHub} downloads, and only a model that it is given the name of.
 */
@NullMarked
package dev.larch.onnx;

import org.jspecify.annotations.NullMarked;
