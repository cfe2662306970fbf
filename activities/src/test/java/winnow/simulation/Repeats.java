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
import winnow.entry.Lineage;
import winnow.ledger.RetryPolicy;
import winnow.ledger.bank.DueRetries;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.store.ListKind;
import winnow.workflows.format.Json;

/**
 * The retries and recollects of a simulation, and the checks of their limits. Lists are chosen at
 * one moment and stored at another, perhaps twice, so only the claim can keep them right.
 */
final class Repeats {
  private record Copy(Debit of, Lineage lineage) {}

  private record Choice(ListKind kind, List<Copy> copies) {}

  /** A list that is ready to be stored. */
  record Planned(ListHeader header, List<Debit> debits, Elements elements) {}

  private final Map<Debit, Debit> follows = new HashMap<>();
  private final Set<Debit> retries = new HashSet<>();
  private final List<Choice> choices = new ArrayList<>();
  private final Map<Debit, LocalDate> storedOn = new HashMap<>();
  private final Ledger ledger;
  private final Settings settings;
  private final Teller teller;
  private final BankReports bank;
  private final Dice dice;
  private final Clock time;

  Repeats(
      Ledger ledger, Settings settings, Teller teller, BankReports bank, Dice dice, Clock time) {
    this.ledger = ledger;
    this.settings = settings;
    this.teller = teller;
    this.bank = bank;
    this.dice = dice;
    this.time = time;
  }

  /**
   * Each copy gets a tag of its own, so that the audit can tell it from the entry that it follows.
   */
  Optional<Planned> plan(String name) {
    Choice choice =
        !choices.isEmpty() && dice.chance(25)
            ? dice.pick(choices)
            : dice.chance(65) ? dueRetries() : recollect();
    if (choice.copies().isEmpty()) {
      return Optional.empty();
    }
    choices.add(choice);
    LocalDate today = ledger.policy().calendar().dateOf(time.instant());
    LocalDate date = settings.businessDay(today, 0);
    Map<Debit, Lineage> copies = new LinkedHashMap<>();
    for (Copy copy : choice.copies()) {
      Debit of = copy.of();
      Debit debit =
          new Debit(
              name + "." + copies.size(), of.user(), of.reference(), of.cents(), of.due(), date);
      copies.put(debit, copy.lineage());
      follows.put(debit, of);
      storedOn.put(debit, today);
      if (choice.kind() == ListKind.RETRY) {
        retries.add(debit);
      }
    }
    return Optional.of(
        new Planned(
            new ListHeader(
                name, name, choice.kind(), today, date, "first", choice.kind() == ListKind.RETRY),
            List.copyOf(copies.keySet()),
            action -> copies.forEach((debit, lineage) -> action.accept(debit.json(), lineage))));
  }

  private Choice dueRetries() {
    List<Copy> copies = new ArrayList<>();
    DueRetries due = new DueRetries(ledger);
    due.expire();
    due.elements()
        .forEach(
            (json, lineage) ->
                copies.add(new Copy(teller.debits.get(json.path("tag").asText()), lineage)));
    copies.sort(Comparator.comparing(copy -> copy.of().tag()));
    return new Choice(ListKind.RETRY, copies);
  }

  /**
   * One returned entry, whatever has happened to it since, or by mistake one that was not returned.
   */
  private Choice recollect() {
    String which = dice.chance(85) ? "bank = 'returned'" : "outcome = 'collected'";
    List<Copy> found =
        ledger.read(
            tx ->
                tx.list(
                    "SELECT * FROM entry_now WHERE " + which + " ORDER BY list_id, position",
                    row -> {
                      Debit of =
                          teller.debits.get(Json.read(row.text("fields")).path("tag").asText());
                      return new Copy(
                          of, new Lineage(row.entryKey(), of.due(), first(of).date(), 1));
                    }));
    return new Choice(ListKind.RECOLLECT, found.isEmpty() ? found : List.of(dice.pick(found)));
  }

  /** A retry's or a recollect's list has the day on which it was stored as its own due date. */
  boolean isInAListDue(Debit debit, LocalDate due) {
    return due.equals(storedOn.get(debit));
  }

  private Debit first(Debit debit) {
    return follows.containsKey(debit) ? first(follows.get(debit)) : debit;
  }

  /** Promise 1's exception: an earlier charge that does not count against this entry. */
  boolean excuses(Debit debit, Debit earlier) {
    return bank.returned.contains(earlier)
        && (retries.contains(debit) || bank.returned.contains(follows.get(debit)));
  }

  /** The date from which a charge of its user counts against an entry. */
  LocalDate screenedFrom(Debit debit) {
    return first(debit).date();
  }

  /**
   * For the entries of a first send. {@code tried} are those on record as collected or rejected.
   */
  void checkAllowed(List<Debit> call, List<Debit> tried) {
    RetryPolicy policy = ledger.policy().retries();
    for (Debit debit : call) {
      Debit failed = follows.get(debit);
      if (failed != null && (retries.contains(debit) || bank.returned.contains(failed))) {
        assertThat(tried)
            .as("tries after the failure of %s", failed)
            .noneMatch(other -> failed.equals(follows.get(other)));
      }
      if (retries.contains(debit)) {
        // A purge forgets the tries of a reference that had not yet failed for a listed reason.
        long known =
            ledger.read(
                tx ->
                    tx.count(
                        "SELECT COUNT(*) FROM entry_now WHERE reference = ? AND outcome IN ('collected', 'rejected')",
                        debit.reference()));
        long retried =
            tried.stream()
                .filter(other -> retries.contains(other) && other.hasReferenceOf(debit))
                .count();
        assertThat(Math.max(known, 1 + retried))
            .as("tries before %s", debit)
            .isLessThan(policy.mostTries());
      }
    }
  }

  /** Whether this is a reason that only returns and retries give, and it is true of the entry. */
  boolean justifies(Debit debit, String reason, List<Debit> tried) {
    return switch (reason) {
      case "on hold, by Winnow, after AC04" -> bank.closedAccounts.contains(debit.user());
      case "a retry of it is planned", "it has had its last retry" ->
          ledger.policy().retries().isOn()
              && !follows.containsKey(debit)
              && tried.stream().anyMatch(debit::hasReferenceOf);
      case "it was already sent again after this failure" ->
          follows.containsKey(debit)
              && tried.stream().anyMatch(other -> follows.get(debit).equals(follows.get(other)));
      case "its retry is no longer due" -> retries.contains(debit);
      default -> false;
    };
  }

  boolean isCopy(Debit debit) {
    return follows.containsKey(debit);
  }
}
