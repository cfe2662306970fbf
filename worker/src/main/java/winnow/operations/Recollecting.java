package winnow.operations;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.temporal.client.WorkflowException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListDraft;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.shortfall.RecollectChoice;
import winnow.ledger.shortfall.RecollectChoice.Result;
import winnow.ledger.store.Act;
import winnow.ledger.store.DebtHistory;
import winnow.ledger.store.ListKind;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;
import winnow.workflows.format.Text;

/** Starts a new list from the stored entries of a date that were not collected. */
public final class Recollecting {
  private final Config config;
  private final Ledger ledger;
  private final RecollectChoice choice;
  private final Act act;
  private final ListHeader header;
  private final Map<Result, Long> results;

  /** Counts what would be taken, and changes nothing. */
  public Recollecting(Config config, Ledger ledger, RecollectChoice choice, Act act) {
    this(config, ledger, choice, act, act.by());
  }

  /** {@code starter} is who the list is on record as started by, if anybody gave a name. */
  public Recollecting(
      Config config, Ledger ledger, RecollectChoice choice, Act act, @Nullable String starter) {
    LocalDate later = choice.newDueDate();
    if (later != null && !later.isAfter(choice.date())) {
      throw new BadRequestException(
          "The new due date "
              + later
              + " must be later than "
              + choice.date()
              + ". Nothing was sent.");
    }
    new LedgerBinding(ledger).require();
    if (!choice.hasStoredList(ledger)) {
      throw new BadRequestException(
          "The ledger has no entries for "
              + choice.date()
              + ": it had no list, or they were purged. Nothing was sent.");
    }
    this.config = config;
    this.ledger = ledger;
    this.choice = choice;
    this.act = act;
    LocalDate due = Objects.requireNonNullElse(later, choice.date());
    String workflowId =
        "recollect-" + choice.date() + "-" + UUID.randomUUID().toString().substring(24);
    header =
        ListHeader.ofCommand(
            workflowId, ListKind.RECOLLECT, due, config.calendar().collectionDate(due), starter);
    results = choice.forEach(ledger, (element, lineage) -> {});
  }

  public boolean isEmpty() {
    return !results.containsKey(Result.TAKEN);
  }

  public ListHeader header() {
    return header;
  }

  public Elements elements() {
    return action -> {
      var unused = choice.forEach(ledger, action);
    };
  }

  /** How many entries are taken, and why the others are not. */
  public String summary() {
    String of = " that " + choice.date() + " has as " + choice.pick().word();
    return (isEmpty()
            ? "There is nothing to send again among the entries" + of + "."
            : "Taking " + Text.entries(requireNonNull(results.get(Result.TAKEN))) + of + ".")
        + results.entrySet().stream()
            .filter(result -> result.getKey() != Result.TAKEN)
            .map(
                result ->
                    " Leaving out "
                        + Text.entries(result.getValue())
                        + ": "
                        + why(result.getKey())
                        + ".")
            .collect(joining());
  }

  private static String why(Result result) {
    return switch (result) {
      case TAKEN, REPEAT -> "another entry of the same debt is taken";
      case COLLECTED ->
          "the debt has been collected (only `--outcome returned` sends one that the bank returned)";
      case TOO_MANY_WITHOUT_REFERENCE ->
          "the user has over "
              + Text.number(DebtHistory.MOST_OF_ONE_USER)
              + " entries with no reference on this date, so send them with references instead";
      case OPEN -> "another entry of the same debt has yet to be sent, or is in doubt";
      case FAILED_AGAIN -> "the debt was sent again since, and was rejected or returned";
      case PURGED ->
          "the date was purged, so the ledger no longer knows whether the debt was collected";
      case OTHER_UNIT ->
          "amount_unit has changed since it was stored, so it would be sent with another amount";
      case OTHER_AMOUNT -> "a later list has the same reference with another amount or currency";
      case LATER ->
          "one list charges a user only once without references, so recollect again afterwards";
    };
  }

  /** Stores the list, and starts the workflow that sends it. */
  public CollectionHandle start(Starter starter) {
    new ListStore(ledger, config.entryRules()).prepare(header, elements());
    String what =
        choice.pick().word()
            + (choice.newDueDate() == null ? "" : ", as due on " + choice.newDueDate());
    Act described = new Act(act.by(), what + (act.note() == null ? "" : ": " + act.note()));
    ledger.change(
        tx -> described.record(tx, "recollect", header.workflowId(), null, null, choice.date()));
    try {
      return starter.stored(header.workflowId(), header.runId(), header.dueDate());
    } catch (WorkflowException e) {
      // Left in place, the draft would keep its entries out of the next recollect.
      ListDraft.discard(ledger, header.runId());
      throw e;
    }
  }
}
