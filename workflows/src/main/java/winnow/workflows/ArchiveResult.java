package winnow.workflows;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Text;

/**
 * What a pass did.
 *
 * @param beganAt in milliseconds since 1970
 * @param lastTopic the last topic that the pass took up, by the order of their names
 * @param records those copied from Kafka
 * @param bytes the size of their Parquet files
 * @param lag the offsets that Kafka had when the pass began and that are still to be copied
 * @param failed how many sources failed
 * @param sources failed ones first, and at most {@link #MOST_SOURCES}
 */
public record ArchiveResult(
    long beganAt,
    @Nullable String lastTopic,
    long records,
    long bytes,
    long lag,
    int failed,
    List<Source> sources) {
  public static final int MOST_SOURCES = 500;

  /**
   * What a pass did for one topic, or for one of the parts named by the constants here.
   *
   * @param failure why it could not be finished, or null
   * @param losses records that can never be copied, as found in the last month
   */
  public record Source(
      String name,
      long records,
      long bytes,
      long lag,
      @Nullable String failure,
      List<Loss> losses) {

    public static final String LEDGER = "the ledger";

    public static final String TOPIC_LIST = "the topic list";
    public static final String OLD_DATES = "old dates";

    /** The names above have a space, which no topic's name has. */
    public static boolean isTopic(String name) {
      return !name.contains(" ");
    }

    public static Source done(String name, long records, long bytes) {
      return new Source(name, records, bytes, 0, null, List.of());
    }

    public static Source failed(String name, String failure) {
      return new Source(name, 0, 0, 0, failure, List.of());
    }

    /** Adds a later step's records, and takes its lag and losses. The first failure is kept. */
    public Source then(Source later) {
      return new Source(
          name,
          records + later.records,
          bytes + later.bytes,
          later.failure == null ? later.lag : lag,
          failure == null ? later.failure : failure,
          later.losses.isEmpty() ? losses : later.losses);
    }
  }

  /** Records that Kafka dropped before they were copied. The time is in milliseconds since 1970. */
  public record Loss(long foundAt, String text) {}

  public static ArchiveResult empty(long beganAt) {
    return new ArchiveResult(beganAt, null, 0, 0, 0, 0, List.of());
  }

  public ArchiveResult plus(Collection<Source> more, @Nullable String newLastTopic) {
    List<Source> topics = more.stream().filter(source -> Source.isTopic(source.name())).toList();
    return new ArchiveResult(
        beganAt,
        newLastTopic,
        records + topics.stream().mapToLong(Source::records).sum(),
        bytes + topics.stream().mapToLong(Source::bytes).sum(),
        lag + topics.stream().mapToLong(Source::lag).sum(),
        failed + (int) more.stream().filter(source -> source.failure() != null).count(),
        Stream.concat(sources.stream(), more.stream())
            .sorted(Comparator.comparing((Source source) -> source.failure() == null))
            .limit(MOST_SOURCES)
            .toList());
  }

  public String summary() {
    return "Copied "
        + Text.count(records, "record")
        + " from Kafka, in "
        + Text.count(bytes, "byte")
        + ". Lag: "
        + Text.number(lag)
        + (failed == 0 ? "." : ". Failed: " + Text.count(failed, "source") + ".");
  }
}
