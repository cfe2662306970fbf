package winnow.ledger.again;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Scratch;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtChanges;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Details;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.RetryPlan;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.debt.SendRule;
import winnow.ledger.debt.SourceAnswer;
import winnow.ledger.debt.Try;
import winnow.ledger.debt.Way;
import winnow.ledger.intake.Elements;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * The debts that a retry or a recollect sends, each with its current details, and why the others
 * are left out. It keeps them in a temporary database until it is closed.
 */
public final class Choice implements Elements, AutoCloseable {
  private static final int MOST_NAMED = 20;

  private record Copy(JsonNode element, Lineage lineage) {}

  /** The debts that are asked for. Those of one user come together. */
  interface Wanted {
    void forEach(Tx tx, Consumer<Candidate> action);

    /** Null to keep each entry's own. */
    @Nullable LocalDate newDueDate();
  }

  private final Scratch scratch;
  private final Inserts copies;
  private final Wanted wanted;
  private final @Nullable SourceAnswers answers;
  private final boolean dryRun;
  private final TakenOfUser takenOfUser = new TakenOfUser();
  private final Map<Obstacle, Long> leftOut = new EnumMap<>(Obstacle.class);
  private final Map<String, Obstacle> firstLeftOut = new LinkedHashMap<>();
  private final List<String> toReview = new ArrayList<>();
  private long taken;
  private long changed;
  private long cancelledInReview;

