package winnow.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import winnow.cli.Winnow;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.workflows.format.Json;

/** One installation: a folder, a configuration, a bank, and the commands, run in this process. */
public final class Site implements AutoCloseable {
  public record Ran(int code, String out, String err) {}

  public final Path folder;
  public final Bank bank = new Bank();
  public final String taskQueue = "test-" + UUID.randomUUID();

  /** Until a test says otherwise, Temporal is at a port where nothing listens. */
  public final Map<String, String> environment =
      new HashMap<>(Map.of("TEMPORAL_ADDRESS", "127.0.0.1:" + Programs.freePort()));

  public volatile Clock clock = Clock.systemUTC();

  private final ObjectNode settings = Json.MAPPER.createObjectNode();

  /** With no closed day, in a zone where midnight is hours away. */
  public Site(Path folder) {
    this.folder = folder;
    int hoursPastNoon = LocalTime.now(ZoneOffset.UTC).getHour() - 12;
    set("task_queue", taskQueue);
    set("provider.url", bank.url() + "/charge");
    set("source.url", bank.url() + "/due/{date}");
    set("calendar.zone", "Etc/GMT" + (hoursPastNoon < 0 ? "" : "+") + hoursPastNoon);
    set("calendar.weekend", List.of());
  }

  /** Sets a key such as {@code provider.batch_size}. Null removes it. */
  @CanIgnoreReturnValue
  public Site set(String key, Object value) {
    int dot = key.lastIndexOf('.');
    ObjectNode parent =
        dot < 0 ? settings : settings.withObject("/" + key.substring(0, dot).replace('.', '/'));
    if (value == null) {
      parent.remove(key.substring(dot + 1));
    } else {
      parent.putPOJO(key.substring(dot + 1), value);
    }
    write("winnow.yaml", Json.write(settings)); // JSON is YAML.
    return this;
  }

  public Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes the ledger, as {@code winnow check} does. */
  @CanIgnoreReturnValue
  public Site withLedger() {
    try (Ledger ledger = config().openLedger()) {
      new LedgerBinding(ledger).markSetUp();
    }
    return this;
  }

  public Config config() {
    return Config.load(folder.resolve("winnow.yaml"), environment, clock);
  }

  public Ran winnow(String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Map<String, String> withConfig = new HashMap<>(environment);
    withConfig.put("WINNOW_CONFIG", folder.resolve("winnow.yaml").toString());
    int code =
        Winnow.run(
            new Terminal(new PrintWriter(out), new PrintWriter(err), withConfig, clock, false),
            words);
    return new Ran(code, out.toString(), err.toString());
  }

  @Override
  public void close() {
    bank.close();
  }
}
