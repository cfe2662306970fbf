package winnow.collection;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import winnow.ledger.sending.LookupRecorder;
import winnow.ledger.sending.LookupSchedule;
import winnow.provider.Lookup;
import winnow.provider.LookupClient;
import winnow.provider.Verdict;
import winnow.workflows.format.Text;

/** Makes one look-up: reserves it in the ledger, asks the provider, and stores the answer. */
public final class LookupRunner {
  private static final Logger LOG = LoggerFactory.getLogger(LookupRunner.class);

  private final LookupSchedule schedule;
  private final LookupRecorder recorder;
  private final LookupClient client;
  private final LookupPlaces places;
  private final MeterRegistry metrics;

  public LookupRunner(
      LookupSchedule schedule, LookupClient client, Sender sender, MeterRegistry metrics) {
    this.schedule = schedule;
    this.recorder = new LookupRecorder(schedule);
    this.client = client;
    this.places = new LookupPlaces(sender.concurrency());
    this.metrics = metrics;
  }

  public LookupSchedule schedule() {
    return schedule;
  }

  /** Whether a look-up that was asked for now would find no place. */
  public boolean isBusy() {
    return places.areStuck();
  }

  /**
   * Returns false if none was due, or it found no place. Safe to repeat, on any worker, at any
   * time.
   */
  public boolean lookUp(String attemptId) {
    // The place is held until the answer is stored, so that the next look-up sees a Retry-After.
    if (!places.take(attemptId)) {
      return false;
    }
    try {
      Optional<LookupRecorder.Begun> begun = recorder.begin(attemptId);
      begun.ifPresent(lookUp -> recorder.record(lookUp, askAndLog(lookUp)));
      return begun.isPresent();
    } finally {
      places.release(attemptId);
    }
  }

  private LookupClient.Result askAndLog(LookupRecorder.Begun begun) {
    Clock clock = schedule.ledger().clock();
    Instant began = clock.instant();
    LookupClient.Result result = ask(begun);
    Duration took = Duration.between(began, clock.instant());
    Verdict verdict = result.verdict();
    metrics.timer("winnow.lookups", "verdict", verdict.word()).record(took);
    LOG.atLevel(verdict.kind() == Verdict.Kind.SUBMITTED ? Level.DEBUG : Level.INFO)
        .log(
            "lookup={} workflow={} attempt={} pages={} ms={} {}",
            verdict.word(),
            Text.line(begun.workflowId(), 1000),
            begun.attemptId(),
            result.pages().size(),
            took.toMillis(),
            verdict.why());
    return result;
  }

  private LookupClient.Result ask(LookupRecorder.Begun begun) {
    String key = begun.attemptId();
    Lookup.Request request;
    try {
      request =
          begun.needsKey()
              ? schedule.lookup().requestByKey(key, begun.reply())
              : schedule.lookup().request(key, begun.reply());
    } catch (Lookup.FailedException e) {
      return LookupClient.Result.failed(e.verdict());
    }
    return client.lookUp(key, request, begun.call());
  }
}
