package winnow.ledger.bank;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.entry.BadFileException;
import winnow.ledger.EventType;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.statements.Statement;
import winnow.statements.StatementLine;
import winnow.workflows.activity.BatchRef;

/** A statement is taken whole or not at all, and taking it again changes nothing. */
class StatementsTest extends BankCase {
  /** More than one transaction takes. */
  private static final int MANY = 4200;

  private StatementLine[] collectMany() {
    batchSize = MANY;
    Attempt call =
        call(
            list(IntStream.range(0, MANY).mapToObj(String::valueOf).collect(joining(","))),
            SUCCESS);
    return IntStream.range(0, MANY)
        .mapToObj(at -> settled("'debit_id': '" + debit(call, at) + "'"))
        .toArray(StatementLine[]::new);
  }

  private long rows(String table) {
    return ledger().read(tx -> tx.count("SELECT COUNT(*) FROM " + table));
  }

  @Test
  void aStatementThatIsRefusedAtItsEndChangesNothing() {
    StatementLine[] lines = collectMany();
    Statement cutOff =
        each -> {
          List.of(lines).forEach(each);
          throw new BadFileException("it is cut off");
        };

    assertThatThrownBy(
            () ->
                new Reconciler(ledger(), line -> {})
                    .take(List.of(file(lines[0]).get(0), new NamedStatement("b.xml", cutOff))))
        .hasMessage("b.xml was refused: it is cut off");

    assertThat(List.of(rows("bank_fact"), rows("statement"), rows("statement_part")))
        .containsOnly(0L);
  }

  @Test
  void aStatementWhoseCommandDiedIsFinishedByAWorker() {
    StatementLine[] lines = collectMany();
    Reconciler dying =
        new Reconciler(
            ledger(),
            line -> {
              throw new IllegalStateException("killed");
            });
    assertThatThrownBy(() -> dying.take(file(lines))).hasMessage("killed");
    assertThat(rows("bank_fact")).isEqualTo(4000);

    pass(61);
    new Reconciler(ledger(), line -> {}).finishAbandoned();

    assertThat(rows("entry WHERE bank = 'settled'")).isEqualTo(MANY);
  }

  @Test
  void aStatementWhoseCommandDiedIsFinishedByTakingItAgain() {
    StatementLine[] lines = collectMany();
    Reconciler dying =
        new Reconciler(
            ledger(),
            line -> {
              throw new IllegalStateException("killed");
            });
    assertThatThrownBy(() -> dying.take(file(lines))).hasMessage("killed");

    assertThat(reconcile(lines)).isEqualTo("200 settled");
    assertThat(rows("entry WHERE bank = 'settled'")).isEqualTo(MANY);
  }

  @Test
  void aStatementRaisesOneEventForEachBatchWhateverTheOrderOfItsLines() {
    batchSize = 2;
    BatchRef list = list("1, 2, 3, 4");
    List<Attempt> calls = List.of(call(list.batch(1), SUCCESS), call(list.batch(2), SUCCESS));
    // Other money keeps each line in a part of its own.
    List<StatementLine> lines = new ArrayList<>();
    for (int at = 0; at < 4; at++) {
      lines.add(settled("'debit_id': '" + debit(calls.get(at % 2), at / 2) + "'"));
      lines.addAll(Collections.nCopies(MANY, as(StatementLine.Kind.OTHER, lines.get(0))));
    }

    assertThat(reconcile(lines.toArray(StatementLine[]::new))).isEqualTo("4 settled");
    assertThat(events(EventType.ENTRIES_SETTLED)).isEqualTo(2);
  }

  @Test
  void aDryRunCountsAsTheRealOneAndChangesNothing() {
    Attempt call = call(list("1:a, 2:b"), SUCCESS);
    StatementLine[] lines = {
      returned(call),
      returned("'reference': 'a'"),
      settled("'reference': 'b'"),
      returned("'reference': 'x'")
    };
    long writes = ledger().read(Tx::serial);

    assertThat(counts(new Reconciler(ledger(), line -> {}).preview(file(lines))))
        .isEqualTo("1 settled, 1 returned, 1 unmatched");

    assertThat(ledger().read(Tx::serial)).isEqualTo(writes);
    assertThat(reconcile(lines)).isEqualTo("1 settled, 1 returned, 1 unmatched");
  }

