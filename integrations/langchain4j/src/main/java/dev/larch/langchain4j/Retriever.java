package dev.larch.langchain4j;

import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Metadata;
import dev.langchain4j.rag.query.Query;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Recalls what the window lacks. The hits are one content, so that they stay in one fence and within one budget. */
record Retriever(LarchMemory memory) implements ContentRetriever {
    @Override
    public List<Content> retrieve(Query query) {
        Metadata metadata = query.metadata();
        List<String> shown = metadata == null
                ? List.of()
                : metadata.chatMemory().stream().map(Messages::said).toList();
        String recalled = memory.conversation(metadata == null ? null : metadata.chatMemoryId())
                .recall(query.text(), shown);
        return recalled.isEmpty() ? List.of() : List.of(Content.from(recalled));
    }

    @Override
    public CompletableFuture<List<Content>> retrieveAsync(Query query) {
        return Blocking.call(() -> retrieve(query));
    }
}
