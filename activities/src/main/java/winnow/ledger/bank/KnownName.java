package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.workflows.UserId;

/**
 * What a line names, as far as the ledger knows it.
 *
 * @param text as in "reference inv-7". Null if the ledger knows none of the line's IDs
 * @param userKey the user's ID that the line or the text may hold, known or not
 */
record KnownName(@Nullable String text, @Nullable String userKey) {
  static KnownName of(Tx tx, StatementLine line, @Nullable StoredDebit named, UserDebits users) {
    String reference = line.ids().reference();
    String userId = line.ids().userId();
    String userKey = userId == null ? null : UserId.keyOf(userId);
    if (named != null) {
      return named.reference() != null
          ? new KnownName(
              "debit " + named.name() + " (reference " + named.reference() + ")", userKey)
          : new KnownName(
              "debit " + named.name() + " (user " + named.userKey() + ")",
              requireNonNullElse(userKey, named.userKey()));
    }
    if (userId == null && reference != null && line.referenceMayBeAUser()) {
      userId = reference;
    }
    boolean isUser = userId != null && users.hasAny(userId);
    if (reference != null && !Debits.entriesOf(tx, reference).isEmpty()) {
      return new KnownName("reference " + reference, userKey);
    }
    return new KnownName(
        isUser ? "a debit of user " + userId : null, userId == null ? null : UserId.keyOf(userId));
  }
}
