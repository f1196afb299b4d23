package dev.larch.internal.text;

import java.util.List;
import org.apache.lucene.analysis.CharArrayMap;
import org.apache.lucene.analysis.CharArraySet;

/** What a suffix stemmer does not know about English. Other languages lose nothing by it but these few words. */
final class English {
    /** Function words. A question is mostly made of them, and they are too rare in statements for IDF to notice. */
    static final CharArraySet STOP_WORDS = new CharArraySet(words("""
            a about above after again against all also am an and any are aren't as at be because been before being
            below between both but by can can't cannot could couldn't did didn't do does doesn't doing don't done down
            during each few for from further had hadn't has hasn't have haven't having he he'd he'll her here hers
            herself him himself his how i i'd i'll i'm i've if in into is isn't it its itself just me might more most
            must my myself no nor not of off on once only onto or other our ours ourselves out over own same shall she
            she'd she'll should shouldn't so some such than that the their theirs them themselves then there these they
            they'd they'll they're they've this those through to too under until up upon us very was wasn't we we'd
            we'll we're we've were weren't what when where which while who whom whose why will with won't would
            wouldn't you you'd you'll you're you've your yours yourself yourselves
            """), false);

    /** Irregular forms and their base. "When did you go?" is answered by "I went". */
    static final CharArrayMap<String> BASE_FORMS = baseForms("""
            become:became begin:began,begun bite:bitten blow:blew,blown break:broke,broken bring:brought build:built
            burn:burnt buy:bought catch:caught choose:chose,chosen come:came deal:dealt dig:dug draw:drew,drawn
            dream:dreamt drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt
            fight:fought find:found flee:fled fly:flew,flown forget:forgot,forgotten forgive:forgave,forgiven
            freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hang:hung hear:heard
            hide:hid,hidden hold:held keep:kept know:knew,known lead:led learn:learnt leave:left lend:lent lose:lost
            make:made mean:meant meet:met overcome:overcame pay:paid ride:rode,ridden ring:rang run:ran say:said
            see:saw,seen seek:sought sell:sold send:sent shake:shook,shaken shoot:shot show:shown sing:sang,sung
            sink:sank,sunk sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen
            stick:stuck strike:struck swim:swam,swum take:took,taken teach:taught tear:tore,torn tell:told
            think:thought throw:threw,thrown understand:understood wake:woke,woken wear:wore,worn win:won
            write:wrote,written child:children foot:feet knife:knives man:men mouse:mice shelf:shelves tooth:teeth
            wife:wives wolf:wolves woman:women
            """);

    private English() {}

    private static List<String> words(String text) {
        return List.of(text.strip().replace('\n', ' ').split(" ", -1));
    }

    private static CharArrayMap<String> baseForms(String table) {
        CharArrayMap<String> bases = new CharArrayMap<>(256, false);
        for (String row : words(table)) {
            int colon = row.indexOf(':');
            for (String form : row.substring(colon + 1).split(",", -1)) {
                bases.put(form, row.substring(0, colon));
            }
        }
        return bases;
    }
}
