package consumer;

import dev.larch.Larch;
import dev.larch.MemorySpace;
import java.nio.file.Path;

/** Prints the best hit for a text and then remembers the text. */
public final class Main {
    public static void main(String[] args) {
        try (Larch larch = Larch.open(Path.of(args[0]))) {
            MemorySpace ada = larch.space("ada");
            ada.recall(args[1]).hits().stream().limit(1).forEach(hit -> System.out.println(hit.text()));
            ada.remember(args[1]);
            System.out.println("storage: " + ada.stats().storage());
        }
    }
}
