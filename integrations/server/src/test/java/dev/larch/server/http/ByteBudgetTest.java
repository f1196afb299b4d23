package dev.larch.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ByteBudgetTest {
    private static final long MIB = 1 << 20;

    private final ByteBudget budget = new ByteBudget(400 * MIB);

    @Test
    void largeWorkTakesTurnsAndSmallWorkPasses() {
        CompletableFuture<Runnable> first = budget.work(60 * MIB);
        CompletableFuture<Runnable> huge = budget.work(300 * MIB);
        CompletableFuture<Runnable> third = budget.work(2 * MIB);

        assertThat(budget.work(MIB)).isDone();
        assertThat(huge).isNotDone();
        first.join().run();
        assertThat(huge).isDone();
        assertThat(third).isNotDone();
        huge.join().run();
        third.join().run();
        assertThat(budget.inUse()).isZero();
    }

    @Test
    void bytesInTransitAreRefusedPastTheirQuarterUnlessTheyAreFewOrAlone() {
        ByteBudget.Share first = budget.new Share();
        ByteBudget.Share second = budget.new Share();

        assertThat(first.tryResize(150 * MIB)).isTrue();
        assertThat(second.tryResize(1_000)).isTrue();
        assertThat(second.tryResize(MIB)).isFalse();
        first.resize(60 * MIB);
        assertThat(second.tryResize(40 * MIB)).isTrue();
        assertThat(second.tryResize(41 * MIB)).isFalse();
    }
}
