package winnow.ledger.bank;

import static winnow.statements.StatementLine.ATTEMPT_ID;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchAmounts;
import winnow.statements.StatementLine;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** Finds the call that a credit for a whole batch settles. One instance serves one statement. */
final class BatchCreditMatcher {
  private record Call(String attempt, long listId, int batch, LocalDate sentOn) {}

  private record Shape(long count, String currency, BigDecimal sum) {
    Shape {
      sum = sum.stripTrailingZeros();
    }
  }

  /** Read once, since a statement can have a credit for each of thousands of calls. */
  private @Nullable Map<Shape, List<Call>> unsettled;

  Match match(Tx tx, StatementLine line) {
    List<String> named = callsNamed(tx, line);
    if (!named.isEmpty()) {
      return ifTotalsAgree(tx, line, named.get(0), true);
    }
    if (line.count() == null || line.amount() == null) {
      return new Match.OtherMoney();
    }
    Shape shape = new Shape(line.count(), Objects.toString(line.currency(), ""), line.amount());
    if (unsettled == null) {
      unsettled = readUnsettled(tx);
    }
    List<Call> calls =
        unsettled.getOrDefault(shape, List.of()).stream()
            .filter(call -> LineMatcher.isBy(line, call.sentOn()) && !hasSettledDebit(tx, call))
            .limit(2)
            .toList();
    return switch (calls.size()) {
      case 0 -> new Match.OtherMoney();
      case 1 -> ifTotalsAgree(tx, line, calls.get(0).attempt(), false);
      default -> Match.Unmatched.of("it names no call, and several have its count and sum");
    };
  }

  /** The ledger's attempts whose IDs the line gives as those of its message or its batch. */
  static List<String> callsNamed(Tx tx, StatementLine line) {
    return line.calls().stream()
        .flatMap(id -> ATTEMPT_ID.matcher(id).results())
        .map(id -> ATTEMPT_ID.matcher(id.group()).replaceFirst("$1-$2-$3-$4-$5"))
        .map(id -> id.toLowerCase(Locale.ROOT))
        .filter(id -> tx.count("SELECT COUNT(*) FROM attempt WHERE id = ?", id) > 0)
        .toList();
  }

  /** The credit covers what the call charged, or all that it sent if no charge is on record. */
  private static Match ifTotalsAgree(Tx tx, StatementLine line, String attempt, boolean named) {
    List<StoredDebit> sent = Debits.ofCall(tx, attempt);
    if (sent.isEmpty()) {
      return Match.Unmatched.of("the entries of the call " + attempt + " were purged");
    }
    List<StoredDebit> charged = sent.stream().filter(StoredDebit::isCharged).toList();
    List<StoredDebit> debits = charged.isEmpty() ? sent : charged;
    return (line.count() == null || line.count() == debits.size()) && sumAgrees(line, debits)
        ? new Match.Found(debits, named)
        : Match.Unmatched.of(
            "its count or sum is not that of the call %s, which has %s"
                .formatted(attempt, Text.entries(debits.size())));
  }

  private static boolean sumAgrees(StatementLine line, List<StoredDebit> debits) {
    List<Amounts.Sum> sums =
        Amounts.total(
                debits.stream().map(debit -> debit.amount().times(1, Outcome.COLLECTED)).toList())
            .sums();
    return sums.size() <= 1
        && sums.stream()
            .noneMatch(sum -> StoredDebit.differ(new Money(sum.value(), sum.currency()), line));
  }

  private static Map<Shape, List<Call>> readUnsettled(Tx tx) {
    List<Call> calls =
        tx.list(
            """
              SELECT a.id, a.list_id, a.batch, a.claimed_at FROM attempt a JOIN list l ON l.id = a.list_id
              WHERE a.charged_on IS NOT NULL AND l.purged_at IS NULL AND l.kind <> 'import' AND NOT EXISTS
                (SELECT 1 FROM bank_sum s WHERE s.list_id = a.list_id AND s.batch = a.batch AND s.bank = 'settled')
              """,
            row ->
                new Call(
                    row.text("id"),
                    row.number("list_id"),
                    row.integer("batch"),
                    tx.calendar().dateOf(row.time("claimed_at"))));
    Map<Shape, List<Call>> byShape = new HashMap<>();
    for (Call call : calls) {
      Amounts amounts =
          BatchAmounts.where(tx, "list_id = ? AND number = ?", call.listId(), call.batch());
      for (Amounts.Sum sum : amounts.sums()) {
        if (sum.outcome() == Outcome.COLLECTED) {
          Shape shape = new Shape(sum.entries(), Objects.toString(sum.currency(), ""), sum.value());
          byShape.computeIfAbsent(shape, unused -> new ArrayList<>()).add(call);
        }
      }
    }
    return byShape;
  }

  private static boolean hasSettledDebit(Tx tx, Call call) {
    return tx.exists(
        "SELECT 1 FROM bank_fact WHERE list_id = ? AND batch = ? AND state = 'settled'",
        call.listId(),
        call.batch());
  }
}
