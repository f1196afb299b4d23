package dev.larch.langchain4j;

import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Metadata;
import dev.langchain4j.rag.query.Query;
import dev.larch.Recall;
import dev.larch.adapters.PromptRecall;
import dev.larch.adapters.Turn;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Recalls what the window lacks. The hits are one content, so that they stay in one fence and within one budget. */
record Retriever(LarchMemory memory, NewQuestions questions) implements ContentRetriever {
    /** A segment, since that is what a reranking aggregator passes on unchanged. */
    static final class RecalledSegment extends TextSegment {
        final transient Recall recall;

        RecalledSegment(PromptRecall recalled) {
            super(recalled.block(), new dev.langchain4j.data.document.Metadata());
            this.recall = recalled.recall();
        }
    }

    @Override
    public List<Content> retrieve(Query query) {
        Metadata metadata = query.metadata();
        Object memoryId = metadata == null ? null : metadata.chatMemoryId();
        List<Turn> shown = metadata == null
                ? List.of()
                : metadata.chatMemory().stream()
                        .filter(message -> !(message instanceof SystemMessage))
                        .map(Messages::toTurn)
                        .toList();
        if (memoryId != null && !shown.isEmpty()) {
            questions.put(
                    memoryId,
                    Messages.toTurn(Objects.requireNonNull(metadata).chatMessage())
                            .text());
        }
        return memory.conversation(memoryId).recallIfNeeded(query.text(), shown).stream()
                .map(recalled -> Content.from(new RecalledSegment(recalled)))
                .toList();
    }

    @Override
    public CompletableFuture<List<Content>> retrieveAsync(Query query) {
        return Blocking.call(() -> retrieve(query));
    }
}
