package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.again.Choice;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.DueRetries;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.store.ListKind;
import winnow.provider.Attempt;
import winnow.workflows.format.Json;

/**
 * The retries and recollects of a simulation, and the checks of their limits. Lists are chosen at
 * one moment and stored at another, perhaps twice, so only the claim can keep them right.
 */
final class Repeats {
  /**
   * {@code details} are those that it is sent with, and {@code follows} the entry that it follows.
   */
  private record Copy(Debit details, Debit follows, Lineage lineage) {}

  private record Chosen(ListKind kind, boolean named, String review, List<Copy> copies) {}

  /** A list that is ready to be stored. */
  record Planned(ListHeader header, List<Debit> debits, Elements elements) {}

  private final Map<Debit, Copy> copies = new HashMap<>();
  private final Set<Debit> retries = new HashSet<>();
  private final Set<Debit> named = new HashSet<>();
  private final List<Chosen> choices = new ArrayList<>();
  private final Map<Debit, LocalDate> listDue = new HashMap<>();
  private final Ledger ledger;
  private final Settings settings;
  private final Teller teller;
  private final BankReports bank;
  private final Billing billing;
  private final Dice dice;
  private final Clock time;

  Repeats(
      Ledger ledger,
      Settings settings,
      Teller teller,
      BankReports bank,
      Billing billing,
      Dice dice,
      Clock time) {
    this.ledger = ledger;
    this.settings = settings;
    this.teller = teller;
    this.bank = bank;
    this.billing = billing;
    this.dice = dice;
    this.time = time;
  }

  /**
   * Each copy gets a tag of its own, so that the audit can tell it from the entry that it follows.
   */
  Optional<Planned> plan(String name) {
    int roll = dice.below(100);
    Chosen chosen =
        !choices.isEmpty() && roll < 20
            ? dice.pick(choices)
            : roll < 60 ? dueRetries() : roll < 95 ? recollect() : mistake();
    if (chosen.copies().isEmpty()) {
      return Optional.empty();
    }
    choices.add(chosen);
    // A recollect of a date that is still to come waits for that date.
    LocalDate due =
        chosen.copies().stream()
            .filter(copy -> chosen.kind() == ListKind.RECOLLECT && !chosen.named())
            .map(copy -> copy.lineage().dueDate())
            .reduce(today(), BinaryOperator.maxBy(Comparator.naturalOrder()));
    LocalDate date = settings.businessDay(due, 0);
    Map<Debit, Lineage> list = new LinkedHashMap<>();
    for (Copy copy : chosen.copies()) {
      Debit of = copy.details();
      Debit debit =
          new Debit(
              name + "." + list.size(),
              of.user(),
              of.reference(),
              of.cents(),
              copy.lineage().dueDate(),
              date);
      list.put(debit, copy.lineage());
      copies.put(debit, copy);
      listDue.put(debit, due);
      (chosen.kind() == ListKind.RETRY ? retries : chosen.named() ? named : new HashSet<Debit>())
          .add(debit);
    }
    return Optional.of(
        new Planned(
            new ListHeader(
                    name, name, chosen.kind(), due, date, "first", chosen.kind() == ListKind.RETRY)
                .ofRecollect(chosen.named(), chosen.review()),
            List.copyOf(list.keySet()),
            action -> list.forEach((debit, lineage) -> action.accept(debit.json(), lineage))));
  }

  private LocalDate today() {
    return ledger.policy().calendar().dateOf(time.instant());
  }

  private Chosen dueRetries() {
    RetryPlans.expire(ledger);
    return chosen(
        ListKind.RETRY,
        false,
        source -> new DueRetries(ledger, source).choose(dice.chance(50), false));
  }

  private Chosen recollect() {
    Debit some = dice.pick(List.copyOf(teller.debits.values()));
    boolean byName = some.reference() != null && dice.chance(35);
    RecollectChoice wanted =
        byName
            ? new RecollectChoice(new RecollectChoice.Named(List.of(some.reference())), null)
            : new RecollectChoice(
                some.date(),
                dice.chance(50)
                    ? RecollectChoice.Pick.RETURNED
                    : dice.pick(List.of(RecollectChoice.Pick.values())),
                null);
    return chosen(ListKind.RECOLLECT, byName, source -> wanted.choose(ledger, source, false));
  }

  private Chosen chosen(ListKind kind, boolean byName, Function<DatedSource, Choice> choose) {
    List<Copy> found = new ArrayList<>();
    try (Choice choice = choose.apply(billing.source())) {
      choice.forEach(
          (json, lineage) -> {
            Debit details = billing.debit(json.path("tag").asText());
            billing.checkConfirmed(details);
            found.add(new Copy(details, at(lineage.follows()), lineage));
          });
      found.sort(Comparator.comparing(copy -> copy.details().tag()));
      return new Chosen(kind, byName, choice.review(), found);
    }
  }

