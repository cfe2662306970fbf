package winnow.ledger.archive;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;

/**
 * The results of the last passes, kept in the ledger so that the list of problems and the metrics
 * need neither the lake nor Kafka. Nothing here says what to copy: that is in the lake.
 */
public record ArchiveLog(Ledger ledger) {
  /**
   * One topic, or another part of a pass.
   *
   * @param goodAt when it last had no failure, or else when it was first tried
   * @param triedAt when a pass last ended for it
   * @param failure of that pass, or null
   */
  public record SourceState(
      String name, long lag, Instant goodAt, Instant triedAt, @Nullable String failure) {}

  /** {@code sawAllTopics} forgets the topics that the pass did not find. */
  public void record(List<Source> sources, Instant passBeganAt, boolean sawAllTopics) {
    ledger.change(
        tx -> {
          tx.each(
              "INSERT INTO archive_source (name, lag, good_at, tried_at, failure) VALUES (?, ?, ?, ?, ?)"
                  + " ON CONFLICT (name) DO UPDATE SET tried_at = excluded.tried_at, failure = excluded.failure,"
                  + " good_at = CASE WHEN excluded.failure IS NULL THEN excluded.good_at ELSE archive_source.good_at END,"
                  // A topic that failed before its lag was known keeps the last one.
                  + " lag = CASE WHEN excluded.failure IS NULL OR excluded.lag > 0 THEN excluded.lag ELSE archive_source.lag END",
              sources,
              source -> Tx.args(source.name(), source.lag(), tx.now(), tx.now(), source.failure()));
          tx.each(
              "INSERT INTO archive_loss (text, found_at) VALUES (?, ?) ON CONFLICT (text) DO NOTHING",
              sources.stream().flatMap(source -> source.losses().stream()).toList(),
              loss -> Tx.args(loss.text(), tx.now()));
          if (sawAllTopics) {
            tx.update("DELETE FROM archive_source WHERE tried_at < ?", passBeganAt);
          }
        });
  }

  /** Whether workers that collect use this ledger too. */
  public boolean isOfCollections() {
    return ledger.read(
        tx ->
            tx.exists("SELECT 1 FROM control WHERE schedule IS NOT NULL")
                || tx.exists("SELECT 1 FROM list"));
  }

  public List<SourceState> sources() {
    return ledger.read(
        tx ->
            tx.list(
                "SELECT * FROM archive_source ORDER BY name",
                row ->
                    new SourceState(
                        row.text("name"),
                        row.number("lag"),
                        row.time("good_at"),
                        row.time("tried_at"),
                        row.textOrNull("failure"))));
  }

  public Optional<Instant> firstShown(Loss loss) {
    return ledger.read(
        tx ->
            tx.find(
                "SELECT found_at FROM archive_loss WHERE text = ?",
                row -> row.time("found_at"),
                loss.text()));
  }

  /** Oldest first. Each has the time at which this ledger first showed it. */
  public List<Loss> losses() {
    return ledger.read(
        tx ->
            tx.list(
                "SELECT * FROM archive_loss ORDER BY found_at, text",
                row -> new Loss(row.number("found_at"), row.text("text"))));
  }
}
