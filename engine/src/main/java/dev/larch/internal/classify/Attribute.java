package dev.larch.internal.classify;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a person has one of at a time, so that a new value replaces the old. */
public enum Attribute {
    NAME(null, "i'm", "am", "is", "by"),
    JOB(Topic.WORK, "at", "for", "with", "of", "join", "joined", "joining"),
    HOME(null, "in", "to", "near", "outside", "on"),
    MANAGER(Topic.WORK),
    PAY(Topic.MONEY),
    RENT(Topic.MONEY),
    PARTNER(Topic.FAMILY),
    VEHICLE(Topic.TRANSPORT),
    PHONE(Topic.TECH),
    COMPUTER(Topic.TECH),
    STACK(Topic.TECH),
    DIET(Topic.FOOD),
    STUDY(Topic.LEARNING),
    DOCTOR(Topic.HEALTH),
    GYM(Topic.FITNESS),
    REPLY_LANGUAGE(null),
    SALUTATION(null);

    private static final Pattern INTRODUCTION = Pattern.compile(
            "(?i:(?<![\\p{L}\\d])my name|(?<![\\p{L}\\d])name['’]s|(?<![\\p{L}\\d])go by|myself|\\w here\\b)"
                    + "|(?i:(?<![\\p{L}\\d])(?:i['’]?m|i am|it['’]s|this is)) \\p{Lu}|^\\p{Lu}\\p{L}+(?: \\p{Lu}\\p{L}+)?,|^(?=\\P{Lu}*+$)(?s:.*?)(?<!\\p{L})i['’]?m\\b");
    private static final Pattern SUPERIOR =
            Pattern.compile("(?i)(?<![\\p{L}\\d])(?:boss|manag|supervis|lead|director|advis[eo]r"
                    + "|principal|foreman|editor|mentor|head|chief|under\\b|(?:report|answer)\\w* (?:\\w+ )?to\\b)");
    private static final Pattern OF_WORK = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(?:work|job|employ|hire|role|post|position|offer"
                    + "|contract|sign|accept|start|beg[ai]ns?\\b|join|left|leav|quit|resign|notice|retire|laid|fired|sacked"
                    + "|redundant|promot|transfer|freelanc|team|shift|(?:first|last|final) (?:day|week)|said yes|got it)"
                    + "|(?<![\\p{L}\\d])(?:at|for|with|of|as) (?:an? |the )?(?-i:\\p{Lu})|(?<![\\p{L}\\d])(?:i['’]?m|i am) (?:an?|the|now|at)\\b|^\\P{Lu}* at ");
    private static final Pattern OF_HOME = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(?:liv(?:e|ing)|based|home|address|moved|moving"
                    + "|move\\b|relocated|emigrat|settled|resident|flat|apartment|house|place|room|condo|studio|cottage|bungalow"
                    + "|lease|keys|rent)|(?<![\\p{L}\\d])(?:in|for|at \\d+) (?-i:\\p{Lu})|\\d (?-i:\\p{Lu}\\p{L}+ \\p{Lu})");
    private static final Pattern SUM = Pattern.compile(
            "\\p{Sc} ?\\d|\\d(?:[kK]\\b|[,. ]\\d{3})|(?<![\\p{L}\\d])(?!19|20)\\d{3,}\\b|\\d (?:an|per) hour|thousand|grand\\b");

    private final @Nullable Topic topic;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> leads;

    Attribute(@Nullable Topic topic, String... leads) {
        this.topic = topic;
        this.leads = Set.of(leads);
    }

    /** The words that its value follows, where a sentence has other names too; empty if any name may be the value. */
    public Set<String> leads() {
        return leads;
    }

    /** Whether a sentence with these topics can be about it. "I quit drinking" is about no job. */
    boolean fits(Set<Topic> topics) {
        return topic == null || topics.isEmpty() || topics.contains(topic);
    }

    /** Whether a sentence that does this can give it. An allergy that keeps nuts out of the house names no home. */
    boolean fits(Act act) {
        return this == DIET ? act != Act.RELATION : act == Act.IDENTITY || act == Act.RELATION;
    }

    /** Whether a text has the form that a value takes: a sum for an amount, an introduction for a name. */
    boolean mayBeIn(String text) {
        return switch (this) {
            case NAME -> INTRODUCTION.matcher(text).find();
            case PAY, RENT -> SUM.matcher(text).find();
            case MANAGER -> SUPERIOR.matcher(text).find();
            case JOB -> OF_WORK.matcher(text).find();
            case HOME -> OF_HOME.matcher(text).find();
            default -> true;
        };
    }

    /** Whether its value is a person, who may be the subject of the sentence that gives it. */
    boolean isPerson() {
        return this == MANAGER || this == PARTNER || this == DOCTOR;
    }

    /** Whether another value is news by itself. Somebody who names a second car or language may have both. */
    public boolean isExclusive() {
        return this == JOB || this == HOME || this == MANAGER || this == DOCTOR || isAmount();
    }

    /** Whether its value is a number. */
    public boolean isAmount() {
        return this == PAY || this == RENT;
    }

    /** Whether it is of how to answer, and not of the person. */
    public boolean isInstruction() {
        return this == REPLY_LANGUAGE || this == SALUTATION;
    }

    /** Its name as the key of a profile's entry. */
    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
