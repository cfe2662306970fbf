package winnow.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import winnow.ledger.db.Ledger;
import winnow.operations.health.HealthReport;

/** Serves {@code /metrics}, {@code /health} and {@code /ready}. */
public final class Monitoring implements AutoCloseable {
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** {@code unready} says why this worker cannot work now, if it cannot. */
  public Monitoring(
      InetSocketAddress address,
      PrometheusMeterRegistry metrics,
      Ledger ledger,
      Supplier<HealthReport> health,
      Supplier<Optional<String>> unready) {
    try {
      http = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "monitoring.listen: cannot listen on "
              + address.getHostString()
              + ":"
              + address.getPort()
              + ": "
              + e.getMessage(),
          e);
    }
    Scraper scraper = new Scraper(metrics, ledger, health, () -> unready.get().isEmpty(), threads);
    http.createContext(
        "/",
        exchange -> {
          try (exchange) {
            switch (exchange.getRequestURI().getPath()) {
              case "/metrics" -> answer(exchange, 200, scraper.scrape());
              // Alive, whatever else is down: a restart would fix nothing, and risks a doubt.
              case "/health" -> answer(exchange, 200, "Alive.\n");
              case "/ready" -> {
                Optional<String> why = unready.get();
                answer(exchange, why.isPresent() ? 503 : 200, why.orElse("Ready.") + "\n");
              }
              default -> answer(exchange, 404, "There are /metrics, /health and /ready.\n");
            }
          }
        });
    http.setExecutor(threads);
    http.start();
  }

  private static void answer(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
      return;
    }
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
