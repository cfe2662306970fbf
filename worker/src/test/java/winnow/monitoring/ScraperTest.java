package winnow.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.testing.BooksCase;

class ScraperTest extends BooksCase {
  @Test
  void scrapesWaitForAFrozenReadingSideBySide() throws Exception {
    CompletableFuture<HealthReport> frozen = new CompletableFuture<>();
    Scraper scraper =
        new Scraper(
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
            books.ledger(),
            frozen::join,
            () -> true,
            reading -> new Thread(reading).start());
    List<FutureTask<String>> scrapes =
        Stream.generate(() -> new FutureTask<>(scraper::scrape)).limit(4).toList();
    List<Thread> threads = scrapes.stream().map(Thread::new).toList();

    threads.forEach(Thread::start);

    // A scrape that queued behind another would be BLOCKED.
    await().until(() -> threads.stream().allMatch(one -> one.getState() == Thread.State.WAITING));
    frozen.complete(new Health(books.site.config(), books.ledger()).checkLedger());
    for (FutureTask<String> scrape : scrapes) {
      assertThat(scrape.get()).contains("winnow_ledger_up 1.0");
    }
  }
}