  @Test
  void aFileThatIsReadAgainAfterASecondTrySaysNothingOfThatTry() {
    BatchRef first = list("1:a");
    call(first, SUCCESS);
    StatementLine[] lines = {
      settled("'reference': 'a'"), returned("'reference': 'a', 'date': '2027-01-04'")
    };
    reconcile(lines);
    BatchRef second = copyOf(first, ListKind.RECOLLECT);
    call(second, SUCCESS);

    assertThat(reconcile(lines)).isEqualTo("nothing");
    assertThat(bank(second)).containsExactly("-");

    // In a new statement the same words may be the second try's return.
    assertUnmatched(lines[1], "2 such entries");
  }

  @Test
  void anUnmatchedReturnStaysUntilAPersonDecidesIt() {
    StatementLine early = returned("'reference': 'a', 'amount': 13");
    reconcile(early);
    BatchRef list = list("1:a=13, 2:b=10, 3:c");
    Attempt refused = call(list, rejecting("c", "XX"));
    Attempt call = call(list.afterRound(1), SUCCESS);
    UnmatchedReturns returns = new UnmatchedReturns(ledger());

    assertThat(reconcile(early, settled("'reference': 'b'"))).isEqualTo("1 settled, 1 unmatched");
    assertThat(waitingReturns()).isEqualTo(1);
    assertThat(returns.match(1, "W00000000000000", OPS).message()).contains("has no debit");
    assertThat(returns.match(1, debit(refused, 0), OPS).message()).contains("was not charged");
    assertThat(returns.match(1, debit(call, 1), OPS).message()).contains("names the reference a");

    assertThat(returns.match(1, debit(call, 0), OPS).taken()).isTrue();
    assertThat(returns.match(1, debit(call, 0), OPS).taken()).isFalse();
    assertThat(reconcile(early)).isEqualTo("nothing");
    assertThat(bank(list)).containsExactly("returned AM04", "settled", "-");
  }

  @Test
  void twoEqualLinesAreTwoReturnsAndAnIgnoredOneStaysIgnored() {
    StatementLine line = returned("'user_id': 1, 'amount': 10");
    reconcile(line, line);
    assertThat(waitingReturns()).isEqualTo(2);

    assertThat(new UnmatchedReturns(ledger()).ignore(1, OPS).taken()).isTrue();
    reconcile(line, line, settled("'reference': 'x'"));

    assertThat(waitingReturns()).isEqualTo(1);
  }

  @Test
  void aSecondEqualLineInALaterStatementIsASecondReturn() {
    StatementLine line = returned("'reference': 'a'");
    reconcile(line);
    reconcile(line, line);

    assertThat(waitingReturns()).isEqualTo(2);
  }

  @Test
  void aLineThatMayBeASecondTrysReturnIsAskedAboutOnce() {
    BatchRef first = list("1:a");
    call(first, SUCCESS);
    StatementLine line = returned("'reference': 'a'");
    reconcile(line);
    call(copyOf(first, ListKind.RECOLLECT), SUCCESS);
    reconcile(line, settled("'reference': 'x'"));
    reconcile(line, settled("'reference': 'y'"));

    assertThat(waitingReturns()).isOne();
  }

  @Test
  void aDryRunOfAStatementThatWasTakenCountsAsTakingItAgainWould() {
    StatementLine line = settled("'reference': 'a'");
    reconcile(line);
    call(list("1:a"), SUCCESS);

    assertThat(counts(new Reconciler(ledger(), result -> {}).preview(file(line))))
        .isEqualTo(reconcile(line));
    assertThat(rows("statement")).isOne();
  }
}
