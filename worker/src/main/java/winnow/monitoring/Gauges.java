package winnow.monitoring;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Gauges that are set from any thread, and change only between scrapes. */
final class Gauges {
  private final MeterRegistry metrics;
  private final Map<String, MultiGauge> gauges = new HashMap<>();

  /** New values wait here, since a scrape must not see a gauge being replaced. */
  private final Queue<Runnable> updates = new ConcurrentLinkedQueue<>();

  Gauges(MeterRegistry metrics) {
    this.metrics = metrics;
  }

  /** Applies what has been set. For one thread at a time. */
  void publish() {
    Stream.generate(updates::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
  }

  static long flag(boolean on) {
    return on ? 1 : 0;
  }

  void set(String name, String help, long value) {
    set(name, help, List.of(MultiGauge.Row.of(Tags.empty(), value)));
  }

  <T> void set(
      String name,
      String help,
      String label,
      List<T> items,
      Function<T, String> tag,
      ToLongFunction<T> value) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (T item : items) {
      rows.add(MultiGauge.Row.of(Tags.of(label, tag.apply(item)), value.applyAsLong(item)));
    }
    set(name, help, rows);
  }

  void set(String name, String help, List<MultiGauge.Row<?>> rows) {
    updates.add(
        () ->
            gauges
                .computeIfAbsent(
                    name, unused -> MultiGauge.builder(name).description(help).register(metrics))
                .register(rows, true));
  }
}
