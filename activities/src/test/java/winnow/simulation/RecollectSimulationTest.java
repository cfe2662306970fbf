package winnow.simulation;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.again.Choice;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Row;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.sending.Claims;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfall;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.provider.Attempt;
import winnow.testing.Database;
import winnow.testing.LedgerCase;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

/**
 * Promise 5 under seeded stories: no debt is lost in silence, and no recollect charges one twice.
 *
 * <p>{@link Simulation} tags each entry, so no two of its entries without a reference are the same
 * debt. Here they can be. A debt is a reference, or else a user, a collection date and an amount.
 */
class RecollectSimulationTest extends LedgerCase {
  private static final int STEPS = 50;
  private static final int USERS = 3;

  /** {@code debt} is that of the entry that it was first copied from. */
  private record Stored(
      EntryKey key, String debt, LocalDate date, boolean copy, String outcome, String reason) {}

  private record Doubt(Attempt attempt, boolean charged) {}

  private final List<String> story = new ArrayList<>();
  private final List<BatchRef> batches = new ArrayList<>();
  private final List<ListHeader> drafts = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();
  private final Map<LocalDate, String> dailyLists = new HashMap<>();
  private final Set<String> charged = new HashSet<>();
  private final Set<EntryKey> acknowledged = new HashSet<>();
  private Dice dice;

