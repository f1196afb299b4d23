package dev.larch.internal.classify;

/** A part of life. It ties a request for dinner to an allergy, with which it shares no word and little meaning. */
public enum Topic {
    FOOD,
    HEALTH,
    FITNESS,
    WORK,
    MONEY,
    HOUSEHOLD,
    TRAVEL,
    TRANSPORT,
    FAMILY,
    PETS,
    LEARNING,
    TECH,
    SCREEN,
    MUSIC,
    BOOKS,
    GAMES,
    CLOTHES,
    BEAUTY,
    OUTDOORS,
    CRAFTS
}
