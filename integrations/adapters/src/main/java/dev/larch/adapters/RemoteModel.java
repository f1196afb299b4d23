package dev.larch.adapters;

import dev.larch.Judge;
import dev.larch.LanguageModel;

/** A provider's language model. Nothing is known of its strength, so it is examined before it judges. */
@FunctionalInterface
public interface RemoteModel extends LanguageModel {
    @Override
    default Judge judge() {
        return examinedJudge();
    }
}
