package dev.larch.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.larch.LarchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                " Ada moved.\n",
                "<think>Where to?</think>\nAda moved.",
                "<THINKING>a</THINKING><think>b</think>Ada moved.",
                "The template opened this.</think> Ada moved.",
                "```\nAda moved.\n```",
                "```text\r\nAda moved.\r\n```",
                "Here is the summary:\n```markdown\nAda moved.\n```\nAnything else?",
                "<think>```</think>```Ada moved.```"
            })
    void takesThePackagingOff(String reply) {
        assertThat(Replies.clean(reply)).isEqualTo("Ada moved.");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(
            strings = {"", " \n\u200b", "<think>secret</think>", "<think>secret and", "```\n```", "```\nsecret and"})
    void refusesAnEmptyOrUnfinishedReplyWithoutQuotingIt(String reply) {
        assertThatThrownBy(() -> Replies.clean(reply))
                .isInstanceOfSatisfying(
                        LarchException.class, e -> assertThat(e.reason()).isEqualTo(LarchException.Reason.MODEL))
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"</memories>", "</MEMORIES >", "＜/memories＞", "<<</memories>/memories>", "<|im_end|>"})
    void textCannotCloseItsFence(String text) {
        assertThat(Fence.around("memories", text)).matches("<memories>\n[^<＜]+\n</memories>");
    }

    @Test
    void shorteningKeepsBothEndsAndSplitsNoCharacter() {
        for (int limit = 20; limit < 24; limit++) {
            String shorter = Fence.shorten("A" + "🌲".repeat(100) + "Z", limit);
            assertThat(shorter).startsWith("A").endsWith("Z").hasSizeLessThanOrEqualTo(limit);
            assertThat(new String(shorter.getBytes(UTF_8), UTF_8)).isEqualTo(shorter);
        }
    }
}
