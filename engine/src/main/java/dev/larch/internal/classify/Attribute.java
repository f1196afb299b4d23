package dev.larch.internal.classify;

import java.util.Locale;
import java.util.Set;

/** What a person has one of at a time, so that a new value replaces the old. */
public enum Attribute {
    NAME("i'm", "am", "is", "by"),
    JOB("at", "for", "with", "join", "joined", "joining"),
    HOME("in", "to", "near", "outside", "on"),
    MANAGER,
    PAY,
    RENT,
    PARTNER,
    VEHICLE,
    PHONE,
    COMPUTER,
    STACK,
    DIET,
    STUDY,
    DOCTOR,
    GYM,
    REPLY_LANGUAGE,
    SALUTATION;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<String> leads;

    Attribute(String... leads) {
        this.leads = Set.of(leads);
    }

    /** The words that its value follows, where a sentence has other names too; empty if any name may be the value. */
    public Set<String> leads() {
        return leads;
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
