package winnow.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.entry.BadFileException;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.ledger.bank.InboxFiles;
import winnow.ledger.bank.LineResult;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.Tx;
import winnow.ledger.shortfall.Acks;
import winnow.source.SourceException;
import winnow.workflows.Reconciliation;
import winnow.workflows.format.Text;

/**
 * The folder or bucket in which the bank's files arrive. Winnow only reads there. The ledger knows
 * which files were taken, and a file that two workers take, or that a kill interrupts, counts once.
 *
 * @param location a folder, or {@code s3://BUCKET/PREFIX}
 * @param names those of the files to read
 */
public record Inbox(String location, Pattern names) {
  private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

  /** A file that changed more recently may still be arriving. */
  private static final Duration QUIET_FOR = Duration.ofMinutes(1);

  /** The files that could not be read, unless a person has acknowledged that. Oldest first. */
  public static List<InboxFiles.Unread> problems(Tx tx) {
    return InboxFiles.unread(tx).stream().filter(file -> !isAcknowledged(tx, file)).toList();
  }

  private static boolean isAcknowledged(Tx tx, InboxFiles.Unread file) {
    return Acks.since(tx, tx.calendar().dateOf(file.foundAt()), file.foundAt());
  }

  /** The files whose names fit, oldest first. Throws {@link SourceException}. */
  public List<Store.Listed> list() {
    try (Store store = Store.at(location)) {
      return list(store);
    }
  }

  private List<Store.Listed> list(Store store) {
    String cannot = "The inbox " + location + " cannot be read. ";
    if (!Store.isS3(location) && !Files.isDirectory(Path.of(location))) {
      throw new SourceException(cannot + "There is no such folder.", null);
    }
    try {
      return store.files("").stream()
          .filter(file -> names.matcher(file.name()).matches())
          .sorted(Comparator.comparing(Store.Listed::modifiedAt))
          .toList();
    } catch (LakeException e) {
      throw new SourceException(cannot + e.getMessage(), null);
    }
  }

  /**
   * Takes each file that is new or has changed. One that cannot be read becomes a problem, and the
   * others go on. Throws {@link SourceException} if the inbox is out of reach.
   */
  public Reconciliation take(Ledger ledger) {
    InboxFiles record = new InboxFiles(ledger);
    Reconciler reconciler = new Reconciler(ledger, Inbox::logNotice);
    try (Store store = Store.at(location)) {
      for (Store.Listed file : waiting(ledger, store)) {
        BadFileException refusal = read(ledger, store, file, reconciler::take);
        String problem = refusal == null ? null : refusal.withoutValue();
        if (problem != null) {
          LOG.warn("In the inbox, {}. None of its lines was taken.", problem);
        }
        record.record(file.name(), versionOf(file), problem);
      }
    }
    return reconciler.total();
  }

  /**
   * Gives {@code reconciler} a preview of what {@link #take} would read, and returns the refusals.
   */
  public List<String> preview(Ledger ledger, Reconciler reconciler) {
    try (Store store = Store.at(location)) {
      return waiting(ledger, store).stream()
          .map(file -> read(ledger, store, file, reconciler::preview))
          .filter(Objects::nonNull)
          .map(refusal -> String.valueOf(refusal.getMessage()))
          .toList();
    }
  }

  /** A file that could not be read is tried on each pass, until a person has acknowledged it. */
  private List<Store.Listed> waiting(Ledger ledger, Store store) {
    List<Store.Listed> files = list(store);
    InboxFiles record = new InboxFiles(ledger);
    LocalDate firstDay = record.firstDay().orElse(LocalDate.MAX);
    Map<String, String> done = record.taken();
    ledger
        .read(
            tx -> InboxFiles.unread(tx).stream().filter(file -> isAcknowledged(tx, file)).toList())
        .forEach(file -> done.put(file.name(), file.version()));
    Instant now = ledger.clock().instant();
    return files.stream()
        .filter(file -> !ledger.policy().calendar().dateOf(file.modifiedAt()).isBefore(firstDay))
        .filter(file -> Duration.between(file.modifiedAt(), now).abs().compareTo(QUIET_FOR) >= 0)
        .filter(file -> !versionOf(file).equals(done.get(file.name())))
        .toList();
  }

  /** Null if it was read. */
  private static @Nullable BadFileException read(
      Ledger ledger, Store store, Store.Listed file, Consumer<List<NamedStatement>> action) {
    try (StatementFiles files = new StatementFiles(ledger.policy().calendar().zone())) {
      List<NamedStatement> statements;
      try (InputStream input = store.open(file.name())) {
        statements = files.open(file.name(), input);
      }
      action.accept(statements);
      return null;
    } catch (BadFileException e) {
      return e;
    } catch (IOException | LakeException e) {
      String why =
          e instanceof AccessDeniedException
              ? "the worker's user may not read it"
              : "it cannot be read (" + Text.line(String.valueOf(e.getMessage()), 300) + ")";
      return new BadFileException(why).in(file.name());
    } catch (LedgerException e) {
      throw e;
    } catch (RuntimeException e) { // Its message may quote the file.
      return new BadFileException(
              "reading it met a fault in Winnow: " + e, "reading it met a fault in Winnow")
          .in(file.name());
    }
  }

  private static String versionOf(Store.Listed file) {
    return file.size() + " " + file.modifiedAt();
  }

  private static void logNotice(LineResult result) {
    if (result.kind() == LineResult.Kind.NOTICE) {
      LOG.warn(
          "{} has a {}. The file has the account's new details.",
          result.statement(),
          result.line().describeAs(result.why()));
    }
  }
}
