package winnow.operations;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.DebtOwners;
import winnow.ledger.query.UserRecord;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

/** Finds one user or one attempt in the ledger. */
public record Searches(Ledger ledger) {
  /**
   * A user, and what the ledger holds on them.
   *
   * @param reference set if one debt was asked for. The record then has only that debt's entries
   * @param note what else the person who asked should know
   */
  public record FoundUser(
      UserId id, UserRecord record, @Nullable String reference, @Nullable String note) {}

  /** By a user's ID, or else by a reference or a debit ID. */
  public FoundUser user(String typed) {
    String id = idMeantBy(typed);
    // Entries that came without an ID are stored under these keys, and may be anybody's.
    if (id.isBlank() || id.equals("null")) {
      throw new BadInputException("\"" + id + "\" is not an ID.");
    }
    UserId user = UserId.typed(id);
    UserRecord person = UserRecord.find(ledger, user);
    if (person.isUnknown()
        || (person.isOnlyInBankLines() && new DebtOwners(ledger).ofReference(id).isPresent())) {
      return debt(id);
    }
    boolean ambiguous =
        new DebtOwners(ledger)
            .ofReference(id)
            .filter(entry -> !entry.userKey().equals(user.key()))
            .isPresent();
    return new FoundUser(
        user,
        person,
        null,
        ambiguous
            ? "Another user's debt has "
                + user
                + " as its reference: `winnow user --reference "
                + Text.shellWord(id)
                + "` shows it."
            : null);
  }

  /**
   * An ID without the outer spaces that come with a paste. They stay if the ledger knows the user
   * only with them, as {@code ids.pattern} may allow.
   */
  String idMeantBy(String typed) {
    String id = typed.strip();
    return id.equals(typed) || id.isEmpty() || isKnown(id) || !isKnown(typed) ? id : typed;
  }

  private boolean isKnown(String id) {
    return !UserRecord.find(ledger, UserId.of(id)).isUnknown();
  }

  /** By a reference, or else by a debit ID. */
  public FoundUser debt(String typed) {
    String id = typed.strip();
    DebtOwners owners = new DebtOwners(ledger);
    Entry entry =
        owners.ofReference(id).or(() -> DebitId.parse(id).flatMap(owners::ofDebit)).orElse(null);
    if (entry == null) {
      UserRecord nobody = UserRecord.ofNobody(ledger, id);
      return new FoundUser(
          UserId.typed(id),
          nobody,
          null,
          nobody.debts().stream()
              .flatMap(own -> Stream.ofNullable(own.debt().charge()))
              .findAny()
              .map(
                  charge ->
                      "This reference was collected by "
                          + charge.workflowId()
                          + ", and a purge has removed its entry.")
              .orElse(null));
    }
    UserRecord person = UserRecord.find(ledger, entry.userId());
    String reference = entry.reference();
    return new FoundUser(
        entry.userId(), reference == null ? person : person.only(reference), reference, null);
  }

  public AttemptDetails attempt(String id) {
    return AttemptDetails.find(ledger, id.strip())
        .orElseThrow(
            () ->
                new BadInputException(
                    "The ledger " + ledger.name() + " has no attempt " + Text.line(id, 60) + "."));
  }
}
