package winnow.monitoring;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.WriteProbe;
import winnow.operations.health.HealthReport;

/**
 * Answers a scrape in time, whatever is frozen. A reading that is late shows in the next scrape.
 */
final class Scraper {
  /** Well inside Prometheus's 10 s, so that a dead ledger does not look like a dead worker. */
  private static final long LIMIT_SECONDS = 4;

  private final PrometheusMeterRegistry metrics;
  private final Gauges gauges;
  private final TimedCheck ledgerUp;
  private final TimedCheck counts;
  private final TimedCheck problems;
  private final TimedCheck ready;

  Scraper(
      PrometheusMeterRegistry metrics,
      Ledger ledger,
      Supplier<HealthReport> health,
      BooleanSupplier isReady,
      Executor threads) {
    this.metrics = metrics;
    gauges = new Gauges(metrics);
    HealthGauges healthGauges = new HealthGauges(gauges);
    WriteProbe probe = new WriteProbe(ledger);
    ledgerUp = new TimedCheck(() -> probe.problem().isEmpty(), threads);
    counts = new TimedCheck(new LedgerGauges(gauges, ledger)::read, threads);
    problems =
        new TimedCheck(
            () -> {
              healthGauges.show(health.get());
              return true;
            },
            threads);
    ready = new TimedCheck(isReady, threads);
  }

  /** Scrapes wait side by side for the same readings, so none queues behind another. */
  String scrape() {
    CompletableFuture<Boolean> up = ledgerUp.start();
    CompletableFuture<Boolean> working = ready.start();
    CompletableFuture.allOf(counts.start(), problems.start()).join();
    return publish(up.join(), up.join() && working.join());
  }

  private synchronized String publish(boolean up, boolean working) {
    gauges.set(
        "winnow.ledger.up", "1 if the ledger could be written during this scrape", Gauges.flag(up));
    gauges.set("winnow.ready", "1 if this worker can work", Gauges.flag(working));
    gauges.publish();
    return metrics.scrape();
  }

  /** A check that may hang. It is not started again until it has ended. */
  private static final class TimedCheck {
    private final BooleanSupplier check;
    private final Executor threads;
    private CompletableFuture<Boolean> answer = CompletableFuture.completedFuture(true);

    TimedCheck(BooleanSupplier check, Executor threads) {
      this.check = check;
      this.threads = threads;
    }

    /** The answer, or false once time is up. */
    synchronized CompletableFuture<Boolean> start() {
      if (answer.isDone()) {
        answer = CompletableFuture.supplyAsync(check::getAsBoolean, threads);
      }
      return answer.copy().completeOnTimeout(false, LIMIT_SECONDS, TimeUnit.SECONDS);
    }
  }
}
