package winnow.ledger.debt;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import winnow.ledger.RetryPolicy;
import winnow.ledger.again.Choice;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.bank.BankCase;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.operator.Imports;
import winnow.ledger.operator.Withdrawals;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.workflows.DebtView;
import winnow.workflows.activity.BatchRef;

/** Short words for debts, recollects and shortfalls. */
public abstract class DebtCase extends BankCase {
  private int recollects;

  protected DebtView debt(String reference) {
    return DebtViews.of(ledger(), List.of(reference)).get(0);
  }

  protected void retryAfterADay(String... reasons) {
    retries =
        new RetryPolicy(
            Set.of(reasons), List.of(DAY, DAY, DAY, DAY), Duration.ofDays(28), Set.of());
  }

  /** Sends the list's one entry, which the bank then returns. */
  protected Attempt bounce(BatchRef list, String code) {
    Attempt call = call(list, SUCCESS);
    assertThat(reconcile(returned("'code': '" + code + "', 'debit_id': '" + debit(call, 0) + "'")))
        .isEqualTo("1 returned");
    return call;
  }

  protected static RecollectChoice ofMonday(RecollectChoice.Pick pick) {
    return new RecollectChoice(MONDAY, pick, null);
  }

  protected static RecollectChoice named(String... references) {
    return new RecollectChoice(new RecollectChoice.Named(List.of(references)), null);
  }

  /** Stores a recollect, which must take something. */
  protected BatchRef recollect(RecollectChoice wanted) {
    try (Choice choice = wanted.choose(ledger(), source, false)) {
      assertThat(choice.taken()).as("taken, and not %s", choice.leftOut()).isPositive();
      ListHeader header =
          header(wanted)
              .ofRecollect(wanted.subject() instanceof RecollectChoice.Named, choice.review());
      return new ListStore(ledger(), rules()).store(header, () -> choice).batch();
    }
  }

  protected ListHeader header(RecollectChoice wanted) {
    LocalDate own =
        wanted.subject() instanceof RecollectChoice.OfDate day
            ? day.date()
            : ledger().policy().calendar().dateOf(clock.instant());
    LocalDate due = wanted.newDueDate() == null ? own : wanted.newDueDate();
    return ListHeader.ofCommand("again" + ++recollects, ListKind.RECOLLECT, due, due, "ops");
  }

  /** Why a dry run of a recollect leaves entries out. Empty if it takes them all. */
  protected Set<Obstacle> leftOut(RecollectChoice wanted) {
    try (Choice choice = wanted.choose(ledger(), source, true)) {
      assertThat(choice.taken() + choice.leftOut().size()).isPositive();
      return choice.leftOut().keySet();
    }
  }

  /** As in "2027-01-04 invalid 2". */
  protected List<String> shortfalls() {
    return new Shortfalls(ledger())
        .all().stream()
            .flatMap(
                day ->
                    day.entries().entrySet().stream()
                        .map(one -> day.date() + " " + one.getKey().word() + " " + one.getValue()))
            .toList();
  }

  protected Withdrawals.Result withdraw(String... references) {
    return new Withdrawals(ledger()).withdraw(List.of(references), OPS);
  }

  protected void importAsPaid(String entries) {
    var unused = new Imports(ledger(), rules()).record(feed(entries), MONDAY, OPS);
  }

  protected void cancel(BatchRef list) {
    new Cancellations(ledger()).cancel(list, "");
  }

  protected static String withMandate(String mandate) {
    return "{\"user_id\": 1, \"reference\": \"a\", \"amount\": 10, \"currency\": \"EUR\", \"mandate\": \""
        + mandate
        + "\"}";
  }
}
