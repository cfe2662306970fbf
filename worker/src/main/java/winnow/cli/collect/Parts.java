package winnow.cli.collect;

import io.temporal.client.WorkflowException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import okio.Utf8;
import winnow.file.Line;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;
import winnow.temporal.TemporalException;
import winnow.workflows.format.Json;

/** Starts a long file as several lists of one date, each short enough for Temporal. */
final class Parts {
  /** A worker holds a list as JSON while it stores it, and may be handed several at once. */
  private static final int MOST_BYTES = Starter.MOST_LIST_BYTES / 2;

  private final Starter starter;
  private final LocalDate date;
  private final Consumer<CollectionHandle> started;
  private final String key;
  private final List<Line> lines = new ArrayList<>();
  private long bytes;
  private int parts;
  private volatile long firstUnsent = 1;

  Parts(Starter starter, LocalDate date, Consumer<CollectionHandle> started) {
    this.starter = starter;
    this.date = date;
    this.started = started;
    this.key = CollectionJob.newKey(date);
  }

  void add(Line line) {
    long size = Utf8.size(Json.write(line.entry())) + 1;
    if (bytes + size > MOST_BYTES && !lines.isEmpty()) {
      start();
      firstUnsent = line.number();
    }
    lines.add(line);
    bytes += size;
  }

  /** What to tell a person if the command ends now. A signal's thread asks too. */
  String unsent() {
    return "Line "
        + firstUnsent
        + " and all after it may not have been sent. Run the same command again with --date "
        + date
        + ": nobody is charged twice.";
  }

  void start() {
    try {
      started.accept(
          starter.collect(
              ++parts == 1 ? key : key + "-part-" + parts,
              date,
              lines.stream().map(Line::entry).toList()));
    } catch (WorkflowException e) {
      throw new TemporalException(JobLauncher.notStarted(e) + " " + unsent(), e);
    }
    lines.clear();
    bytes = 0;
  }
}
