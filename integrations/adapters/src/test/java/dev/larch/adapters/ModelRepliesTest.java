package dev.larch.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ModelRepliesTest {
    @Test
    void anAgentsReplyLosesOnlyTheReasoningThatItOpensWith() {
        assertThat(ModelReplies.spoken("\n<think>Hm.</think> Yes.")).isEqualTo("Yes.");
        assertThat(ModelReplies.spoken("<think>Hm, and")).isEmpty();
        assertThat(ModelReplies.spoken("Strip <think> and </think> tags."))
                .isEqualTo("Strip <think> and </think> tags.");
    }
}
