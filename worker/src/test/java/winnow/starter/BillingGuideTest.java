package winnow.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.UserId;

/** The Java examples of docs/how-to/billing.md, as they stand there. They run with no Temporal. */
class BillingGuideTest {
  record Billing(Starter winnow) {
    /** Returns whether the customer has paid twice, or may yet. */
    boolean paidByCard(String invoice) {
      DebtState state = winnow.withdraw(List.of(invoice), "paid by card").get(0).state();
      return state.isPaid() || state == DebtState.SENDING;
    }
  }

  record Orders(Starter winnow) {
    /** Returns the first invoices that were not collected. */
    List<String> collect(String order, LocalDate due, List<?> entries) {
      Totals totals = winnow.collect(order, due, entries).result();
      return totals.leftOut().stream().map(LeftOut::reference).toList();
    }
  }

  @Test
  void aCardPaymentAfterTheDebitIsNoticed() {
    Starter winnow = mock(Starter.class);
    DebtView charged =
        new DebtView(
            "inv-1", UserId.of(7), DebtState.COLLECTED, "19.90", "EUR", 1, null, null, null, 1);
    when(winnow.withdraw(any(), any())).thenReturn(List.of(charged));

    assertThat(new Billing(winnow).paidByCard("inv-1")).isTrue();
    verify(winnow).withdraw(List.of("inv-1"), "paid by card");
  }

  @Test
  void aRejectedInvoiceIsNoticed() {
    LocalDate due = LocalDate.parse("2027-01-04");
    LeftOut rejected = new LeftOut(UserId.of(7), Outcome.REJECTED, "AC04", "inv-1");
    CollectionHandle run = mock(CollectionHandle.class);
    when(run.result()).thenReturn(new Totals(due, 1, 0, 1, 0, 0, 0, 0, 0, List.of(rejected)));
    Starter winnow = mock(Starter.class);
    when(winnow.collect(any(), any(), any())).thenReturn(run);

    assertThat(new Orders(winnow).collect("order-81", due, List.of(7))).containsExactly("inv-1");
  }

  @Test
  void theGuideShowsThisCode() throws IOException {
    String source = Files.readString(Path.of("src/test/java/winnow/starter/BillingGuideTest.java"));
    List<String> examples =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/how-to/billing.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    assertThat(examples)
        .hasSize(2)
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example));
  }
}
