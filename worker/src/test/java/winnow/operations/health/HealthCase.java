package winnow.operations.health;

import java.time.LocalDate;
import java.util.List;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.Days;
import winnow.ledger.store.Act;
import winnow.operations.Recollecting;
import winnow.testing.BooksCase;
import winnow.workflows.activity.BatchRef;

/** Reads the list of problems from a ledger, with no Temporal. */
abstract class HealthCase extends BooksCase {
  final List<Problem> problems() {
    return new Health(books.site.config(), books.ledger()).checkLedger().problems();
  }

  /** Each as its kind and its date. */
  final List<String> found() {
    return problems().stream()
        .map(problem -> problem.kind().word() + " " + problem.date())
        .toList();
  }

  final String ack(String date) {
    return books.out("ack", "--date", date, "--note", "seen");
  }

  final String completeness(String date) {
    return new Days(books.ledger())
        .recent(50).stream()
            .filter(day -> day.date().toString().equals(date))
            .findAny()
            .orElseThrow()
            .completeness();
  }

  /** Stores a recollect as its command and workflow do, and sends nothing. */
  final BatchRef storeRecollect(String date, RecollectChoice.Pick pick, String as) {
    Recollecting again = recollecting(date, pick, as);
    ListStore lists = new ListStore(books.ledger(), books.site.config().entryRules());
    lists.prepare(again.header(), again.elements());
    return lists.start(again.header().runId(), again.header().workflowId()).batch();
  }

  final Recollecting recollecting(String date, RecollectChoice.Pick pick, String as) {
    return new Recollecting(
        books.site.config(),
        books.ledger(),
        new RecollectChoice(LocalDate.parse(date), pick, as == null ? null : LocalDate.parse(as)),
        new Act("ops", null),
        "ops",
        /* dryRun= */ false);
  }

  final void recollect(String date, String as) {
    books.send(storeRecollect(date, RecollectChoice.Pick.SKIPPED, as));
  }

  final void cancel(BatchRef list) {
    new Cancellations(books.ledger()).cancel(list, "a test");
  }
}
