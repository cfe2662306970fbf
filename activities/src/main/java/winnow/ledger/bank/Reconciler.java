package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import winnow.entry.BadFileException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.sending.Outcomes;
import winnow.ledger.store.BatchRow;
import winnow.statements.Question;
import winnow.workflows.Reconciliation;

/** Takes statements into the ledger: each whole or not at all, and a second time without effect. */
public final class Reconciler {
  private static final int MOST_HELD_BACK = 10_000;

  private final Ledger ledger;
  private final StatementStore store;
  private final Consumer<LineResult> results;

  /** These are reported last, since later lines of the same files may answer their questions. */
  private final List<LineResult> heldBack = new ArrayList<>();

  private final DryRun dryRun = new DryRun();
  private Reconciliation total = Reconciliation.NONE;

  /** {@code results} hears of each line once it is committed. */
  public Reconciler(Ledger ledger, Consumer<LineResult> results) {
    this.ledger = ledger;
    this.store = new StatementStore(ledger);
    this.results = results;
  }

  /** Throws {@link BadFileException}, having changed nothing, if any of them is refused. */
  public Reconciliation take(List<NamedStatement> statements) {
    for (StatementStore.Stored statement : store.store(statements)) {
      if (statement.repeated()) {
        store.unfinishedCopiesOf(statement).forEach(this::apply);
      }
      apply(statement);
    }
    closeAnswered();
    reportHeldBack(
        ledger.read(tx -> heldBack.stream().filter(line -> !isWaiting(tx, line)).toList()));
    return total;
  }

  private static boolean isWaiting(Tx tx, LineResult line) {
    return WaitingLine.find(tx, requireNonNull(line.number())).isPresent();
  }

  /** What {@link #take} would come to. It changes nothing, and holds up no writer. */
  public Reconciliation preview(List<NamedStatement> statements) {

    List<String> digests =
        statements.stream()
            .map(statement -> StatementStore.inParts(statement::read, lines -> {}))
            .toList();
    for (int at = 0; at < statements.size(); at++) {
      NamedStatement statement = statements.get(at);
      String digest = digests.get(at);
      boolean repeated =
          !dryRun.statements.add(digest) || ledger.read(tx -> StatementStore.has(tx, digest));
      StatementPass pass =
          new StatementPass(
              new StatementStore.Stored(0, statement.name(), digest, repeated, statement.feed()),
              dryRun);
      var unused =
          StatementStore.inParts(
              statement::read, lines -> report(ledger.snapshot(tx -> pass.take(tx, lines))));
    }
    reportHeldBack(ledger.read(this::answeredInDryRun));
    return total;
  }

  private List<LineResult> answeredInDryRun(Tx tx) {
    List<LineResult> sums = heldBack.stream().filter(Reconciler::isSum).toList();
    List<LineResult> settlements = heldBack.stream().filter(one -> !isSum(one)).toList();
    return Stream.concat(
            AnsweredLines.sums(tx, sums, LineResult::line, dryRun.returned).stream(),
            AnsweredLines.withBookedReturn(tx, settlements, LineResult::line, dryRun).stream())
        .toList();
  }

  private static boolean isSum(LineResult result) {
    return result.line().question() == Question.SUM;
  }

  /** What has come of all the statements so far. */
  public Reconciliation total() {
    return total;
  }

  /** Applies the rest of each statement whose process died, and discards what was never whole. */
  public void finishAbandoned() {
    store.abandoned().forEach(this::apply);
    closeAnswered();
    store.discardAbandonedDrafts();
  }

  private void apply(StatementStore.Stored statement) {
    StatementPass pass = new StatementPass(statement, null);
    for (Optional<StatementStore.Part> next = store.nextPart(statement);
        next.isPresent();
        next = store.nextPart(statement)) {
      StatementStore.Part part = next.get();
      List<LineResult> applied = new ArrayList<>();
      ledger.changeThenSleep(
          tx -> {
            if (StatementStore.take(tx, statement, part)) {
              applied.addAll(pass.take(tx, part.lines()));
            }
          });
      report(applied);
    }
    applyFacts();
    if (statement.repeated()) {
      store.discard(statement.id());
    }
  }

  private void applyFacts() {
    for (Optional<StatementStore.Stored> next = store.nextWithBatches();
        next.isPresent();
        next = store.nextWithBatches()) {
      StatementStore.Stored statement = next.get();
      ledger.changeThenSleep(
          tx -> {
            for (StatementStore.Batch key : StatementStore.takeBatches(tx, statement)) {
              BatchRow batch = BatchRow.get(tx, key.listId(), key.number());
              Outcomes.takeBankFacts(tx, batch);
              UnconfirmedCalls.heardOf(tx, batch);
            }
          });
    }
  }

  private void closeAnswered() {
    AnsweredLines.closeBookedRejections(ledger);
    if (!ledger.read(AnsweredLines::findSums).isEmpty()) {
      ledger.change(AnsweredLines::closeSums);
    }
  }

  private void report(List<LineResult> lines) {
    for (LineResult line : lines) {
      if (line.needsAPerson()
          && (isSum(line) || line.line().question() == Question.PAID_AFTER_REJECTION)
          && heldBack.size() < MOST_HELD_BACK) {
        heldBack.add(line);
      } else {
        count(line);
      }
    }
  }

  private void reportHeldBack(List<LineResult> answered) {
    Set<LineResult> known = Set.copyOf(answered);
    for (LineResult line : heldBack) {
      if (!known.contains(line)) {
        count(line);
      } else if (isSum(line)) { // A settlement was counted when it was recorded.
        count(line.answered());
      }
    }
    heldBack.clear();
  }

  private void count(LineResult line) {
    total = total.plus(line.summary());
    results.accept(line);
  }
}
