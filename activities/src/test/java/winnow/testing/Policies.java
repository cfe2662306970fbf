package winnow.testing;

import java.util.Map;
import winnow.ledger.Binding;
import winnow.provider.Protocol;
import winnow.provider.RequestWriter;

/** Settings for tests that have no configuration file. */
public final class Policies {
  public static final Binding BINDING =
      new Binding("default", "collections", "UTC", "https://bank.example:443");

  /** {@code shapes} has jq by its name in the configuration, and the rest is the default. */
  public static Protocol protocol(Map<String, String> shapes, boolean othersCharged) {
    return Protocol.of(
        shapes.containsKey("request")
            ? RequestWriter.of(shapes.get("request"), false)
            : RequestWriter.byDefault(),
        name ->
            shapes.containsKey(name)
                ? Protocol.compile(name, shapes.get(name))
                : Protocol.byDefault(name),
        othersCharged);
  }

  private Policies() {}
}
