package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AmountUnit;
import winnow.entry.EntryRules;
import winnow.events.Target;
import winnow.http.Secrets;
import winnow.ledger.Binding;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.source.Source;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/**
 * The configuration file. Loading it checks every key and the plain values. Secrets, certificates
 * and jq are read when asked for, so a command needs only those that it uses; a worker asks for
 * all.
 */
public final class Config {
  private final Section root;
  private final Clock clock;
  private final Map<String, String> environment;
  private final ProviderConfig provider;
  private final SourceConfig source;
  private final StatementsConfig statements;
  private final Section ledger;
  private final Section monitoring;
  private final List<NotifyConfig> notify;
  private final Optional<LocalDate> holidayFilesEnd;
  private final @Nullable LakeConfig lake;
  private final Policy policy;
  private final EntryRules entryRules;
  private final String taskQueue;
  private final Secrets secrets = new Secrets();

  private Config(Section root, Map<String, String> environment, Clock clock) {
    this.environment = environment;
    this.root =
        root.only(
            "task_queue",
            "provider",
            "source",
            "ids",
            "calendar",
            "schedule",
            "ledger",
            "monitoring",
            "notify",
            "lake",
            "kafka",
            "amount_unit",
            "review",
            "statements",
            "retries",
            "hold_on");
    this.clock = clock;
    provider = new ProviderConfig(root.section("provider"));
    if (collects()) {
      root.section("provider").require("url");
    }
    source = new SourceConfig(root.section("source"));
    notify = NotifyConfig.readAll(root);
    ledger = root.section("ledger").only("url");
    monitoring = root.section("monitoring").only("listen");
    CalendarConfig days = CalendarConfig.read(root.section("calendar"), clock);
    BusinessCalendar calendar = days.calendar();
    holidayFilesEnd = days.filesEnd();
    statements = new StatementsConfig(root.section("statements"), calendar.zone(), clock);
    lake =
        root.mentions("lake")
            ? new LakeConfig(root.section("lake"), root.section("kafka"), calendar.zone())
            : null;
    taskQueue = root.optional("task_queue", Config::queueName).orElse("collections");
    AmountUnit amountUnit =
        root.optional("amount_unit", Config::amountUnit).orElse(AmountUnit.MAJOR);
    policy =
        provider.policy(
            calendar,
            notify.stream().map(NotifyConfig::subscription).toList(),
            ScheduleConfig.read(root.section("schedule"), source, calendar, clock).orElse(null),
            amountUnit,
            ReviewConfig.read(root.section("review"), source.isUndated()),
            Suppliers.memoize(this::binding)::get,
            BankConfig.retries(root));
    entryRules =
        new EntryRules(
            root.section("ids").only("pattern").optional("pattern", Pattern::compile).orElse(null),
            provider.hasOwnRequest(),
            amountUnit,
            provider.requestMentions("minor_units"));
  }

  private Binding binding() {
    return new Binding(
        namespace(), taskQueue, calendar().zone().getId(), collects() ? provider.origin() : null);
  }

  /** As the Temporal CLI finds it. */
  private String namespace() {
    try {
      ClientConfigProfile profile =
          ClientConfigProfile.load(
              LoadClientConfigProfileOptions.newBuilder().setEnvOverrides(environment).build());
      return Objects.requireNonNullElse(profile.getNamespace(), "default");
    } catch (IOException | RuntimeException e) {
      throw new ConfigException(
          "The Temporal connection settings (TEMPORAL_* or temporal.toml) cannot be read: "
              + Text.line(String.valueOf(e.getMessage()), 300));
    }
  }

  public static Config load(Path file, Map<String, String> environment, Clock clock) {
    return new Config(new Section(file, environment, "", YamlFile.read(file)), environment, clock);
  }

  private static String queueName(String name) {
    // It goes into Temporal's queries.
    checkArgument(
        name.matches("[\\w.:/@-]{1,100}"), "it may hold up to 100 letters, digits and . : / @ - _");
    return name;
  }

  private static AmountUnit amountUnit(String word) {
    return LowercaseEnum.find(AmountUnit.class, word)
        .orElseThrow(() -> new IllegalArgumentException("it must be major or minor"));
  }

