package winnow.workflows.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import winnow.workflows.Decision;
import winnow.workflows.advice.Action;

class TextTest {
  @Test
  void aLineCannotDriveATerminalAndIsCutWhole() {
    assertThat(Text.line("a\033[2J\r\nb\u202ec", 99)).isEqualTo("a [2J  b c");
    assertThat(Text.line("😀😀😀", 3)).isEqualTo("😀😀😀");
    assertThat(Text.line("😀😀😀😀", 3)).isEqualTo("😀😀…");
  }

  @Test
  void aWorkflowIdInAdviceIsOneWordToTheShell() {
    assertThat(Action.resolve("it's $(date)", Decision.RETRY, "a1", false).command())
        .isEqualTo("winnow resolve 'it'\\''s $(date)' retry --attempt a1");
  }
}
