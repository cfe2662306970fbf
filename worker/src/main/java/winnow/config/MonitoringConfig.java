package winnow.config;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code monitoring} section. */
record MonitoringConfig(Section section) {
  MonitoringConfig {
    section.only("listen");
  }

  Optional<InetSocketAddress> listen() {
    return section.optional("listen", MonitoringConfig::address);
  }

  private static InetSocketAddress address(String text) {
    Matcher match = Pattern.compile("(.+):(\\d{1,5})").matcher(text);
    if (!match.matches()) {
      throw new IllegalArgumentException("it must be a host and a port, such as 127.0.0.1:9464");
    }
    InetSocketAddress address =
        new InetSocketAddress(match.group(1), Integer.parseInt(match.group(2)));
    if (address.isUnresolved()) {
      throw new IllegalArgumentException("its host is not known");
    }
    return address;
  }
}
