package dev.larch;

import dev.larch.internal.model.ModelGate;
import dev.larch.internal.model.ModelJudge;
import dev.larch.internal.model.ModelProfiler;
import dev.larch.internal.model.ModelSummarizer;
import dev.larch.internal.model.ModelTagger;
import dev.larch.internal.model.ModelWalker;
import dev.larch.internal.model.PromptRoom;
import dev.larch.internal.model.QuerySplitter;
import dev.larch.internal.model.Replies;
import dev.larch.internal.model.Rounds;
import java.util.List;

/**
 * A chat model, and the parts that Larch makes of one with its own prompts. Larch needs none of them.
 *
 * <pre>{@code
 * Larch larch = Larch.builder().summarizer(model.summarizer()).open(Path.of("memory"));
 * }</pre>
 *
 * <p>Each part bounds its prompt, fences memories in it as data, and takes reasoning and code fences off the reply. An
 * unusable reply is a {@link LarchException} with the reason {@link LarchException.Reason#MODEL MODEL}.
 */
@FunctionalInterface
public interface LanguageModel {
    /** A piece of a reply, with the natural logarithm of the probability that the model gave it. */
    record Token(String text, double logProbability) {}

    /**
     * Returns the model's whole reply, or throws: a reply that was cut off must not be returned. It may be called from
     * many threads.
     *
     * @param system the instructions
     * @param user what to follow them on
     */
    String reply(String system, String user);

    /**
     * Returns the first few dozen tokens of the model's likeliest reply, for {@link #gate(double)}. Not every model can.
     */
    default List<Token> draft(String system, String user) {
        throw new LarchException(
                LarchException.Reason.MODEL,
                "This language model gives no log-probabilities. Use gate(), or a model of OpenAiEndpoint.",
                null);
    }

    /** The tokens that the model reads and writes in one call, which every prompt is sized to; 4,000 by default. */
    default int contextTokens() {
        return 4_000;
    }

    /** Returns a model that replies as this one does and has this context, of at least 1,000 tokens. */
    default LanguageModel contextTokens(int tokens) {
        PromptRoom.requireContext(tokens);
        return new LanguageModel() {
            @Override
            public String reply(String system, String user) {
                return LanguageModel.this.reply(system, user);
            }

            @Override
            public List<Token> draft(String system, String user) {
                return LanguageModel.this.draft(system, user);
            }

            @Override
            public Judge judge() {
                return ModelJudge.isExamining(LanguageModel.this.judge()) ? examinedJudge() : ModelJudge.trusting(this);
            }

            @Override
            public int contextTokens() {
                return tokens;
            }
        };
    }

    /** Writes summaries in the memories' language, more abstract the more they cover. */
    default Summarizer summarizer() {
        return new ModelSummarizer(this);
    }

    /**
     * Tells real conflicts from facts that only look alike, with one call for each conflict. A model of your own is
     * taken at its word, unless it {@linkplain Larch.Builder#judgeRetires may retire} memories. The models of Larch's
     * integrations return an {@link #examinedJudge}.
     */
    default Judge judge() {
        return ModelJudge.trusting(this);
    }

    /** As {@link #judge}, but it first tries the model on six known cases, and gives no verdicts if one is wrong. */
    default Judge examinedJudge() {
        return ModelJudge.examining(this);
    }

    /** Gives a memory up to five tags, with one call for each memory. */
    default Tagger tagger() {
        return new ModelTagger(this);
    }

    /** Rewrites what the user says as facts for the {@link Profile}, with one call for up to 16 turns. */
    default Profiler profiler() {
        return new ModelProfiler(this);
    }

    /**
     * Walks the time tree as HAT's agent does, with one call for each move. The ordinary ranking still finds the hits, and
     * favours the node where the walk stops. For the walk alone, give a query {@code walker()::next}.
     */
    default Walker walker() {
        return new ModelWalker(this);
    }

    /**
     * Splits a question into at most four simpler ones for {@link Query.Builder#subQueries}, with one call. The list
     * is empty if the question is simple already.
     */
    default List<String> subQueries(String question) {
        return new QuerySplitter(this).split(question);
    }

    /**
     * Recalls, has the model read the hits and ask for what is missing, and recalls that, until the model has enough or
     * a bound is reached. It makes one call before each round but the first.
     *
     * @param query the first round; its budget, which must be set, is that of each round
     * @param rounds the most rounds, up to 16
     * @param tokens the most tokens in all the rounds' contexts
     * @return each round, with what was asked and the hits that no earlier one had
     */
    default List<Recall> recallInRounds(MemorySpace space, Query query, int rounds, int tokens) {
        return new Rounds(this, space, query).run(rounds, tokens);
    }

    /** Asks the model whether general knowledge answers a question, with one call. */
    default Gate gate() {
        return ModelGate.asking(this);
    }

    /**
     * Has the model {@linkplain #draft draft} an answer without memories, and recalls unless it was sure of every token.
     *
     * @param confidence the probability that counts as sure, such as 0.6; the higher, the more is recalled
     */
    default Gate gate(double confidence) {
        return ModelGate.byConfidence(this, confidence);
    }

    /**
     * A model's raw reply without its reasoning or a code fence around it, for an implementation to return.
     *
     * @throws LarchException if nothing is left, or the reply stops inside either
     */
    static String clean(String reply) {
        return Replies.clean(reply);
    }
}
