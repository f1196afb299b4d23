package dev.larch.examples;

import dev.larch.Hit;
import dev.larch.Larch;
import dev.larch.Memory;
import dev.larch.MemorySpace;
import java.nio.file.Path;
import java.util.Locale;

/** Remembers three things and recalls one. Run it again, and they are still there, once each. */
public final class QuickStart {
    private QuickStart() {}

    /** Takes the store's directory, which is {@code memory} by default. */
    public static void main(String[] args) {
        try (Larch larch = Larch.open(Path.of(args.length > 0 ? args[0] : "memory"))) {
            MemorySpace ada = larch.space("ada");
            ada.remember(Memory.builder()
                    .id("home")
                    .text("I moved to Lisbon in March.")
                    .build());
            ada.remember(Memory.builder()
                    .id("bees")
                    .text("I keep two hives of bees.")
                    .build());
            ada.remember(Memory.builder()
                    .id("nuts")
                    .text("I am allergic to walnuts.")
                    .build());

            for (Hit hit : ada.recall("Which city do I live in?").hits()) {
                System.out.printf(Locale.ROOT, "%5.2f  %s%n", hit.score(), hit.text());
            }
        }
    }
}
