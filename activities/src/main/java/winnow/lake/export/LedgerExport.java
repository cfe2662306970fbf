package winnow.lake.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;
import winnow.lake.table.ParquetFile;
import winnow.lake.table.Table;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.DateFingerprints;
import winnow.ledger.query.DateFingerprints.Fingerprint;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.report.ReportSnapshot;
import winnow.workflows.format.Json;

/** Writes a ledger's outcomes and decisions to a lake or a folder, one file for each date. */
public final class LedgerExport {
  private static final int MOST_TRIES = 5;

  /** A file that was written. */
  public record Written(String folder, long rows, long bytes) {}

  /**
   * What became of a date that was exported by hand.
   *
   * @param day null if it has no list
   * @param keptFolder that of outcomes which were left as they were, since the date has been purged
   */
  public record Exported(
      Days.@Nullable Day day, @Nullable String keptFolder, List<Written> written) {}

  private final Ledger ledger;
  private final Store store;
  private final String taskQueue;
  private final DateFingerprints fingerprints;
  private final String file;
  private final boolean shared;

  /** Enters the ledger in the store's catalog, if it is not there yet. */
  public LedgerExport(Ledger ledger, Store store, String taskQueue) {
    this.ledger = ledger;
    this.store = store;
    this.taskQueue = taskQueue;
    fingerprints = new DateFingerprints(ledger);
    Catalog.Market market = new Catalog.Market(taskQueue, fingerprints.ledgerCreatedAt());
    Catalog catalog = Catalog.file(store).update(Catalog.EMPTY, known -> known.with(market));
    file = "part-" + catalog.placeOf(market) + ".parquet";
    shared = catalog.markets().size() > 1;
  }

  /** Every date that has a list or an act. */
  public static List<LocalDate> dates(Ledger ledger) {
    return ReportSnapshot.dates(ledger, LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31));
  }

  /**
   * Replaces a date, changed or not. It never replaces outcomes with what a purge has left of them.
   */
  public Exported export(LocalDate date) {
    Fingerprint now = fingerprints.of(date);
    Days.Day day = now.day();
    boolean kept =
        day != null && day.purged() > 0 && store.version(outcomes(date).key()).isPresent();
    List<Written> written = new ArrayList<>();
    if (day != null && !kept) {
      written.add(writeOutcomes(date, now));
    }
    written.add(writeDecisions(date, now));
    return new Exported(day, kept ? outcomes(date).table().folder(date) : null, written);
  }

  /** Makes a date in the lake equal to the ledger's, which deletes what has been purged. */
  public List<Written> update(LocalDate date) {
    Fingerprint now = fingerprints.of(date);
    return Stream.concat(updateOutcomes(date, now).stream(), updateDecisions(date, now).stream())
        .toList();
  }

  /**
   * Removes from the lake what a purge has removed from the ledger. Returns how many dates had
   * some.
   */
  public int applyPurge() {
    int purged = 0;
    for (LocalDate date : dates(ledger)) {
      Fingerprint now = fingerprints.of(date);
      if (now.day() != null && now.day().purged() > 0 && updateOutcomes(date, now).isPresent()) {
        purged++;
      }
      var unused = updateDecisions(date, now);
    }
    return purged;
  }

  private Optional<Written> updateOutcomes(LocalDate date, Fingerprint now) {
    Days.Day day = now.day();
    LedgerPartition<LedgerTables.Row> outcomes = outcomes(date);
    if (day == null) {
      return Optional.empty();
    }
    if (day.purged() > 0 && day.purged() == day.totals().total()) {
      return outcomes.delete()
          ? Optional.of(new Written(outcomes.table().folder(date), 0, 0))
          : Optional.empty();
    }
    return outcomes.isAsOf(digest(outcomes.table(), now.entries()))
        ? Optional.empty()
        : Optional.of(writeOutcomes(date, now));
  }

  private Optional<Written> updateDecisions(LocalDate date, Fingerprint now) {
    LedgerPartition<RecordedAct> decisions = decisions(date);
    return decisions.isAsOf(digest(decisions.table(), now.acts()))
        ? Optional.empty()
        : Optional.of(writeDecisions(date, now));
  }

  private Written writeOutcomes(LocalDate date, Fingerprint now) {
    return write(
        outcomes(date),
        now.entries(),
        (snapshot, rows, facts) -> {
          snapshot.days().forEach(day -> facts.setAll(day.json()));
          snapshot.forEachEntry(entry -> rows.add(LedgerTables.Row.of(entry)));
        });
  }

  private Written writeDecisions(LocalDate date, Fingerprint now) {
    return write(
        decisions(date),
        now.acts(),
        (snapshot, rows, facts) -> {
          snapshot
              .days()
              .forEach(day -> facts.put("complete", day.complete()).put("on_time", day.onTime()));
          snapshot.forEachAct(rows::add);
        });
  }

  /** Reads a date's rows, and what its manifest says of them. */
  @FunctionalInterface
  private interface Reading<T> {
    void from(ReportSnapshot snapshot, ParquetFile<T> rows, ObjectNode facts);
  }

  /** The fingerprint is older than the rows, so a change between the two is exported again. */
  private <T> Written write(LedgerPartition<T> partition, String fingerprint, Reading<T> reading) {
    LocalDate date = partition.date();
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      String version = store.version(partition.key()).orElse(null);
      ObjectNode facts = Json.MAPPER.createObjectNode().put("collection_date", date.toString());
      try (ParquetFile<T> rows = new ParquetFile<>(partition.table())) {
        ReportSnapshot.read(
            ledger,
            date,
            date,
            snapshot -> {
              reading.from(snapshot, rows, facts);
              facts.put("task_queue", taskQueue).put("exported_at", snapshot.takenAt().toString());
            });
        if (partition.replace(version, rows, facts, digest(partition.table(), fingerprint))) {
          return new Written(
              partition.table().folder(date), rows.size().rows(), rows.size().bytes());
        }
      }
    }
    throw new LakeException(
        "Other exports keep replacing " + store.url() + "/" + partition.key() + ". Try again.");
  }

  /** A new column or a renamed task queue changes every file too. */
  private String digest(Table<?> table, String fingerprint) {
    return ByteString.encodeUtf8(table.columns().size() + " " + taskQueue + " " + fingerprint)
        .sha256()
        .hex()
        .substring(0, 32);
  }

  private LedgerPartition<LedgerTables.Row> outcomes(LocalDate date) {
    return new LedgerPartition<>(store, LedgerTables.outcomes(taskQueue), date, file, shared);
  }

  private LedgerPartition<RecordedAct> decisions(LocalDate date) {
    return new LedgerPartition<>(store, LedgerTables.decisions(taskQueue), date, file, shared);
  }
}
