package winnow.cli.collect;

import java.time.LocalDate;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.intake.RecentFiles;
import winnow.ledger.store.ListKind;
import winnow.starter.CollectionHandle;
import winnow.starter.TemporalStarter;

/**
 * What a command that starts a list is asked to do.
 *
 * @param header the list that it would make. Its workflow ID is only used where the command stores
 *     the list.
 * @param elements the list's entries, which are read only when they are needed
 */
public record CollectionJob(
    ListHeader header,
    Supplier<Elements> elements,
    Function<TemporalStarter, CollectionHandle> start) {

  /** Each run of a command is a list of its own. Its date is what keeps a second run harmless. */
  public static String newKey(LocalDate date) {
    return date + "-cli-" + UUID.randomUUID().toString().substring(24);
  }

  static ListHeader header(
      Config config, String workflowId, ListKind kind, LocalDate due, @Nullable String by) {
    return ListHeader.ofCommand(workflowId, kind, due, config.calendar().collectionDate(due), by);
  }

  /**
   * A job for a file, whose entries go straight into the ledger. Its workflow carries only the
   * list's ID, so no entry reaches Temporal's history.
   */
  public static CollectionJob stored(Config config, ListHeader header, Elements elements) {
    return new CollectionJob(
        header,
        () -> elements,
        starter -> {
          try (Ledger ledger = config.openExistingLedger()) {
            new ListStore(ledger, config.entryRules()).prepare(header, elements);
            new RecentFiles(ledger).add(header);
          }
          return starter.stored(header.workflowId(), header.runId(), header.dueDate());
        });
  }

  /** What to add to the command to run it again for the same list. */
  String sameDate() {
    return header.kind() == ListKind.RETRY ? "" : " with --date " + date();
  }

  LocalDate date() {
    return header.dueDate();
  }
}
