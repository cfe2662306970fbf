package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.store.ListKind;
import winnow.provider.WrittenRequest;
import winnow.testing.LedgerCase;

class DryRunPreviewTest extends LedgerCase {
  private final List<DryRunPreview.Batch> batches = new ArrayList<>();

  private DryRunPreview.Summary preview(String entries) {
    ListHeader header = ListHeader.ofCommand("dry", ListKind.GIVEN, MONDAY, MONDAY, "ops");
    return new DryRunPreview(ledger(), rules(), protocol(), header)
        .run(Elements.of(feed(entries)), batches::add);
  }

  @Test
  void itGivesWhatARealRunWouldSendAndChangesNothing() {
    shapes.put("request", "map(if .user_id == 5 then error(\"no mandate\") else .user_id end)");
    call(list("1=10"), SUCCESS);
    long writes = ledger().read(Tx::serial);

    DryRunPreview.Summary summary = preview("1=10, 2=20, 3=0, 4=40, 5=50");

    assertThat(List.of(summary.toSend(), summary.keptOut())).containsExactly(2L, 3L);
    assertThat(summary.amounts().summary()).contains("EUR 60.00 pending", "EUR 10.00 skipped");
    assertThat(summary.review()).isNull();
    assertThat(((WrittenRequest.Body) batches.get(0).request()).bytes().utf8()).isEqualTo("[2,4]");
    assertThat(ledger().read(Tx::serial)).isEqualTo(writes);
  }

  @Test
  void itSaysWhatReviewWouldSay() {
    review = new ReviewLimits(BigDecimal.ZERO, Map.of(), Map.of(), 2, false, false);
    list("1:a=10");

    assertThat(preview("2=10").review()).isNull();
    assertThat(preview("2=10, 3=10").review()).contains("day_entries_over");
    assertThat(preview("1:a=20").review()).contains("w1");
  }

  @Test
  void itAppliesTheLimitForOneEntry() {
    review =
        new ReviewLimits(BigDecimal.ZERO, Map.of("EUR", BigDecimal.TEN), Map.of(), 0, false, false);

    assertThat(preview("1=10, 1=10, 2=0").review()).isNull();
    assertThat(preview("1=10, 2=10.01").review()).contains("review.entry_over");
    assertThat(preview("1=10, {\"user_id\": null, \"amount\": 99, \"currency\": \"EUR\"}").review())
        .isNull();
  }

  @Test
  void itAppliesTheDaysLimitAlsoToAnEntryWithNoAmount() {
    review =
        new ReviewLimits(BigDecimal.ZERO, Map.of(), Map.of("EUR", BigDecimal.TEN), 0, false, false);

    assertThat(preview("1=10").review()).isNull();
    assertThat(preview("1=10, 2=1").review()).contains("review.day_over");
    assertThat(preview("1").review()).contains("no limit for entries with no amount");
  }
}
