package winnow.operations.health;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import winnow.config.Config;
import winnow.ledger.archive.ArchiveLog;
import winnow.ledger.archive.ArchiveLog.SourceState;
import winnow.ledger.db.Ledger;
import winnow.ledger.shortfall.Acks;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The lake's problems. Each ends when a person acknowledges the day on which it was found. */
public final class ArchiveChecks {
  /** A pass that has a backlog may take this long, however short {@code lake.every} is. */
  private static final Duration LONG_PASS = Duration.ofMinutes(30);

  /** Kafka that is down fails every topic, and a list of hundreds would hide other problems. */
  private static final int MOST_OF_A_KIND = 10;

  private static final Remedy RUN_A_PASS = new Remedy("To try again now", Action.archive());

  private final Config config;
  private final Ledger ledger;
  private final Duration grace;

  ArchiveChecks(Config config, Ledger ledger, Duration every) {
    this.config = config;
    this.ledger = ledger;
    this.grace = every.multipliedBy(2);
  }

  /** Whether a loss is no longer a problem. One that this ledger has yet to show still is. */
  public static boolean isAcknowledged(Loss loss, Ledger ledger, Config config) {
    return new ArchiveLog(ledger)
        .firstShown(loss)
        .filter(at -> isSeen(at, ledger, config))
        .isPresent();
  }

  private static boolean isSeen(Instant foundAt, Ledger ledger, Config config) {
    return ledger.read(tx -> Acks.since(tx, config.calendar().dateOf(foundAt), foundAt));
  }

  List<Problem> problems() {
    ArchiveLog log = new ArchiveLog(ledger);
    List<SourceState> sources = log.sources();
    List<Problem> problems = new ArrayList<>();
    problems.addAll(listFirst(log.losses().stream().flatMap(this::loss).toList()));
    problems.addAll(listFirst(failures(sources).toList()));
    sources.stream()
        .map(SourceState::triedAt)
        .max(Comparator.naturalOrder())
        .ifPresent(last -> noPassSince(last).forEach(problems::add));
    return problems;
  }

  private static List<Problem> listFirst(List<Problem> all) {
    return Problem.firstOf(all.size(), all.stream().limit(MOST_OF_A_KIND).toList());
  }

  private Stream<Problem> loss(Loss loss) {
    Instant foundAt = Instant.ofEpochMilli(loss.foundAt());
    return unlessSeen(
        foundAt,
        loss.text(),
        loss.text()
            + " Copying goes on, but the dates that may lack records are not complete until this is acknowledged.");
  }

  private Stream<Problem> failures(List<SourceState> sources) {
    Map<String, List<SourceState>> byFailure =
        sources.stream()
            .filter(source -> source.failure() != null && isPast(source.goodAt().plus(grace)))
            .collect(
                groupingBy(
                    source -> String.valueOf(source.failure()), TreeMap::new, Collectors.toList()));
    return byFailure.values().stream().flatMap(this::failure);
  }

  /** Those that fail alike are one problem, which is found again whenever another joins them. */
  private Stream<Problem> failure(List<SourceState> alike) {
    SourceState newest = Collections.max(alike, Comparator.comparing(SourceState::goodAt));
    return unlessSeen(
        newest.goodAt().plus(grace),
        newest.name(),
        "Archiving has failed for "
            + newest.name()
            + (alike.size() > 1 ? " and " + Text.count(alike.size() - 1, "other") : "")
            + " since "
            + newest.goodAt()
            + ". "
            + newest.failure()
            + " Collections go on.",
        RUN_A_PASS);
  }

  private Stream<Problem> noPassSince(Instant last) {
    Instant overdue = last.plus(grace).plus(LONG_PASS);
    String text =
        "No pass over the lake has ended since "
            + last
            + ". See whether a worker runs, and whether the archive schedule is paused.";
    return isPast(overdue) ? unlessSeen(overdue, "no pass", text, RUN_A_PASS) : Stream.empty();
  }

  private Stream<Problem> unlessSeen(
      Instant foundAt, String subject, String text, Remedy... remedies) {
    LocalDate day = config.calendar().dateOf(foundAt);
    Remedy ack = new Remedy("If there is nothing more to do", Action.ack(day));
    List<Remedy> all = Stream.concat(Stream.of(remedies), Stream.of(ack)).toList();
    return isSeen(foundAt, ledger, config)
        ? Stream.empty()
        : Stream.of(Problem.of(ProblemKind.ARCHIVE, subject, text, all).onDate(day));
  }

  private boolean isPast(Instant moment) {
    return config.clock().instant().isAfter(moment);
  }
}
