package winnow.operations;

import java.time.LocalDate;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.again.Choice;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.store.Act;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;
import winnow.starter.CollectionHandle;
import winnow.starter.TemporalStarter;
import winnow.workflows.format.Text;

/** Starts a new list from debts that were not collected. It keeps its choice until it is closed. */
public final class Recollecting implements AutoCloseable {
  private final Config config;
  private final Ledger ledger;
  private final RecollectChoice wanted;
  private final Act act;
  private final Choice choice;
  private final ListHeader header;

  /** The date that the act is on record for. */
  private final LocalDate date;

  /**
   * Asks the source and chooses the debts. It sends nothing.
   *
   * @param starter who the list is on record as started by, if anybody gave a name
   */
  public Recollecting(
      Config config,
      Ledger ledger,
      RecollectChoice wanted,
      Act act,
      @Nullable String starter,
      boolean dryRun) {
    this.config = config;
    this.ledger = ledger;
    this.wanted = wanted;
    this.act = act;
    this.date =
        wanted.subject() instanceof RecollectChoice.OfDate day ? day.date() : config.today();
    new LedgerBinding(ledger).require();
    requireSense();
    choice =
        wanted.choose(
            ledger, DatedSource.of(config.source().orElse(null), config.entryRules()), dryRun);
    LocalDate due = Objects.requireNonNullElse(wanted.newDueDate(), date);
    String workflowId = "recollect-" + date + "-" + UUID.randomUUID().toString().substring(24);
    header =
        ListHeader.ofCommand(
                workflowId, ListKind.RECOLLECT, due, config.calendar().collectionDate(due), starter)
            .ofRecollect(isByName(), choice.review());
  }

  private boolean isByName() {
    return wanted.subject() instanceof RecollectChoice.Named;
  }

  private void requireSense() {
    LocalDate later = wanted.newDueDate();
    if (later != null && !later.isAfter(date)) {
      throw new BadInputException(
          "The new due date " + later + " must be later than " + date + ". Nothing was sent.");
    } else if (isByName() && act.note() == null) {
      throw new BadInputException(
          "Nothing was sent: a recollect of named debts needs a note that says why.");
    } else if (!isByName() && !ledger.read(tx -> ListRow.hasEntriesOn(tx, date))) {
      throw new BadInputException(
          "The ledger has no entries for "
              + date
              + ": it had no list, or they were purged. Nothing was sent.");
    }
  }

  public boolean isEmpty() {
    return choice.taken() == 0;
  }

  /** Whether some debts are left out because the source could not be read. */
  public boolean sourceIsDown() {
    return choice.sourceProblem() != null;
  }

  public ListHeader header() {
    return header;
  }

  public Elements elements() {
    return choice;
  }

  /** How many are taken, and why the others are not. It is fit for workflow history. */
  public String summary() {
    StringBuilder text = new StringBuilder();
    if (wanted.subject() instanceof RecollectChoice.OfDate day) {
      String of = " that " + date + " has as " + day.pick().word() + ".";
      text.append(
          isEmpty()
              ? "There is nothing to send again among the entries" + of
              : "Taking " + Text.entries(choice.taken()) + of);
      choice.leftOut().forEach((why, count) -> text.append(leavingOut(Text.entries(count), why)));
    } else {
      text.append(
          isEmpty()
              ? "There is nothing to send."
              : "Taking " + Text.count(choice.taken(), "debt") + ".");
      choice
          .firstLeftOut()
          .forEach((reference, why) -> text.append(leavingOut(Text.line(reference, 256), why)));
      long more =
          choice.leftOut().values().stream().mapToLong(Long::longValue).sum()
              - choice.firstLeftOut().size();
      text.append(more > 0 ? " Leaving out " + Text.number(more) + " more." : "");
    }
    return text
        + (sourceIsDown()
            ? " " + choice.sourceProblem() + " Run this again once the source works."
            : "");
  }

  private static String leavingOut(String what, Obstacle why) {
    return " Leaving out " + what + ": " + why.reason() + ".";
  }

  /** Stores the list, and starts the workflow that sends it. */
  public CollectionHandle start(TemporalStarter starter) {
    new ListStore(ledger, config.entryRules()).prepare(header, choice);
    String what =
        (wanted.subject() instanceof RecollectChoice.OfDate day
                ? day.pick().word()
                : "by reference")
            + (wanted.newDueDate() == null ? "" : ", as due on " + wanted.newDueDate());
    Act described = act.about(what);
    ledger.change(tx -> described.record(tx, "recollect", header.workflowId(), null, null, date));
    return starter.stored(header.workflowId(), header.runId(), header.dueDate());
  }

  @Override
  public void close() {
    choice.close();
  }
}
