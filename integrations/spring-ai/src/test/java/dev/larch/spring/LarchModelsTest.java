package dev.larch.spring;

import dev.larch.Embedder;
import dev.larch.LanguageModel;
import dev.larch.testing.ModelContract;

class LarchModelsTest extends ModelContract {
    @Override
    protected LanguageModel languageModel(int retries) {
        return LarchModels.languageModel(Clients.chat(server, retries));
    }

    @Override
    protected Embedder embedder() {
        return LarchModels.embedder(Clients.embedding(server), "remote");
    }
}
