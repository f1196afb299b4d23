/**
 * Chat and embeddings from any server that speaks the OpenAI protocol, such as Ollama, vLLM and llama.cpp. Start at
 * {@link dev.larch.openai.OpenAiEndpoint}.
 *
 * <p>It sends only the fields that all such servers accept, through the JDK's own HTTP client, so that the command line
 * and the benchmarks need no agent framework.
 */
@NullMarked
package dev.larch.openai;

import org.jspecify.annotations.NullMarked;
