package winnow.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import winnow.config.Config;
import winnow.entry.Entry;
import winnow.entry.Feed;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.db.Ledger;
import winnow.ledger.sending.Claims;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.statements.JsonLines;
import winnow.statements.StatementLine;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/** Fills a site's ledger through real claims and replies, on a test clock and with no Temporal. */
public final class Books implements AutoCloseable {
  /** It starts on a Monday morning. */
  public final TestClock clock = new TestClock("2027-01-04T09:00:00Z");

  public final Site site;

  /** Whom the provider rejects, and why. */
  public final Map<String, String> rejects = new HashMap<>();

  /** Everybody who was put in a call. */
  public final List<String> sent = new ArrayList<>();

  private Ledger ledger;
  private Config config;

  public Books(Path folder) {
    site = new Site(folder).set("calendar.zone", "UTC").set("provider.request", "{items: .}");
    site.clock = clock;
  }

  /** Opened at first use, so settings come before it. */
  public Ledger ledger() {
    if (ledger == null) {
      config = site.config();
      ledger = config.openLedger();
    }
    return ledger;
  }

  /** Stores a list that is due on this date, and sends nothing. */
  public BatchRef store(String due, boolean daily, Feed feed) {
    String run = UUID.randomUUID().toString();
    return driver().store(run, "run-" + run, LocalDate.parse(due), daily, feed);
  }

  private LedgerDriver driver() {
    Ledger opened = ledger();
    return new LedgerDriver(opened, config.entryRules(), config.provider().protocol(), clock);
  }

  /** Apostrophes stand for quotes. */
  public BatchRef store(String due, boolean daily, String entries) {
    return store(due, daily, Json.read(entries.replace('\'', '"'))::forEach);
  }

  /** Today's daily list, sent to its end. */
  public void daily(String entries) {
    send(store(today(), true, entries));
  }

  public String today() {
    return ledger().policy().calendar().dateOf(clock.instant()).toString();
  }

  public void send(BatchRef list) {
    for (int number = list.first(); number <= list.last(); number++) {
      BatchRef batch = list.batch(number).afterRound(Integer.MAX_VALUE);
      while (claim(batch) instanceof Claims.Result.Send send) {
        List<Entry> call = send.attempt().entries();
        Map<Integer, String> named = new HashMap<>();
        for (int index = 0; index < call.size(); index++) {
          if (rejects.containsKey(call.get(index).userKey())) {
            named.put(index, rejects.get(call.get(index).userKey()));
          }
        }
        answer(
            batch,
            send.attempt(),
            named.isEmpty() ? new Verdict.Accepted() : new Verdict.Named(named, false));
      }
    }
  }

  /** Sends a list of one batch, and gets no clear reply. */
  public Attempt doubt(BatchRef batch) {
    Attempt attempt = ((Claims.Result.Send) claim(batch)).attempt();
    answer(batch, attempt, new Verdict.Unclear("The call timed out."));
    return attempt;
  }

  /** Claims a list of one batch, and lets the deadline pass with no reply at all. */
  public Attempt abandon(BatchRef batch) {
    Attempt attempt = ((Claims.Result.Send) claim(batch)).attempt();
    driver().missDeadline(Duration.ofMinutes(1));
    return attempt;
  }

  public void decide(BatchRef batch, Attempt attempt, Decision decision, String note) {
    assertThat(
            driver()
                .decisions()
                .decide(batch, new Resolution(decision, attempt.id(), "ops", note, List.of()))
                .taken())
        .isTrue();
  }

  private Claims.Result claim(BatchRef batch) {
    Claims.Result claim = driver().tryToClaim(batch);
    if (claim instanceof Claims.Result.Send send) {
      send.attempt().entries().forEach(entry -> sent.add(entry.userKey()));
    }
    return claim;
  }

  /** The reply echoes the request, so it names every user of the call. */
  public void answer(BatchRef batch, Attempt attempt, Verdict verdict) {
    driver()
        .record(
            batch,
            attempt,
            new Answer(verdict, new Reply(200, attempt.request()), clock.instant()));
  }

  /** Takes a statement of these lines. Apostrophes stand for quotes. */
  public void bankSays(String... lines) {
    List<StatementLine> read =
        Stream.of(lines)
            .map(line -> JsonLines.read(1, Json.read(line.replace('\'', '"')), ZoneOffset.UTC))
            .toList();
    var unused =
        new Reconciler(ledger(), result -> {})
            .take(List.of(new NamedStatement("statement", read::forEach)));
  }

  /** The output of a command that must succeed. */
  public String out(String... words) {
    Site.Ran ran = site.winnow(words);
    assertThat(ran.code()).as(ran.err()).isZero();
    return ran.out();
  }

  public JsonNode report(String date) {
    return Json.read(out("report", "--date", date, "--format", "json"));
  }

  @Override
  public void close() {
    if (ledger != null) {
      ledger.close();
    }
    site.close();
  }
}
