package winnow.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.DefaultDataConverter;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import winnow.workflows.format.Json;

/** A service's own client, with Temporal's default converter, reads what a newer worker writes. */
class NewerWorkerTest {
  private static <T> T read(String json, Class<T> type) {
    DataConverter converter = DefaultDataConverter.STANDARD_INSTANCE;
    return converter.fromPayload(
        converter.toPayload(Json.read(json.replace('\'', '"'))).orElseThrow(), type, type);
  }

  @Test
  void aStatusMayHaveANewFieldStateOrCause() {
    assertThat(
            read("{'state': 'Frozen', 'cause': 'frost', 'detail': 'd', 'more': 1}", Status.class))
        .isEqualTo(new Status(CollectionState.UNKNOWN, null, null, "d"));
    assertThat(
            read("{'state': 'NeedsAttention', 'cause': 'in_doubt', 'detail': 'd'}", Status.class))
        .isEqualTo(new Status(CollectionState.NEEDS_ATTENTION, null, Cause.IN_DOUBT, "d"));
  }

  @Test
  void aDebtMayHaveANewFieldOrState() {
    assertThat(
            read(
                "{'reference': 'a', 'user_id': 7, 'state': 'frozen', 'retry_on': '2027-01-07', 'version': 3, 'more': 1}",
                DebtView.class))
        .isEqualTo(
            new DebtView(
                "a",
                UserId.of(7),
                DebtState.UNKNOWN,
                null,
                null,
                0,
                null,
                LocalDate.parse("2027-01-07"),
                null,
                3));
  }

  @Test
  void aResultMayHaveANewFieldOrOutcome() {
    Totals totals =
        read(
            "{'collection_date': '2027-01-04', 'total': 2, 'in_doubt': 1, 'more': 1, 'left_out':"
                + " [{'user_id': 1, 'outcome': 'frozen', 'more': 1}, {'user_id': 2, 'outcome': 'in_doubt'}]}",
            Totals.class);

    assertThat(totals.inDoubt()).isEqualTo(1);
    assertThat(totals.leftOut())
        .containsExactly(
            new LeftOut(UserId.of(1), null, null),
            new LeftOut(UserId.of(2), Outcome.IN_DOUBT, null));
  }
}
