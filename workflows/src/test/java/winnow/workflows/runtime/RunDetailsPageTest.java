package winnow.workflows.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.UserId;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;

class RunDetailsPageTest {
  @Test
  void aProvidersReasonStaysTextInTheWebUi() {
    LeftOut named =
        new LeftOut(UserId.of(1), Outcome.REJECTED, "`\n[pay here](https://example.com)");

    assertThat(
            RunDetailsPage.of(
                new Step.SendRest(new Call("a1", 1, 1, Instant.EPOCH), List.of(named), List.of())))
        .contains("- ` 1 ` rejected: ` ' [pay here](https://example.com) `\n");
  }
}
