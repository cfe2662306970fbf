package winnow.ledger.bank;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.DueRetries;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.retention.Purge;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.EntryOutcome;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.statements.JsonLines;
import winnow.statements.StatementLine;
import winnow.testing.LedgerCase;
import winnow.workflows.Reconciliation;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.Json;

/**
 * A ledger whose provider gives reasons, and short words for statements, retries and recollects.
 */
public abstract class BankCase extends LedgerCase {
  protected static final Duration DAY = Duration.ofDays(1);

  protected final List<LineResult> results = new ArrayList<>();

  /** Null unless debts are confirmed before they are sent again. */
  protected DatedSource source;

  private int runs;

  protected BankCase() {
    shapes.put("rejected", ".errors[]?");
  }

  /** A refusal that names one reference. */
  protected static Reply rejecting(String reference, String reason) {
    return reply(
        200,
        "{'status': 'Error', 'errors': [{'reference': '"
            + reference
            + "', 'reason': '"
            + reason
            + "'}]}");
  }

  protected static String debit(Attempt attempt, int index) {
    return String.valueOf(attempt.call().debits().get(index).id());
  }

  protected static StatementLine returned(String fields) {
    return line(
        "'status': 'returned', " + (fields.contains("'code'") ? "" : "'code': 'AM04', ") + fields);
  }

  protected static StatementLine returned(Attempt attempt) {
    return returned("'debit_id': '" + debit(attempt, 0) + "'");
  }

  protected static StatementLine settled(String fields) {
    return line("'status': 'settled', " + fields);
  }

  protected static StatementLine settled(Attempt attempt) {
    return settled("'debit_id': '" + debit(attempt, 0) + "'");
  }

  private static StatementLine line(String fields) {
    return JsonLines.read(1, Json.read("{" + fields.replace('\'', '"') + "}"), ZoneOffset.UTC);
  }

  /** The same line as a bank's file would give it. */
  protected static StatementLine as(StatementLine.Kind kind, StatementLine line, String... calls) {
    return new StatementLine(
        kind,
        1,
        line.ids(),
        line.amount(),
        line.currency(),
        line.code(),
        line.date(),
        List.of(calls),
        null,
        null);
  }

  protected static List<NamedStatement> file(StatementLine... lines) {
    return List.of(new NamedStatement("file", List.of(lines)::forEach));
  }

  /** As in "1 settled, 0 returned, 2 unmatched". */
  protected String reconcile(StatementLine... lines) {
    results.clear();
    return counts(new Reconciler(ledger(), results::add).take(file(lines)));
  }

  protected static String counts(Reconciliation total) {
    return Stream.of(
            total.settled() + " settled",
            total.returned() + " returned",
            (total.unmatchedReturns() + total.unmatchedSettlements()) + " unmatched")
        .filter(count -> !count.startsWith("0 "))
        .reduce((first, second) -> first + ", " + second)
        .orElse("nothing");
  }

  protected void assertUnmatched(StatementLine line, String why) {
    assertThat(reconcile(line)).isEqualTo("1 unmatched");
    assertThat(results.get(0).why()).contains(why);
  }

  protected long waitingReturns() {
    return ledger().read(UnmatchedReturns::count);
  }

  protected List<EntryOutcome> entries(BatchRef batch) {
    List<EntryOutcome> entries = new ArrayList<>();
    var unused =
        ledger()
            .read(
                tx -> {
                  EntryOutcome.forEachOf(tx, BatchRow.find(tx, batch).orElseThrow(), entries::add);
                  return true;
                });
    return entries;
  }

  /** Each entry's bank state and return code, or "-". */
  protected List<String> bank(BatchRef batch) {
    return entries(batch).stream()
        .map(
            entry ->
                entry.bank() == null
                    ? "-"
                    : entry.bank().word()
                        + (entry.returnCode() == null ? "" : " " + entry.returnCode()))
        .toList();
  }

  protected Optional<BatchRef> dueRetries() {
    return dueRetries("retries" + ++runs);
  }

  protected Optional<BatchRef> dueRetries(String run) {
    ListOrigin origin =
        new ListOrigin(run, run, null, clock.instant(), clock.instant(), null, true);
    return new DueRetries(ledger(), source)
        .store(new ListStore(ledger(), rules()), origin)
        .map(AssignedBatches::batch);
  }

  /**
   * A list of one copy of the batch's first entry, whatever its state, as a stale command would
   * make.
   */
  protected BatchRef copyOf(BatchRef batch, ListKind kind) {
    EntryOutcome entry = entries(batch).get(0);
    BatchRow row = ledger().read(tx -> BatchRow.find(tx, batch).orElseThrow());
    Lineage lineage =
        new Lineage(
            new EntryKey(row.listId(), row.number(), entry.entry().position()),
            entry.dueDate(),
            entry.collectionDate(),
            1,
            0);
    String run = "copy" + ++runs;
    LocalDate today = ledger().policy().calendar().dateOf(clock.instant());
    return new ListStore(ledger(), rules())
        .store(
            new ListHeader(run, run, kind, today, today, "ops", false),
            () -> action -> action.accept(entry.entry().asObject(), lineage))
        .batch();
  }

  protected void purgeBefore(LocalDate date) {
    var unused = new Purge(ledger(), date).run(OPS);
  }
}
