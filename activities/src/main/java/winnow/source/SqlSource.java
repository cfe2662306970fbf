package winnow.source;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import winnow.entry.AccountData;
import winnow.http.Secrets;
import winnow.workflows.format.Text;

/** A database whose query gives the entries. It connects anew for each fetch. */
public final class SqlSource implements Source {
  /** The driver logs a URL that it cannot parse. That is off only while this reference is held. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  /** Drivers take a password as {@code password=...} or as {@code user/...@} in the URL. */
  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile("(?i)(?<=password=|pwd=)[^&;]+|[^:/@]+(?=@)");

  /** Where a database is, and who logs in. It holds secrets, so it prints none of itself. */
  public record Login(String url, @Nullable String user, @Nullable String password) {
    /** Throws {@link IllegalArgumentException} if no driver takes the URL. */
    public Login {
      DRIVER_LOG.setLevel(Level.OFF);
      try {
        var unused = DriverManager.getDriver(url);
      } catch (SQLException e) {
        throw new IllegalArgumentException("no driver takes it", e);
      }
    }

    @Override
    public String toString() {
      return "Login";
    }
  }

  private final Login login;
  private final SqlQuery query;
  private final ZoneId zone;
  private final boolean confirm;
  private final Secrets secrets = new Secrets();

  /** {@code zone} is the calendar's, and {@code confirm} is {@code source.confirm}. */
  public SqlSource(Login login, SqlQuery query, ZoneId zone, boolean confirm) {
    this.login = login;
    this.query = query;
    this.zone = zone;
    this.confirm = confirm;
    secrets.add(login.url());
    PASSWORD_IN_URL.matcher(login.url()).results().forEach(found -> secrets.add(found.group()));
    if (login.password() != null) {
      secrets.add(login.password());
    }
  }

  @Override
  public Fetch due(LocalDate date) {
    return new SqlFetch(this, date, LONGEST_SILENCE);
  }

  @Override
  public boolean confirmsDebts() {
    return confirm && query.dates() > 0;
  }

  private boolean isSqlite() {
    return login.url().startsWith("jdbc:sqlite:");
  }

  private boolean isPostgresql() {
    return login.url().startsWith("jdbc:postgresql:");
  }

  Connection connect() throws SQLException {
    Properties options = new Properties();
    if (isSqlite()) {
      SQLiteConfig file = new SQLiteConfig();
      file.setReadOnly(true); // Nor is a file that is missing made.
      file.setBusyTimeout(30_000);
      options = file.toProperties();
    } else if (isPostgresql()) {
      options.setProperty("ApplicationName", "winnow");
      options.setProperty("loginTimeout", "30");
      options.setProperty("maxResultBuffer", "64M"); // For the rows of one round trip.
    }
    if (login.user() != null) {
      options.setProperty("user", login.user());
    }
    if (login.password() != null) {
      options.setProperty("password", login.password());
    }
    return DriverManager.getConnection(login.url(), options);
  }

  /** Begins the read-only transaction, and gives the query with its date bound. */
  PreparedStatement prepare(Connection connection, LocalDate date) throws SQLException {
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    if (isPostgresql()) {
      // Otherwise the day of a timestamptz would depend on the zone of the worker's machine.
      try (PreparedStatement setZone =
          connection.prepareStatement("SELECT set_config('TimeZone', ?, true)")) {
        setZone.setString(1, zone.getId());
        setZone.execute();
      }
    }
    PreparedStatement statement = connection.prepareStatement(query.text());
    statement.setFetchSize(2000);
    for (int parameter = 1; parameter <= query.dates(); parameter++) {
      // SQLite has no dates, and its driver would bind milliseconds.
      statement.setObject(parameter, isSqlite() ? date.toString() : date);
    }
    return statement;
  }

  SourceException failure(String what) {
    return new SourceException("The source's database " + what + ".", null);
  }

  /** The message goes to history, so what may quote a row is kept for the detail. */
  SourceException failure(String what, Exception cause) {
    String whole =
        secrets.blank(String.valueOf(cause.getMessage())).strip().replaceFirst("\\.$", "");
    boolean aboutAValue =
        cause instanceof SQLException sql && String.valueOf(sql.getSQLState()).startsWith("22");
    String unquoted = aboutAValue ? whole.replaceFirst("(?s)[\"'].*", "[...]") : whole;
    String shown =
        AccountData.blank(Text.line(unquoted.lines().findFirst().orElse(""), 300), List.of());
    return new SourceException(
        "The source's database " + what + ": " + shown + ".",
        shown.equals(whole) ? null : Text.line(whole.replaceAll("\\s+", " "), 1000));
  }
}
