package winnow.config;

import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.http.Secrets;
import winnow.source.Source;
import winnow.source.SqlQuery;
import winnow.source.SqlSource;

/** The {@code source} section, which describes a service or a database. */
final class SourceConfig {
  private static final Pattern SQLITE_FILE =
      Pattern.compile("jdbc:sqlite:(?!file:)([^:?][^?]*)(.*)");

  private final Section section;
  private final boolean confirm;

  /** Null for a database. */
  private final @Nullable FeedConfig feed;

  /** The key in which {@code {date}} stands. */
  private final String datedKey;

  SourceConfig(Section section) {
    this.section = section;
    String url = section.has("url") ? section.textIfSet("url") : "";
    if (section.mentions("query") && !url.startsWith("jdbc:") && !url.startsWith("${")) {
      throw section.bad(
          "url",
          "must be a JDBC URL, such as jdbc:postgresql://HOST/DATABASE, since source.query is set");
    }
    if (section.mentions("query") || url.startsWith("jdbc:")) {
      section.only("url", "query", "user", "password", "confirm").require("query");
      feed = null;
      datedKey = "query";
    } else {
      feed = FeedConfig.of(Source.Kind.DUE, section, "confirm");
      datedKey = "url";
    }
    this.confirm = section.flag("confirm", true);
  }

  /** Empty if the section is not set. Reads the secrets, and tells {@code secrets} of them. */
  Optional<Source> read(Secrets secrets, ZoneId zone, Clock clock) {
    if (section.keys().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        feed != null
            ? feed.read(secrets, clock)
            : new SqlSource(login(), section.get("query", SqlQuery::parse), zone, confirm));
  }

  private SqlSource.Login login() {
    String user = section.textOrNull("user");
    String password = section.textOrNull("password");
    return section.secret(
        "url",
        url -> new SqlSource.Login(withWholePath(url), user, password),
        "must be jdbc:postgresql://HOST/DATABASE, jdbc:sqlite:FILE, or the URL of a driver whose jar is in WINNOW_CLASSPATH");
  }

  private String withWholePath(String url) {
    Matcher sqlite = SQLITE_FILE.matcher(url);
    return sqlite.matches()
        ? "jdbc:sqlite:" + section.file(sqlite.group(1)) + sqlite.group(2)
        : url;
  }

  /** The key that says what an entry's fields are. */
  String entriesKey() {
    return section.name(feed == null ? "query" : "entries");
  }

  /** Whether there is a source, and it gives the same list whatever the date. */
  boolean isUndated() {
    if (!section.has(datedKey)) {
      return false;
    }
    String text = section.textIfSet(datedKey);
    return (feed == null && !text.contains("${"))
        ? section.get("query", SqlQuery::parse).dates() == 0
        : !text.contains("{date}");
  }

  void require(String problem) {
    if (!section.has("url")) {
      throw section.bad("url", problem);
    }
  }

  /** A variable that is not set may hold the date, and need not be set for every command. */
  void requireDate(String since) {
    if (isUndated() && !section.textIfSet(datedKey).contains("${")) {
      throw section.bad(datedKey, "needs {date} in it, since " + since);
    }
  }
}
