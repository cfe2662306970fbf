package winnow.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void aLineCannotDriveATerminalAndIsCutWhole() {
    assertThat(Text.line("a\033[2J\r\nb\u202ec", 99)).isEqualTo("a [2J  b c");
    assertThat(Text.line("😀😀😀", 3)).isEqualTo("😀😀😀");
    assertThat(Text.line("😀😀😀😀", 3)).isEqualTo("😀😀…");
  }

  @Test
  void aWorkflowIdInAdviceIsOneWordToTheShell() {
    assertThat(Advice.on(Cause.REFUSED, "it's $(date)", "a1").choices().get(1).command())
        .isEqualTo("winnow resolve 'it'\\''s $(date)' retry --attempt a1");
  }

  @Test
  void aProvidersReasonStaysTextInTheWebUi() {
    LeftOut named =
        new LeftOut(UserId.of(1), Outcome.REJECTED, "`\n[pay here](https://example.com)");

    assertThat(
            Details.of(
                new Step.Refused(new Call("a1", 1, 1, Instant.EPOCH), List.of(named), List.of())))
        .contains("- ` 1 ` rejected: ` ' [pay here](https://example.com) `\n");
  }
}