  /** Null if a purge has removed it. */
  private Debit at(EntryKey key) {
    return ledger
        .read(
            tx ->
                tx.find(
                    "SELECT fields FROM entry WHERE list_id = ? AND batch = ? AND position = ?",
                    row -> teller.debits.get(Json.read(row.text("fields")).path("tag").asText()),
                    key.listId(),
                    key.batch(),
                    key.position()))
        .orElse(null);
  }

  /** A copy of any collected entry, whatever has happened to it since, as no chooser would make. */
  private Chosen mistake() {
    List<Copy> found =
        ledger.read(
            tx ->
                tx.list(
                    "SELECT * FROM entry_now WHERE outcome = 'collected' ORDER BY list_id, position",
                    row -> {
                      Debit of =
                          teller.debits.get(Json.read(row.text("fields")).path("tag").asText());
                      return new Copy(
                          of, of, new Lineage(row.entryKey(), of.due(), screenedFrom(of), 1, 0));
                    }));
    return new Chosen(
        ListKind.RECOLLECT, false, null, found.isEmpty() ? found : List.of(dice.pick(found)));
  }

  /** A retry's or a recollect's list has a due date of its own. */
  boolean isInAListDue(Debit debit, LocalDate due) {
    return due.equals(listDue.get(debit));
  }

  private Debit first(Debit debit) {
    return isCopy(debit) && copies.get(debit).follows() != null
        ? first(copies.get(debit).follows())
        : debit;
  }

  /**
   * Only its copies are the same debt as an entry with no reference, since each has its own tag.
   */
  boolean isSameDebt(Debit one, Debit other) {
    return one.reference() != null ? one.hasReferenceOf(other) : first(one).equals(first(other));
  }

  /** Promise 1's exception: an earlier charge that does not count against this entry. */
  boolean excuses(Debit debit, Debit earlier) {
    return bank.returned.contains(earlier)
        && isCopy(debit)
        && (retries.contains(debit)
            || bank.returned.stream().anyMatch(other -> isSameDebt(debit, other)));
  }

  /** The date from which a charge of its user counts against an entry. */
  LocalDate screenedFrom(Debit debit) {
    return !isCopy(debit)
        ? debit.date()
        : debit.reference() == null
            ? first(debit).date()
            : copies.get(debit).lineage().screenFrom();
  }

  /**
   * For the entries of a first send. {@code tried} are those on record as collected or rejected.
   */
  void checkAllowed(Attempt attempt, List<Debit> call, List<Debit> tried) {
    for (Debit debit : call) {
      List<Debit> earlier = tried.stream().filter(other -> isSameDebt(debit, other)).toList();
      int number = attempt.call().debits().get(call.indexOf(debit)).tryNumber();
      // A purge forgets the rejections of a debt that was never charged or retried.
      assertThat(number)
          .as("the try number of %s", debit)
          .isBetween(billing.hasPurged ? 1 : earlier.size() + 1, earlier.size() + 1);
      if (retries.contains(debit)) {
        assertThat(number)
            .as("the try of %s", debit)
            .isLessThanOrEqualTo(ledger.policy().retries().mostTries());
      }
      if (isCopy(debit)) {
        Copy copy = copies.get(debit);
        assertThat(earlier)
            .as("tries after %s", copy.follows())
            .noneMatch(
                other ->
                    isCopy(other)
                        && copies.get(other).lineage().follows().equals(copy.lineage().follows()));
        billing.checkCurrent(copy.details());
      }
      if (!named.contains(debit) && debit.reference() != null) {
        billing.checkNeedsNoPerson(debit.reference());
      }
    }
  }

  /**
   * Whether this is a reason that only the rule for sending again gives, and it is true of the
   * entry.
   */
  boolean justifies(Debit debit, String reason, List<Debit> tried) {
    boolean wasTried = tried.stream().anyMatch(other -> isSameDebt(debit, other));
    boolean wasReturned = bank.returned.stream().anyMatch(other -> isSameDebt(debit, other));
    if (reason.equals("on hold, by Winnow, after AC04")) {
      return bank.closedAccounts.contains(debit.user());
    }
    return Stream.of(Obstacle.values())
        .filter(obstacle -> obstacle.reason().equals(reason))
        .anyMatch(
            obstacle ->
                switch (obstacle) {
                  case WITHDRAWN -> billing.withdrawn.contains(debit.reference());
                  case IN_QUESTION -> billing.hasQuestions();
                  case RETURNED, STOPPED_BY_CUSTOMER, TRIED_THREE_TIMES, PAID_ANOTHER_WAY ->
                      wasReturned;
                  case RETRY_PLANNED, RETRIES_OVER ->
                      ledger.policy().retries().isOn() && !isCopy(debit) && wasTried;
                  case SENT_SINCE, RECOLLECT_REJECTED, SENT_TODAY -> isCopy(debit) && wasTried;
                  case DUE_LATER -> named.contains(debit) && !wasTried;
                  case NOT_DUE -> retries.contains(debit);
                  case DETAILS_CHANGED -> isCopy(debit) && debit.reference() != null;
                  default -> false;
                });
  }

  boolean isCopy(Debit debit) {
    return copies.containsKey(debit);
  }
}
