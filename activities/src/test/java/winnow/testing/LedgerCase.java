package winnow.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okio.ByteString;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;
import winnow.entry.AmountUnit;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.Binding;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Migration;
import winnow.ledger.sending.Claims;
import winnow.ledger.store.Act;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

/** A new ledger of each kind, at ten on Monday 2027-01-04, and short words for what tests do. */
@ParameterizedClass
@MethodSource("winnow.testing.Database#underTest")
public abstract class LedgerCase {
  protected static final Act OPS = new Act("ops", null);
  protected static final LocalDate MONDAY = LocalDate.of(2027, 1, 4);
  protected static final LocalDate TUESDAY = MONDAY.plusDays(1);
  protected static final Reply SUCCESS = reply(200, "{'status': 'Success'}");
  protected static final Reply CLOSED = reply(200, "{'status': 'Error', 'closed': true}");
  protected static final Reply UNCLEAR = reply(500, "");
  protected static final Reply BUSY = reply(429, "");
  protected static final Reply UNAUTHORIZED = reply(401, "");

  @Parameter protected Database database;
  @TempDir protected Path folder;

  protected final TestClock clock = new TestClock("2027-01-04T10:00:00Z");
  protected final Map<String, String> shapes =
      new HashMap<>(Map.of("request", "{items: .}", "closed", ".closed == true"));
  protected BusinessCalendar.Hours hours = BusinessCalendar.Hours.ALL_DAY;
  protected int batchSize = 500;
  protected int pauseAfter;
  protected Policy.Resending resending;
  protected boolean othersCharged;
  protected Set<LocalDate> holidays = Set.of();
  protected int leadDays;
  protected Cron schedule;
  protected RetryPolicy retries = RetryPolicy.NONE;
  protected AmountUnit amountUnit = AmountUnit.MAJOR;
  protected ReviewLimits review = ReviewLimits.DEFAULT;
  protected Binding binding = Policies.BINDING;

  private static byte[] emptyLedger;
  private String url;
  private Ledger ledger;
  private int lists;

  protected String url() {
    url = url == null ? database.create(folder) : url;
    return url;
  }

  /** Opened at its first use, with the settings above as they are then. */
  protected Ledger ledger() {
    if (url == null && database == Database.SQLITE) {
      ledger = openCopyOfEmptyLedger();
    }
    ledger = ledger == null ? open(url()) : ledger;
    return ledger;
  }

  /** The migrations take longer than most tests do, so they run once. */
  private Ledger openCopyOfEmptyLedger() {
    Path file = Path.of(Ledger.nameOf(url()));
    try {
      if (emptyLedger == null) {
        open(url()).close();
        emptyLedger = Files.readAllBytes(file);
      }
      Files.write(file, emptyLedger);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Jdbi.create(url())
        .useHandle(tables -> tables.execute("UPDATE control SET created_at = ?", clock.millis()));
    return open(url());
  }

  protected Ledger open(String at) {
    return Migration.open(
        at,
        new Policy(
            new BusinessCalendar(
                ZoneOffset.UTC,
                Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY),
                holidays,
                hours,
                leadDays),
            batchSize,
            Duration.ofSeconds(30),
            Duration.ofHours(1),
            pauseAfter,
            resending,
            List.of(new Policy.Subscription("target", Set.of(EventType.values()))),
            schedule,
            amountUnit,
            review,
            () -> binding,
            retries),
        clock);
  }

  /** Its next use opens it again, as after a restart with the settings above. */
  @AfterEach
  protected void closeLedger() {
    if (ledger != null) {
      ledger.close();
      ledger = null;
    }
  }

  protected EntryRules rules() {
    return new EntryRules(null, true, amountUnit);
  }

  protected Protocol protocol() {
    return Policies.protocol(shapes, othersCharged);
  }

  /**
   * Stores Monday's list of these entries, where "1:a" is user 1 with the reference a, and
   * "1:a=9.50" or "1=9.50" has that amount in euros.
   */
  protected BatchRef list(String entries) {
    return list(MONDAY, entries);
  }

  protected BatchRef list(LocalDate due, String entries) {
    return store("w" + ++lists, due, false, feed(entries));
  }

  protected BatchRef daily(LocalDate due, String entries) {
    return store("w" + ++lists, due, true, feed(entries));
  }