  private Choice(Ledger ledger, Wanted wanted, @Nullable DatedSource source, boolean dryRun) {
    this.scratch = new Scratch(ledger.policy());
    this.copies = new Inserts(scratch.tables(), "INSERT INTO copy VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    this.wanted = wanted;
    this.dryRun = dryRun;
    LocalDate today = ledger.policy().calendar().dateOf(ledger.clock().instant());
    this.answers = source == null ? null : new SourceAnswers(scratch.tables(), source, today);
  }

  /** Asks the source, if there is one. Unless it is a dry run, the ledger keeps what that said. */
  static Choice of(Ledger ledger, Wanted wanted, @Nullable DatedSource source, boolean dryRun) {
    Choice choice = new Choice(ledger, wanted, source, dryRun);
    try {
      choice.make(ledger);
      return choice;
    } catch (RuntimeException e) {
      choice.close();
      throw e;
    }
  }

  private void make(Ledger ledger) {
    if (answers != null) {
      SourceAnswers source = answers;
      forEachCandidate(
          ledger,
          (tx, one) -> {
            if (one.askSource() && one.debt().daily() != null && beforeAsking(tx, one) == null) {
              source.want(one.debt());
            }
          });
      source.ask();
      if (!dryRun) {
        source.record(ledger);
      }
    }
    scratch
        .tables()
        .update(
            "CREATE TABLE copy (element, follows_list, follows_batch, follows_position, due_date, screen_from, try_number, details)");
    forEachCandidate(ledger, this::choose);
    copies.flush();
    for (List<String> some :
        Lists.partition(dryRun ? List.<String>of() : toReview, Debts.AT_ONCE)) {
      ledger.changeThenSleep(
          tx -> DebtChanges.apply(tx, new Debts(tx).of(some), UnaryOperator.identity()));
    }
  }

  private void forEachCandidate(Ledger ledger, BiConsumer<Tx, Candidate> action) {
    var unused =
        ledger.snapshot(
            tx -> {
              wanted.forEach(tx, one -> action.accept(tx, one));
              return true;
            });
  }

  /** What keeps a debt out whatever the source says. */
  static @Nullable Obstacle beforeAsking(Tx tx, Candidate one) {
    Debt debt = one.debt();
    Obstacle obstacle = SendRule.of(tx, debt, one.way(), debt.onHoldBy() != null);
    // A list that would only skip the debt must not keep its retry waiting.
    if (obstacle == null
        && debt.has(
            entry -> entry.isOpen() && (one.way() != Way.RETRY || entry.lineage() != null))) {
      return Obstacle.OPEN;
    }
    return obstacle != null ? obstacle : one.obstacle();
  }

  private void choose(Tx tx, Candidate one) {
    Obstacle obstacle = beforeAsking(tx, one);
    if (obstacle == null) {
      obstacle = takeIfConfirmed(tx, one);
    }
    String reference = one.debt().reference();
    if (obstacle != null) {
      leftOut.merge(obstacle, 1L, Long::sum);
      if (reference != null && firstLeftOut.size() < MOST_NAMED) {
        firstLeftOut.put(reference, obstacle);
      }
      if (reference != null && one.way() == Way.RETRY && RetryPlans.isEndedBy(obstacle)) {
        toReview.add(reference);
      }
    }
  }

  private @Nullable Obstacle takeIfConfirmed(Tx tx, Candidate one) {
    Debt debt = one.debt();
    Details details = debt.details();
    Debt.Daily daily = debt.daily();
    boolean confirmed = true;
    if (answers != null && daily != null) {
      String reference = requireNonNull(debt.reference());
      if (!answers.agrees(reference, daily)) {
        SourceAnswer answer = answers.about(reference, daily).orElse(null);
        confirmed = answer != null;
        details = answer != null && dryRun ? debt.with(answer).details() : details;
      }
    } else if (details != null) {
      details =
          new Details(
              details.entry(), details.problem(), false); // The source is not asked any more.
    }
    Obstacle obstacle = SendRule.ofDetails(tx, debt, details, one.way());
    if (!confirmed && (one.askSource() || obstacle == null)) {
      return Obstacle.NOT_CONFIRMED;
    }
    return obstacle != null ? obstacle : take(tx, one, requireNonNull(details).entry());
  }

  private @Nullable Obstacle take(Tx tx, Candidate one, Entry details) {
    Debt debt = one.debt();
    DebtEntry picked = requireNonNull(one.picked() != null ? one.picked() : debt.listing());
    LocalDate later = wanted.newDueDate();
    LocalDate due = later != null ? later : picked.dueDate();
    if (!takenOfUser.add(details, due, later != null)) {
      return Obstacle.ONE_AT_A_TIME;
    }
    Try last = debt.lastTry();
    EntryKey follows = last != null ? last.key() : picked.key();
    copies.add(
        details.fields() != null ? details.fields() : details.userJson(),
        follows.listId(),
        follows.batch(),
        follows.position(),
        due,
        later != null ? tx.calendar().collectionDate(later) : screenFrom(one, picked),
        debt.tries().size() + 1,
        requireNonNull(debt.details()).digest());
    taken++;
    if (one.way() != Way.RETRY) {
      changed += SendRule.needsReview(debt, details) ? 1 : 0;
      cancelledInReview +=
          debt.wasCancelledInReviewBeside(picked)
                  || debt.wasCancelledInReviewBeside(requireNonNull(debt.listing()))
              ? 1
              : 0;
    }
    return null;
  }

  private static LocalDate screenFrom(Candidate one, DebtEntry picked) {
    RetryPlan retry = one.debt().plannedRetry();
    return one.way() == Way.RETRY && retry != null ? retry.firstDate() : picked.screenFrom();
  }

  public long taken() {
    return taken;
  }

  /** How many of the entries or debts that were asked for are left out, and why. */
  public Map<Obstacle, Long> leftOut() {
    return leftOut;
  }

  /** The first references that are left out. */
  public Map<String, Obstacle> firstLeftOut() {
    return firstLeftOut;
  }

  /** Why the source could not confirm some debts, if that is so. It is fit for workflow history. */
  public @Nullable String sourceProblem() {
    return answers != null && leftOut.containsKey(Obstacle.NOT_CONFIRMED)
        ? answers.problem()
        : null;
  }

  /** Why a list of these must be held for review, if it must. */
  public @Nullable String review() {
    String why =
        (changed == 0
                ? ""
                : " It sends "
                    + Text.count(changed, "debt")
                    + " with a higher amount, or another user or currency, than the debit that failed.")
            + (cancelledInReview == 0
                ? ""
                : " It takes "
                    + Text.entries(cancelledInReview)
                    + " that somebody cancelled in a list that was held for review.");
    return why.isEmpty() ? null : why.strip();
  }

  @Override
  public void forEach(BiConsumer<JsonNode, @Nullable Lineage> action) {
    scratch
        .tables()
        .forEach(
            "SELECT * FROM copy ORDER BY rowid",
            row -> new Copy(Json.read(row.text("element")), requireNonNull(row.lineage())),
            copy -> action.accept(copy.element(), copy.lineage()));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
