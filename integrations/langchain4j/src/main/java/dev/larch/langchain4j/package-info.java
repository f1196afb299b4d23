/**
 * Larch for LangChain4j. Start at {@link dev.larch.langchain4j.LarchMemory}.
 *
 * <p>An AI service reads its chat memory before it adds the new turn, so a chat memory cannot know the question. The
 * work is therefore split: the chat memory holds the window, and the content retriever recalls.
 */
@NullMarked
package dev.larch.langchain4j;

import org.jspecify.annotations.NullMarked;
