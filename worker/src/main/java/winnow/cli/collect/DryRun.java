package winnow.cli.collect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import winnow.cli.support.Exit;
import winnow.cli.support.TemporaryFolder;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.jq.Expression;
import winnow.ledger.db.Ledger;
import winnow.ledger.sending.DryRunPreview;
import winnow.ledger.store.Brake;
import winnow.provider.Protocol;
import winnow.report.Wording;
import winnow.workflows.format.Text;

/** Shows who would be sent or kept out, and the first request. It changes nothing. */
final class DryRun {
  private final Terminal terminal;
  private final Config config;
  private final Protocol protocol;
  private @Nullable String firstRequest;
  private long toSend;
  private long keptOut;
  private boolean failed;

  DryRun(Terminal terminal, Config config) {
    this.terminal = terminal;
    this.config = config;
    this.protocol = config.provider().protocol();
  }

  int show(CollectionJob job) {
    LocalDate date = config.calendar().collectionDate(job.date());
    terminal.say("Dry run for the collection date " + date + ". Nothing is sent or stored.");
    try (TemporaryFolder scratch = new TemporaryFolder();
        Ledger ledger = open(scratch)) {
      new DryRunPreview(ledger, config.entryRules())
          .preview(job.date(), job.daily(), due -> job.feed().get(), this::show);
      new Brake(ledger)
          .reason()
          .ifPresent(why -> terminal.say("It would wait: the brake is on (" + why + ")."));
    }
    config
        .calendar()
        .closedFor(date, config.clock().instant())
        .ifPresent(
            closed ->
                terminal.say(
                    "It would wait until "
                        + config.calendar().show(closed.until())
                        + ": "
                        + closed.why()
                        + "."));
    terminal.say(
        "Would send " + Text.entries(toSend) + ", and keep out " + Text.entries(keptOut) + ".");
    if (firstRequest != null) {
      terminal.say("First request: " + firstRequest);
    }
    return failed ? Exit.FAILED : Exit.DONE;
  }

  /** Where there is no ledger yet, an empty one stands in for it. */
  private Ledger open(TemporaryFolder scratch) {
    String url = config.ledgerUrl();
    if (!url.startsWith("jdbc:sqlite:") || Files.exists(Path.of(Ledger.nameOf(url)))) {
      return config.openLedger();
    }
    terminal.note(
        "There is no ledger at " + Ledger.nameOf(url) + " yet, so nobody counts as charged.");
    return Ledger.open("jdbc:sqlite:" + scratch.file("winnow.db"), config.policy(), config.clock());
  }

  private void show(DryRunPreview.Preview batch) {
    batch
        .send()
        .forEach(
            entry ->
                terminal.say(
                    "  "
                        + entry.userId()
                        + "  send"
                        + (entry.reference() == null ? "" : "  " + entry.reference())));
    batch.keptOut().forEach(entry -> terminal.say("  " + Wording.leftOut(entry)));
    toSend += batch.send().size();
    keptOut += batch.keptOut().size();
    if (batch.waitFor() != null) {
      terminal.say("This batch would first wait for a call of " + batch.waitFor() + ".");
    }
    if (batch.send().isEmpty()) {
      return;
    }
    try {
      String request =
          protocol.write(batch.send(), new UUID(0, 0).toString(), batch.collectionDate()).utf8();
      firstRequest = firstRequest == null ? request : firstRequest;
    } catch (Expression.FailedException e) {
      failed = true;
      terminal.say("This batch would be parked, with nothing sent. " + e.getMessage());
    }
  }
}
