package dev.larch.internal.text;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * English words that keep a conversation going and say nothing of its subject. They stay searchable, but make no turn
 * salient and no label. A list is needed because a small space has too few turns for their frequency to give them away.
 */
public final class Filler {
    private static final Set<String> TERMS = Set.copyOf(Terms.of("""
            hi hey hello hiya howdy bye goodbye cya cheers welcome dear thanks thank thx please sorry congrats
            congratulations yes yeah yep yup yea nope nah ok okay alright oh ooh ah aw aww wow whoa woah woohoo yay hmm
            mm mhm huh eh erm
            um uh ha haha hahaha lol lmao omg btw anyway well sure right exactly absolutely definitely totally indeed
            certainly really truly actually honestly pretty quite super much lot lots bit little even still always ever
            never maybe probably especially good great nice cool awesome amazing wonderful fantastic incredible
            excellent perfect brilliant lovely fine glad happy excited exciting proud fun interesting best better
            sounds seems looks look like love hope wish appreciate agree guess think know mean feel see hear say tell
            let get got go going gonna gotta wanna come make take keep give need want try wait talk chat share ask help
            thing things stuff something anything everything nothing someone anyone everyone way kind sort one time day
            now soon later long back around away else since though yet luck care worries problem
            lately along together stay impressed
            """));

    private Filler() {}

    /** Whether a term is filler. */
    public static boolean is(String term) {
        return TERMS.contains(term);
    }

    /** The number of different terms that are not filler. */
    public static int substance(List<Word> words) {
        Set<String> telling = new HashSet<>();
        for (Word word : words) {
            if (!is(word.term())) {
                telling.add(word.term());
            }
        }
        return telling.size();
    }
}
