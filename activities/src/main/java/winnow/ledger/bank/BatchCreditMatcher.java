package winnow.ledger.bank;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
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
    List<Call> calls =
        unsettled(tx).getOrDefault(shape, List.of()).stream()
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
        .flatMap(id -> StatementLine.ATTEMPT_ID.matcher(id).results())
        .map(
            id ->
                IntStream.rangeClosed(1, 5)
                    .mapToObj(id::group)
                    .collect(joining("-"))
                    .toLowerCase(Locale.ROOT))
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
    Amounts amounts =
        Amounts.total(
            debits.stream().map(debit -> debit.amount().times(1, Outcome.COLLECTED)).toList());
    boolean agree =
        (line.count() == null || line.count() == debits.size())
            && (amounts.sums().isEmpty()
                || (amounts.sums().size() == 1
                    && !StoredDebit.differ(
                        new Money(amounts.sums().get(0).value(), amounts.sums().get(0).currency()),
                        line)));
    return agree
        ? new Match.Found(debits, named)
        : Match.Unmatched.of(
            "its count or sum is not that of the call "
                + attempt
                + ", which has "
                + Text.entries(debits.size()));
  }

  private Map<Shape, List<Call>> unsettled(Tx tx) {
    if (unsettled == null) {
      Map<Shape, List<Call>> calls = new HashMap<>();
      for (Call call :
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
                      tx.calendar().dateOf(row.time("claimed_at"))))) {
        BatchAmounts.where(tx, "list_id = ? AND number = ?", call.listId(), call.batch())
            .sums()
            .stream()
            .filter(sum -> sum.outcome() == Outcome.COLLECTED)
            .map(sum -> new Shape(sum.entries(), Objects.toString(sum.currency(), ""), sum.value()))
            .forEach(shape -> calls.computeIfAbsent(shape, unused -> new ArrayList<>()).add(call));
      }
      unsettled = calls;
    }
    return unsettled;
  }

  private static boolean hasSettledDebit(Tx tx, Call call) {
    return tx.exists(
        "SELECT 1 FROM bank_fact WHERE list_id = ? AND batch = ? AND state = 'settled'",
        call.listId(),
        call.batch());
  }
}
