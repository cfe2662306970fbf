package winnow.temporal;

import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version that a Temporal server reports. A managed service may report none. */
public record ServerVersion(String text) {
  /** Updates, which carry every decision made in the Web UI, came with 1.25. */
  private static final int OLDEST_MINOR = 25;

  private static final Pattern ONE_POINT = Pattern.compile("v?1\\.(\\d{1,6})\\b.*");

  public static ServerVersion of(Server server) {
    return new ServerVersion(
        server
            .ask(stub -> stub.getSystemInfo(GetSystemInfoRequest.getDefaultInstance()))
            .getServerVersion());
  }

  /** What to tell the user, if the server is too old. */
  public Optional<String> tooOld() {
    Matcher version = ONE_POINT.matcher(text);
    return version.matches() && Integer.parseInt(version.group(1)) < OLDEST_MINOR
        ? Optional.of(
            "The Temporal server is version "
                + text
                + ", and Winnow needs 1."
                + OLDEST_MINOR
                + " or later for workflow updates. Upgrade the server.")
        : Optional.empty();
  }
}
