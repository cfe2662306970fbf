package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.provider.LookupClient;
import winnow.provider.Verdict;
import winnow.testing.LookupCase;

class StalledLookupsTest extends LookupCase {
  private Optional<StalledLookups> stalled() {
    return ledger().read(StalledLookups::find);
  }

  @Test
  void lookupsThatFailForAnHourAreStalledUntilOneIsRead() {
    Attempt attempt = call(list("1:a"), CREATED);
    for (int lookups = 0; lookups < 12; lookups++) {
      lookUpAndFindNothing(attempt);
      assertThat(stalled()).isEmpty();
    }
    lookUpAndFindNothing(attempt);
    assertThat(stalled().orElseThrow().lastFailure()).contains("HTTP 404");

    lookUp(attempt, PROCESSING);
    assertThat(stalled()).isEmpty();
  }

  @Test
  void aLookupThatNeverEndsIsStalledAfterAnHourAndSoAreThoseBehindIt() {
    Attempt endless = call(list("1:a"), CREATED);
    pass(1);
    call(list("2:b"), CREATED);
    assertThat(begin(endless)).isPresent();
    pass(3600);

    assertThat(stalled().orElseThrow())
        .extracting(StalledLookups::calls, StalledLookups::attemptId, StalledLookups::lastFailure)
        .containsExactly(2, endless.id(), null);
  }

  @Test
  void aLongRetryAfterCountsAtOnce() {
    Attempt attempt = call(list("1:a"), CREATED);
    finish(
        begin(attempt).orElseThrow(),
        new LookupClient.Result(
            new Verdict.Unclear("HTTP 429"), List.of(), Duration.ofHours(2), true));

    assertThat(stalled().orElseThrow().heldUntil())
        .isEqualTo(clock.instant().plus(Duration.ofHours(2)));
  }

  @Test
  void aDoubtThatIsNeverFoundIsNotStalled() {
    Attempt doubt = call(list("1:a"), UNCLEAR);
    lookUpAndFindNothing(doubt);
    pass(7200);

    assertThat(stalled()).isEmpty();
  }
}
