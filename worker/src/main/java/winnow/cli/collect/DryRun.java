package winnow.cli.collect;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.cli.support.Exit;
import winnow.cli.support.TemporaryFolder;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.entry.Entry;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.LargeEntries;
import winnow.ledger.sending.DryRunPreview;
import winnow.provider.RequestWriter;
import winnow.provider.WrittenRequest;
import winnow.report.Wording;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * Shows the counts and sums, what review would say, the first request, and each entry. It changes
 * nothing.
 */
final class DryRun {
  private final Terminal terminal;
  private final Config config;
  private final Set<String> findings = new LinkedHashSet<>();
  private final LargeEntries large;
  private @Nullable String firstRequest;

  /** The fields of the request that have been null in every batch so far. */
  private @Nullable Set<String> nullFields;

  private boolean failed;

  DryRun(Terminal terminal, Config config) {
    this.terminal = terminal;
    this.config = config;
    this.large = new LargeEntries(config.policy().review());
  }

  int show(CollectionJob job) {
    LocalDate date = job.header().collectionDate();
    try (TemporaryFolder folder = new TemporaryFolder();
        Ledger ledger = open(folder)) {
      // The totals come first, and a million lines do not fit in memory.
      Path lines = folder.file("entries.txt");
      DryRunPreview.Summary summary;
      try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(lines))) {
        summary =
            new DryRunPreview(
                    ledger, config.entryRules(), config.provider().protocol(), job.header())
                .run(job.elements().get(), batch -> note(batch, out));
        if (out.checkError()) {
          throw new IOException("the disk may be full");
        }
      }
      terminal.say("Dry run for the collection date " + date + ". Nothing is sent or stored.");
      showTotals(summary);
      showWaits(ledger, date);
      showRequest();
      try (Stream<String> entries = Files.lines(lines)) {
        entries.forEach(terminal::say);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The dry run could not use the temporary folder: " + e.getMessage(), e);
    }
    return failed ? Exit.FAILED : Exit.DONE;
  }

  /** Where there is no ledger yet, an empty one stands in for it. */
  private Ledger open(TemporaryFolder folder) {
    if (config.hasLedger()) {
      Ledger ledger = config.openLedger();
      try {
        new LedgerBinding(ledger).require();
      } catch (LedgerBinding.MismatchException e) {
        ledger.close();
        throw e;
      }
      return ledger;
    }
    terminal.note(
        "There is no ledger at "
            + Ledger.nameOf(config.ledgerUrl())
            + " yet, so nobody counts as charged.");
    return Ledger.open("jdbc:sqlite:" + folder.file("winnow.db"), config.policy(), config.clock());
  }

  private void showTotals(DryRunPreview.Summary summary) {
    terminal.say(
        "Would send "
            + Text.entries(summary.toSend())
            + ", and keep out "
            + Text.entries(summary.keptOut())
            + ".");
    for (Amounts.Sum sum : summary.amounts().sums()) {
      String what = sum.outcome() == Outcome.PENDING ? "to send" : sum.outcome().word();
      String money = Text.money(sum.currency(), sum.value());
      terminal.say("  " + money + "  " + what + "  (" + Text.entries(sum.entries()) + ")");
    }
    terminal.say(
        "Review: "
            + (summary.review() == null ? "nothing would hold this list." : summary.review())
            + large.sentence().map(names -> " " + names).orElse(""));
  }

  private void showWaits(Ledger ledger, LocalDate date) {
    new Brake(ledger)
        .reason()
        .ifPresent(why -> terminal.say("It would wait: the brake is on (" + why + ")."));
    BusinessCalendar calendar = config.calendar();
    calendar
        .closedFor(date, config.clock().instant())
        .map(closed -> calendar.show(closed.until()) + ": " + closed.why())
        .ifPresent(when -> terminal.say("It would wait until " + when + "."));
    findings.stream().limit(10).forEach(terminal::say);
  }

  private void showRequest() {
    if (nullFields != null && !nullFields.isEmpty()) {
      terminal.say(
          "Null in the request for every entry: "
              + String.join(", ", nullFields)
              + ". Is a name in provider.request misspelled?");
    }
    if (firstRequest != null) {
      // As it is sent. JSON has no raw control character, and its other characters drive no
      // terminal.
      terminal.out().println("First request: " + firstRequest);
    }
  }

  private void note(DryRunPreview.Batch batch, PrintWriter out) {
    for (Entry entry : batch.send()) {
      large.add(entry);
      out.println(
          "  "
              + entry.userId()
              + "  send"
              + (entry.reference() == null ? "" : "  " + entry.reference())
              + entry.money().map(money -> "  " + money).orElse(""));
    }
    batch.keptOut().forEach(entry -> out.println("  " + Wording.leftOut(entry)));
    if (batch.waitFor() != null) {
      findings.add("A batch would first wait for a call of " + batch.waitFor() + ".");
    }
    if (batch.request() instanceof WrittenRequest.Body body) {
      firstRequest = firstRequest == null ? body.bytes().utf8() : firstRequest;
      if (nullFields == null) {
        nullFields = new LinkedHashSet<>(RequestWriter.nullFields(body, batch.send()));
      } else if (!nullFields.isEmpty()) {
        nullFields.retainAll(RequestWriter.nullFields(body, batch.send()));
      }
    } else if (batch.request() instanceof WrittenRequest.Failed failure) {
      failed = true;
      findings.add(
          "A batch would need attention, with nothing sent. "
              + (failure.detail().isEmpty() ? failure.why() : failure.detail()));
    }
  }
}
