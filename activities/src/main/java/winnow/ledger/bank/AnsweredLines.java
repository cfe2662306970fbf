package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Unblocked;
import winnow.statements.StatementLine;

/** Ends the questions that the record has answered, so that no person has to. */
public final class AnsweredLines {
  /** A booking date's money in one currency. */
  record Day(LocalDate date, @Nullable String currency) {}

  /** A date with more is left to a person, as the file of another account. */
  private static final int MOST_SUMS_OF_A_DATE = 100;

  /** The sums whose items are on record. */
  static List<WaitingLine> findSums(Tx tx) {
    List<WaitingLine> answered = new ArrayList<>();
    for (LocalDate date :
        tx.list(
            "SELECT DISTINCT booked_on FROM bank_line WHERE question = 'sum' AND state = 'unmatched'",
            row -> row.date("booked_on"))) {
      List<WaitingLine> open =
          WaitingLine.where(
              tx,
              "AND question = 'sum' AND booked_on = ? ORDER BY id + 0 LIMIT ?",
              date,
              MOST_SUMS_OF_A_DATE);
      answered.addAll(sums(tx, open, WaitingLine::line, Map.of()));
    }
    return answered;
  }

  static void closeSums(Tx tx) {
    findSums(tx).forEach(line -> line.close(tx, false));
  }

  /** Ends the question about each settlement after a rejection whose return is now booked. */
  static void closeBookedRejections(Ledger ledger) {
    String sql =
        "AND question = 'paid_after_rejection' AND id + 0 > ? ORDER BY id + 0 LIMIT "
            + Debts.AT_ONCE;
    List<WaitingLine> next = ledger.read(tx -> WaitingLine.where(tx, sql, 0L));
    while (!next.isEmpty()) {
      List<WaitingLine> some = next;
      List<WaitingLine> answered =
          ledger.read(tx -> withBookedReturn(tx, some, WaitingLine::line, new DryRun()));
      if (!answered.isEmpty()) {
        ledger.changeThenSleep(tx -> close(tx, answered));
      }
      next = ledger.read(tx -> WaitingLine.where(tx, sql, some.get(some.size() - 1).number()));
    }
  }

  private static void close(Tx tx, List<WaitingLine> lines) {
    List<String> freed = new ArrayList<>();
    for (WaitingLine line : lines) {
      WaitingLine.find(tx, line.number()).ifPresent(open -> freed.addAll(open.close(tx, false)));
    }
    var unused = Unblocked.after(tx, freed);
  }

  /** Those of these settlements in question whose debits have a booked return. */
  static <T> List<T> withBookedReturn(
      Tx tx, List<T> settlements, Function<T, StatementLine> lineOf, DryRun notStored) {
    Debits debits = new Debits();
    return settlements.stream()
        .filter(
            one ->
                debits
                    .named(tx, requireNonNull(lineOf.apply(one).ids().debitId()))
                    .filter(debit -> notStored.factsOf(tx, debit).bookedReturn() != null)
                    .isPresent())
        .toList();
  }

  /** For a withdrawal or an import, in its transaction. */
  public static void closeTransfers(Tx tx) {
    String sql = "AND question = 'transfer' AND id + 0 > ? ORDER BY id + 0 LIMIT " + Debts.AT_ONCE;
    List<WaitingLine> some = WaitingLine.where(tx, sql, 0L);
    while (!some.isEmpty()) {
      Map<String, List<WaitingLine>> byReference =
          some.stream().collect(groupingBy(line -> requireNonNullElse(line.reference(tx), "")));
      new Debts(tx)
          .of(byReference.keySet()).stream()
              .filter(Debt::isPaidAnotherWay)
              .flatMap(debt -> byReference.getOrDefault(debt.reference(), List.of()).stream())
              .forEach(line -> line.close(tx, false));
      some = WaitingLine.where(tx, sql, some.get(some.size() - 1).number());
    }
  }

  /**
   * Those of these sums that their booking date's returns add up to. No return counts for two sums.
   *
   * @param notStored a dry run's returns
   */
  static <T> List<T> sums(
      Tx tx, List<T> sums, Function<T, StatementLine> lineOf, Map<Day, BigDecimal> notStored) {
    Map<Day, List<T>> byDay = new LinkedHashMap<>();
    for (T sum : sums) {
      StatementLine line = lineOf.apply(sum);
      if (line.date() != null && line.amount() != null) {
        byDay
            .computeIfAbsent(new Day(line.date(), line.currency()), day -> new ArrayList<>())
            .add(sum);
      }
    }
    List<T> answered = new ArrayList<>();
    Function<T, BigDecimal> amount = sum -> requireNonNull(lineOf.apply(sum).amount());
    byDay.forEach(
        (day, open) -> {
          BigDecimal returned =
              Movements.returnedOn(tx, day)
                  .add(notStored.getOrDefault(day, BigDecimal.ZERO))
                  .subtract(answeredOn(tx, day));
          if (open.stream().map(amount).reduce(BigDecimal.ZERO, BigDecimal::add).compareTo(returned)
              == 0) {
            answered.addAll(open);
          } else {
            open.stream()
                .filter(sum -> amount.apply(sum).compareTo(returned) == 0)
                .findFirst()
                .ifPresent(answered::add);
          }
        });
    return answered;
  }

  private static BigDecimal answeredOn(Tx tx, Day day) {
    return tx
        .list(
            "SELECT line FROM bank_line WHERE question = 'sum' AND state = 'matched' AND booked_on = ? AND line IS NOT NULL",
            WaitingLine::lineOf,
            day.date())
        .stream()
        .filter(line -> Objects.equals(line.currency(), day.currency()))
        .map(line -> requireNonNullElse(line.amount(), BigDecimal.ZERO))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private AnsweredLines() {}
}
