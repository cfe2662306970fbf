package winnow.ledger.bank;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import winnow.ledger.db.Ledger;
import winnow.workflows.Reconciliation;

/** Takes statements into the ledger: each whole or not at all, and a second time without effect. */
public final class Reconciler {
  private final Ledger ledger;
  private final StatementStore store;
  private final Consumer<LineResult> results;
  private Reconciliation total = Reconciliation.NONE;

  /** {@code results} hears of each line once it is committed. */
  public Reconciler(Ledger ledger, Consumer<LineResult> results) {
    this.ledger = ledger;
    this.store = new StatementStore(ledger);
    this.results = results;
  }

  /** Throws {@link BadStatementException}, having changed nothing, if any of them is refused. */
  public Reconciliation take(List<NamedStatement> statements) {
    for (StatementStore.Stored statement : store.store(statements)) {
      if (statement.repeated()) {
        store.unfinishedCopiesOf(statement).forEach(this::apply);
      }
      apply(statement);
    }
    return total;
  }

  /** What {@link #take} would come to. It changes nothing, and holds up no writer. */
  public Reconciliation preview(List<NamedStatement> statements) {
    StatementPass.DryRunFacts facts = new StatementPass.DryRunFacts();
    List<String> digests =
        statements.stream()
            .map(statement -> StatementStore.inParts(statement::read, lines -> {}))
            .toList();
    for (int at = 0; at < statements.size(); at++) {
      NamedStatement statement = statements.get(at);
      String digest = digests.get(at);
      boolean repeated =
          digests.indexOf(digest) < at || ledger.read(tx -> StatementStore.has(tx, digest));
      StatementPass pass =
          new StatementPass(
              new StatementStore.Stored(0, statement.name(), digest, repeated), facts);
      var unused =
          StatementStore.inParts(
              statement::read, lines -> report(ledger.snapshot(tx -> pass.take(tx, lines))));
    }
    return total;
  }

  /** Applies the rest of each statement whose process died, and discards what was never whole. */
  public void finishAbandoned() {
    store.abandoned().forEach(this::apply);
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
    if (statement.repeated()) {
      store.discard(statement.id());
    }
  }

  private void report(List<LineResult> lines) {
    for (LineResult line : lines) {
      total = total.plus(line.summary());
      results.accept(line);
    }
  }
}
