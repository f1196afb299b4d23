package dev.larch.examples;

import dev.larch.Filter;
import dev.larch.Gate;
import dev.larch.LanguageModel;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import dev.larch.Query;
import dev.larch.Recall;
import dev.larch.Trace;
import dev.larch.openai.OpenAiEndpoint;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Four things that a model can do with a memory, each in a method of its own. */
public final class ModelSide {
    private static final List<String> FACTS = List.of(
            "My landlady is Ines Carvalho.",
            "Ines Carvalho lives in Sintra.",
            "The spare key is under the blue flowerpot.",
            "The spare key is for the back door.",
            "The boiler was serviced in March.",
            "Rui from next door waters the plants.");

    private ModelSide() {}

    /** Takes an OpenAI-compatible URL and a model's name. The key is in LARCH_API_KEY. */
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("Usage: ModelSide URL MODEL");
            System.exit(2);
        }
        LanguageModel model = OpenAiEndpoint.builder(URI.create(args[0]))
                .apiKey(System.getenv("LARCH_API_KEY"))
                .temperature(0)
                .build()
                .languageModel(args[1]);
        try (Larch larch = Larch.builder().inMemory()) {
            MemorySpace space = larch.space("ada");
            FACTS.forEach(space::remember);

            gate(model);
            String question = "In which town does my landlady live?";
            String context = rounds(model, space, question);
            trace(space, model.reply("Answer in one short sentence from these memories:\n" + context, question));
            quote(model, space, "Where is the spare key?", "the spare key");
        }
    }

    private static void gate(LanguageModel model) {
        Gate gate = model.gate(0.6);
        for (String question : List.of("What is the capital of France?", "When was the boiler serviced?")) {
            System.out.println((gate.needsRecall(question) ? "recall: " : "no recall: ") + question);
        }
    }

    private static String rounds(LanguageModel model, MemorySpace space, String question) {
        Query first = Query.builder(question).k(1).budget(100).build();
        List<Recall> rounds = model.recallInRounds(space, first, 3, 300);
        for (int i = 0; i < rounds.size(); i++) {
            System.out.println("Round " + (i + 1) + ": " + rounds.get(i).query());
            rounds.get(i).hits().forEach(hit -> System.out.println("  " + hit.text()));
        }
        return rounds.stream().map(Recall::context).collect(Collectors.joining("\n"));
    }

    private static void trace(MemorySpace space, String reply) {
        for (Trace trace : Trace.of(reply, space, Filter.all())) {
            System.out.println((trace.support().isEmpty() ? "unsupported: " : "supported: ") + trace.sentence());
            trace.support().stream().map(Memory::text).forEach(text -> System.out.println("  by " + text));
            trace.quotes().keySet().forEach(words -> System.out.println("  quotes \"" + words + "\""));
        }
    }

    /**
     * Builds a reply word by word from what follows in memory, and asks the model only where the memories fork. A
     * decoder in your own process would mask its tokens with the same words.
     */
    private static void quote(LanguageModel model, MemorySpace space, String question, String opening) {
        String reply = opening;
        Set<String> words = space.continuations(reply, Filter.all()).keySet();
        while (!words.isEmpty()) {
            reply += " " + (words.size() == 1 ? words.iterator().next() : choose(model, question, reply, words));
            words = space.continuations(reply, Filter.all()).keySet();
        }
        System.out.println("Quoted: " + reply);
    }

    /** Whatever the model says, the word is one of those offered: the first that it names, or else the commonest. */
    private static String choose(LanguageModel model, String question, String reply, Set<String> words) {
        String choice = model
                .draft(
                        "Reply with one word.",
                        question + "\nThe answer starts \"" + reply + "\". Which word is next: "
                                + String.join(" or ", words) + "?")
                .stream()
                .map(LanguageModel.Token::text)
                .collect(Collectors.joining());
        return Pattern.compile("\\P{L}+")
                .splitAsStream(choice.toLowerCase(Locale.ROOT))
                .filter(words::contains)
                .findFirst()
                .orElse(words.iterator().next());
    }
}