  public String taskQueue() {
    return taskQueue;
  }

  public Clock clock() {
    return clock;
  }

  public Policy policy() {
    return policy;
  }

  public BusinessCalendar calendar() {
    return policy.calendar();
  }

  /** The last holiday in the files of {@code calendar.ics}. Empty if there are no such files. */
  public Optional<LocalDate> holidayFilesEnd() {
    return holidayFilesEnd;
  }

  public LocalDate today() {
    return calendar().dateOf(clock.instant());
  }

  public EntryRules entryRules() {
    return entryRules;
  }

  /** False if it has a lake and nothing that collects, so that its workers only archive. */
  public boolean collects() {
    return !root.mentions("lake")
        || Stream.of("provider", "source", "schedule", "statements", "retries")
            .anyMatch(root::mentions);
  }

  /** For a command that starts or decides a collection. */
  public void requireProvider() {
    if (!collects()) {
      throw root.bad(
          "provider", "is required for this. Without one, this configuration only archives");
    }
  }

  public ProviderConfig provider() {
    requireProvider();
    return provider;
  }

  public Optional<LakeConfig> lake() {
    return Optional.ofNullable(lake);
  }

  public LakeConfig requireLake() {
    return lake()
        .orElseThrow(() -> root.section("lake").bad("url", "is required for this command"));
  }

  /** The secrets that have been read so far. */
  public Secrets secrets() {
    return secrets;
  }

  public Optional<Source> source() {
    return source.read(secrets, calendar().zone(), clock);
  }

  /** The key that says what the fields of the source's entries are. */
  public String sourceEntriesKey() {
    return source.entriesKey();
  }

  /** For a daily run, which cannot do without one. */
  public void requireSource() {
    source.require("is required for a daily run");
  }

  /** The feed of what the bank says of debits. */
  public Optional<Source> statements() {
    return statements.read(secrets, clock);
  }

  public StatementsConfig bank() {
    return statements;
  }

  public void requireRetries() {
    if (!policy.retries().isOn()) {
      throw root.bad("retries", "is not set, so nothing is retried");
    }
  }

  public List<Target> targets() {
    return notify.stream().map(NotifyConfig::target).toList();
  }

  public Optional<InetSocketAddress> listen() {
    return monitoring.optional("listen", Config::address);
  }

  private static InetSocketAddress address(String text) {
    Matcher match = Pattern.compile("(.+):(\\d{1,5})").matcher(text);
    checkArgument(match.matches(), "it must be a host and a port, such as 127.0.0.1:9464");
    var address = new InetSocketAddress(match.group(1), Integer.parseInt(match.group(2)));
    checkArgument(!address.isUnresolved(), "its host is not known");
    return address;
  }

  public String ledgerUrl() {
    String url = Objects.requireNonNullElse(ledger.textOrNull("url"), "jdbc:sqlite:winnow.db");
    if (url.startsWith("jdbc:postgresql:")) {
      return url;
    }
    // SQLite's other forms can keep the ledger in memory, or turn its durability off.
    Matcher file = Pattern.compile("jdbc:sqlite:(?!file:)([^:?][^?]*)").matcher(url);
    if (!file.matches()) {
      throw ledger.bad(
          "url", "must be jdbc:sqlite:FILE, with no options, or jdbc:postgresql://HOST/DATABASE");
    }
    return "jdbc:sqlite:" + ledger.file(file.group(1));
  }

  public boolean hasLedger() {
    return Ledger.exists(ledgerUrl(), policy, clock);
  }

  /** For a command that must not make a ledger: a new one would know of no earlier charge. */
  public Ledger openExistingLedger() {
    if (!hasLedger()) {
      throw noLedger();
    }
    return openLedger();
  }

  public ConfigException noLedger() {
    return new ConfigException(
        "Nothing was done: there is no ledger at "
            + Ledger.nameOf(ledgerUrl())
            + ". Point ledger.url at the one that knows your earlier charges. If there are none, `winnow check` makes a new one.");
  }

  /** Makes the ledger if there is none. */
  public Ledger openLedger() {
    return Ledger.open(ledgerUrl(), policy, clock);
  }
}