  static LongStream seeds() {
    Long seed = Long.getLong("seed");
    return seed != null
        ? LongStream.of(seed)
        : LongStream.rangeClosed(1, Long.getLong("seeds", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyDebtIsChargedAtMostOnceAndNoneIsLostInSilence(long seed) {
    assumeTrue(
        database == Database.SQLITE || seed % 5 == 0,
        "PostgreSQL is slower, and takes every fifth");
    dice = new Dice(seed);
    batchSize = 2;
    try {
      for (int step = 0; step < STEPS; step++) {
        step();
        audit();
      }
    } catch (AssertionError e) {
      throw new AssertionError(
          "-Dseed=" + seed + " fails after:\n" + String.join("\n", story) + "\n" + e.getMessage(),
          e);
    }
  }

  private void step() {
    int roll = dice.below(100);
    LocalDate date = today().minusDays(dice.below(3));
    if (batches.isEmpty() || roll < 18) {
      // A date that is run again usually has the same list.
      String entries =
          dice.chance(80) ? dailyLists.computeIfAbsent(date, unused -> newEntries()) : newEntries();
      story.add("daily " + date + ": " + entries);
      start(daily(date, entries));
    } else if (roll < 45) {
      List.copyOf(batches).stream().filter(batch -> dice.chance(70)).forEach(this::send);
    } else if (roll < 60 && !doubts.isEmpty()) {
      Doubt doubt = doubts.remove(dice.below(doubts.size()));
      Decision decision =
          doubt.charged()
              ? Decision.COLLECTED
              : dice.pick(List.of(Decision.CANCEL, Decision.RETRY));
      story.add(decision + " " + doubt.attempt().workflowId());
      if (!decide(doubt.attempt(), decision).taken()) { // A cancelled batch takes no retry.
        assertThat(decide(doubt.attempt(), Decision.CANCEL).taken()).isTrue();
      }
    } else if (roll < 78) {
      recollect(dice.pick(entries()).date());
    } else if (roll < 83 && !drafts.isEmpty()) {
      publish(drafts.remove(0));
    } else if (roll < 86) {
      BatchRef batch = dice.pick(batches);
      story.add("cancel " + batch);
      new Cancellations(ledger()).cancel(batch, "");
    } else if (roll < 88) {
      story.add("ack " + date);
      List<Stored> entries = entries();
      entries.stream()
          .filter(entry -> entry.date().equals(date) && isOwed(entry, entries))
          .forEach(entry -> acknowledged.add(entry.key()));
      new Acks(ledger()).record(date, OPS);
    } else if (roll < 92) {
      story.add("tidy");
      new Shortfalls(ledger()).tidy();
    } else {
      pass(dice.pick(List.of(2, 24, 24)) * 3600L);
      story.add("it is " + clock.instant());
    }
  }

  private LocalDate today() {
    return ledger().policy().calendar().dateOf(clock.instant());
  }

  private String newEntries() {
    return IntStream.rangeClosed(1, USERS)
        .filter(user -> user == 1 || dice.chance(70))
        .mapToObj(
            user ->
                user
                    + (dice.chance(25)
                        ? ":r" + user + dice.below(2) + "=10"
                        : dice.pick(List.of("=10", "=10", "=20"))))
        .collect(joining(", "));
  }

  private void start(BatchRef list) {
    IntStream.rangeClosed(list.first(), list.last())
        .forEach(number -> batches.add(list.batch(number).afterRound(Integer.MAX_VALUE)));
  }

  private void recollect(LocalDate date) {
    LocalDate later = dice.chance(60) ? today().plusDays(1 + dice.below(2)) : null;
    RecollectChoice choice =
        new RecollectChoice(
            date,
            dice.chance(70)
                ? RecollectChoice.Pick.SKIPPED
                : dice.pick(List.of(RecollectChoice.Pick.values())),
            later);
    LocalDate due = later == null ? date : later;
    ListHeader header =
        ListHeader.ofCommand(
            "again" + story.size(),
            ListKind.RECOLLECT,
            due,
            ledger().policy().calendar().collectionDate(due),
            "ops");
    story.add(header.workflowId() + ": " + choice);
    try (Choice chosen = choice.choose(ledger(), null, false)) {
      story.add("  " + chosen.leftOut());
      new ListStore(ledger(), rules()).prepare(header, chosen);
    }
    if (dice.chance(75)) {
      publish(header);
    } else {
      drafts.add(header); // Its workflow starts late, after other recollects.
    }
  }

  private void publish(ListHeader header) {
    story.add("start " + header.workflowId());
    start(new ListStore(ledger(), rules()).start(header.runId(), header.workflowId()).batch());
  }

  private void send(BatchRef batch) {
    if (!(new Claims(ledger(), protocol()).claim(batch, null, null, null)
        instanceof Claims.Result.Send send)) {
      return;
    }
    Attempt attempt = send.attempt();
    int roll = dice.below(100);
    boolean charges = roll < 65;
    story.add(attempt.workflowId() + " sends " + sent(attempt) + ", roll " + roll);
    if (charges) {
      long listId =
          ledger().read(tx -> tx.count("SELECT list_id FROM attempt WHERE id = ?", attempt.id()));
      Set<Integer> positions = attempt.entries().stream().map(Entry::position).collect(toSet());
      entries().stream()
          .filter(
              entry -> entry.key().listId() == listId && positions.contains(entry.key().position()))
          .forEach(
              entry ->
                  assertThat(charged.add(entry.debt()))
                      .as("the first charge of %s", entry)
                      .isTrue());
    }
    if (roll >= 90 && attempt.entries().size() > 1) {
      recordReply(batch, attempt, naming(attempt.entries().get(0).userKey()));
    } else if (roll < 55) {
      recordReply(batch, attempt, SUCCESS);
    } else {
      recordReply(batch, attempt, UNCLEAR);
      doubts.add(new Doubt(attempt, charges));
    }
  }

  private void audit() {
    List<Stored> entries = entries();
    Set<LocalDate> shortDates =
        new Shortfalls(ledger())
            .all().stream()
                .filter(
                    shortfall ->
                        shortfall.count(ShortfallCause.OTHER_DEBT)
                                + shortfall.count(ShortfallCause.UNCONFIRMED)
                            > 0)
                .map(Shortfall::date)
                .collect(toSet());
    Set<LocalDate> owedDates =
        entries.stream()
            .filter(entry -> isOwed(entry, entries) && !acknowledged.contains(entry.key()))
            .map(Stored::date)
            .collect(toSet());
    assertThat(shortDates).as("dates with a shortfall, of %s", entries).isEqualTo(owedDates);
  }

  /**
   * Whether it was skipped, and neither its debt's other entries nor the provider account for it.
   */
  private static boolean isOwed(Stored entry, List<Stored> entries) {
    List<Stored> same =
        entries.stream().filter(other -> other.debt().equals(entry.debt())).toList();
    return entry.outcome().equals("skipped")
        && same.stream()
            .noneMatch(other -> Set.of("pending", "collected").contains(other.outcome()))
        && same.stream()
            .noneMatch(
                other ->
                    other.copy()
                        && other.key().listId() > entry.key().listId()
                        && !other.outcome().equals("cancelled"))
        && !(entry.reason().startsWith("already rejected")
            && same.stream().anyMatch(other -> other.outcome().equals("rejected")));
  }

  private List<Stored> entries() {
    Map<EntryKey, Stored> entries = new LinkedHashMap<>();
    return ledger()
        .read(
            tx -> {
              tx.forEach(
                  "SELECT e.*, l.collection_date AS day FROM entry e JOIN list l ON l.id = e.list_id WHERE l.stored_at IS NOT NULL ORDER BY e.list_id, e.position",
                  row -> stored(row, entries),
                  entry -> entries.put(entry.key(), entry));
              return List.copyOf(entries.values());
            });
  }

  /**
   * The due dates of a weekend share Monday, and promise 1 takes their equal entries for one debt.
   */
  private static Stored stored(Row row, Map<EntryKey, Stored> earlier) throws SQLException {
    Lineage lineage = row.lineage();
    String own =
        Objects.requireNonNullElse(
            row.textOrNull("reference"),
            row.text("user_key") + " " + row.text("day") + " " + row.text("amount"));
    return new Stored(
        row.entryKey(),
        lineage == null ? own : earlier.get(lineage.follows()).debt(),
        row.date("day"),
        lineage != null,
        row.text("outcome"),
        Objects.toString(row.textOrNull("reason"), ""));
  }
}
