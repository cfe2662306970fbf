package winnow.workflows.runtime.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ChildWorkflowsTest {
  @Test
  void aParentsLooksAtItsChildrenFitItsHistoryForOverAYear() {
    int looks = 0;
    for (Duration waited = Duration.ZERO; waited.toDays() < 400; looks++) {
      waited = waited.plus(ChildWorkflows.gapAfter(waited));
    }

    assertThat(looks).isLessThan(1100);
  }
}