  /** The run and its workflow have one name. */
  protected BatchRef store(String run, LocalDate due, boolean daily, Feed feed) {
    return driver().store(run, run, due, daily, feed);
  }

  private LedgerDriver driver() {
    return new LedgerDriver(ledger(), rules(), protocol(), clock);
  }

  protected static Feed feed(String entries) {
    String json =
        entries
            .replaceAll(
                "(\\d+):(\\w+)=([\\d.]+)",
                "{\"user_id\": $1, \"reference\": \"$2\", \"amount\": $3, \"currency\": \"EUR\"}")
            .replaceAll(
                "(\\d+)=([\\d.]+)", "{\"user_id\": $1, \"amount\": $2, \"currency\": \"EUR\"}")
            .replaceAll("(\\d+):(\\w+)", "{\"user_id\": $1, \"reference\": \"$2\"}");
    return Json.read("[" + json + "]")::forEach;
  }

  /** Claims the batch, which must give something to send. */
  protected Attempt claim(BatchRef batch) {
    return driver().claim(batch);
  }

  /** Tries to claim the batch, which must give nothing to send. */
  protected Step step(BatchRef batch) {
    Claims.Result claim = driver().tryToClaim(batch);
    assertThat(claim).isInstanceOf(Claims.Result.NoCall.class);
    return ((Claims.Result.NoCall) claim).step();
  }

  protected Answer answer(Attempt attempt, Reply reply) {
    return new Answer(protocol().read(reply, attempt.call(), false), reply, clock.instant());
  }

  protected void recordReply(BatchRef batch, Attempt attempt, Reply reply) {
    driver().record(batch, attempt, answer(attempt, reply));
  }

  /** One whole call. */
  protected Attempt call(BatchRef batch, Reply reply) {
    Attempt attempt = claim(batch);
    recordReply(batch, attempt, reply);
    return attempt;
  }

  /** A call whose worker is not heard from in time. */
  protected Attempt abandon(BatchRef batch) {
    Attempt attempt = claim(batch);
    driver().missDeadline(Duration.ofSeconds(34));
    return attempt;
  }

  protected DecisionResult decide(Attempt attempt, Decision decision, String... without) {
    return driver()
        .decisions()
        .decide(
            attempt.workflowId(),
            new Resolution(decision, attempt.id(), "ops", null, List.of(without)),
            false);
  }

  protected void pass(long seconds) {
    clock.advance(Duration.ofSeconds(seconds));
  }

  protected Step.Waiting assertWaits(BatchRef batch, String why) {
    Step step = step(batch);
    assertThat(step).isInstanceOf(Step.Waiting.class);
    assertThat(((Step.Waiting) step).why()).contains(why);
    return (Step.Waiting) step;
  }

  protected Step.Parked assertParked(BatchRef batch, Cause cause, String why) {
    Step step = step(batch);
    assertThat(step).isInstanceOf(Step.Parked.class);
    assertThat(((Step.Parked) step).cause()).isEqualTo(cause);
    assertThat(((Step.Parked) step).why()).contains(why);
    return (Step.Parked) step;
  }

  /** The batch ends with no further call, and with these outcomes. */
  protected void assertEnds(BatchRef batch, String... outcomes) {
    assertThat(step(batch)).isInstanceOf(Step.Done.class);
    assertThat(outcomes(batch)).containsExactly(outcomes);
  }

  /** As in "skipped: repeated in the list", in the list's order. */
  protected List<String> outcomes(BatchRef list) {
    return ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT outcome || COALESCE(': ' || reason, '') AS line FROM entry_now WHERE list_id = (SELECT id FROM list WHERE run_id = ?) ORDER BY position",
                    row -> row.text("line"),
                    list.list()));
  }

  protected long events(EventType type) {
    return ledger().read(tx -> tx.count("SELECT COUNT(*) FROM event WHERE type = ?", type.word()));
  }

  protected static List<String> sent(Attempt attempt) {
    return attempt.entries().stream()
        .map(entry -> entry.userKey() + (entry.reference() == null ? "" : ":" + entry.reference()))
        .toList();
  }

  protected static Reply reply(int status, String body) {
    return new Reply(status, ByteString.encodeUtf8(body.replace('\'', '"')));
  }

  protected static Reply naming(String users) {
    return reply(200, "{'status': 'Error', 'user_ids_with_error': [" + users + "]}");
  }
}
