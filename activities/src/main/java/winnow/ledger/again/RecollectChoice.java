package winnow.ledger.again;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.References;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.Try;
import winnow.ledger.debt.Way;
import winnow.ledger.store.ListKind;
import winnow.workflows.Outcome;
import winnow.workflows.format.LowercaseEnum;

/**
 * What a person asks a recollect to send.
 *
 * @param newDueDate null to keep each entry's own
 */
public record RecollectChoice(Subject subject, @Nullable LocalDate newDueDate) {
  /** Which debts. */
  public sealed interface Subject {}

  /** The debts of a collection date or a due date whose entries had one outcome. */
  public record OfDate(LocalDate date, Pick pick) implements Subject {}

  /** The debts that a person names. */
  public record Named(List<String> references) implements Subject {}

  /** Which of a date's entries are wanted. */
  public enum Pick implements LowercaseEnum {
    SKIPPED(Outcome.SKIPPED, Way.RECOLLECT_UNSENT),
    REJECTED(Outcome.REJECTED, Way.RECOLLECT_REJECTED),
    CANCELLED(Outcome.CANCELLED, Way.RECOLLECT_UNSENT),
    RETURNED(Outcome.COLLECTED, Way.RECOLLECT_RETURNED);

    private final Outcome outcome;
    private final Way way;

    Pick(Outcome outcome, Way way) {
      this.outcome = outcome;
      this.way = way;
    }

    public Way way() {
      return way;
    }

    /** The one that takes this entry, if any does. */
    public static Optional<Pick> of(DebtEntry entry) {
      return Stream.of(values()).filter(pick -> pick.takes(entry)).findAny();
    }

    /** A retry that was skipped stays due, and is sent by the next retry run. */
    boolean takes(DebtEntry entry) {
      return entry.outcome() == outcome
          && !(this == SKIPPED && entry.list().kind() == ListKind.RETRY);
    }
  }

  public RecollectChoice(LocalDate date, Pick pick, @Nullable LocalDate newDueDate) {
    this(new OfDate(date, pick), newDueDate);
  }

  /** {@code source} is null if debts are not confirmed. A dry run changes nothing. */
  public Choice choose(Ledger ledger, @Nullable DatedSource source, boolean dryRun) {
    Choice.Wanted wanted =
        new Choice.Wanted() {
          @Override
          public void forEach(Tx tx, Consumer<Candidate> action) {
            if (subject instanceof OfDate day) {
              forEachOf(tx, day, action);
            } else {
              forEachOf(tx, (Named) subject, action);
            }
          }

          @Override
          public @Nullable LocalDate newDueDate() {
            return newDueDate;
          }
        };
    return Choice.of(ledger, wanted, source, dryRun);
  }

  private static void forEachOf(Tx tx, OfDate day, Consumer<Candidate> action) {
    Predicate<DebtEntry> picked =
        entry ->
            day.pick().takes(entry)
                && (entry.list().collectionDate().equals(day.date())
                    || entry.list().dueDate().equals(day.date()));
    new Debts(tx)
        .forEachOn(
            day.date(),
            day.pick().outcome,
            found -> {
              if (picked.test(found.entry())) {
                action.accept(
                    new Candidate(
                        found.debt(),
                        found.entry(),
                        day.pick().way,
                        found.isFirst(picked) ? null : Obstacle.REPEAT,
                        true));
              }
            });
  }

  private static void forEachOf(Tx tx, Named named, Consumer<Candidate> action) {
    for (Debt debt :
        new Debts(tx).of(named.references().stream().map(References::keyOf).distinct().toList())) {
      Try last = debt.lastTry();
      action.accept(
          new Candidate(debt, last == null ? null : last.entry(), Way.RECOLLECT_NAMED, null, true));
    }
  }
}
