package winnow.workflows.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import winnow.workflows.Cause;
import winnow.workflows.activity.Advice;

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
}
