package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;
import winnow.entry.References;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.statements.StatementLine.Kind;
import winnow.workflows.UserId;

/**
 * The one rule for which debit a line means. A wrong match can charge somebody twice, so a line
 * matches only where there is no choice. It changes nothing.
 */
final class LineMatcher {
  /** An unauthorised SEPA debit can come back for 13 months. */
  private static final int LONGEST_RETURN_DAYS = 400;

  /** The rejection of a second copy does not mean that the first one failed. */
  private static final Pattern DUPLICATE =
      Pattern.compile("AM05|DU0\\d|DUPL", Pattern.CASE_INSENSITIVE);

  private static final int MOST_NAMES = 5;

  private final Debits debits = new Debits();
  private final BatchCreditMatcher batches = new BatchCreditMatcher();

  Match match(Tx tx, StatementLine line) {
    return switch (line.kind()) {
      case OTHER, NOTICE -> new Match.OtherMoney();
      case BATCH_CREDIT -> batches.match(tx, line);
      case FILE_REJECTED ->
          new Match.Unmatched(
              "it names no debit, so ask the bank which of them were not collected", 0);
      case REJECTED ->
          line.code() != null && DUPLICATE.matcher(line.code()).matches()
              ? new Match.Unmatched(
                  "it rejects a duplicate, and the first copy may have been collected", 0)
              : oneDebit(tx, line);
      case SETTLED, CREDIT, RETURNED -> oneDebit(tx, line);
    };
  }

  private Match oneDebit(Tx tx, StatementLine line) {
    StatementLine.Ids ids = line.ids();
    if (ids.debitId() != null) {
      return debits
          .withId(tx, ids.debitId())
          .map(debit -> named(tx, line, debit))
          .orElse(new Match.Unmatched("the ledger has no debit with this ID, or has purged it", 0));
    }
    List<StoredDebit> entries;
    if (ids.reference() != null) {
      entries = Debits.withReference(tx, ids.reference());
    } else if (ids.userId() != null) {
      entries =
          Debits.ofUser(tx, ids.userId()).stream()
              .filter(debit -> !debit.differsFrom(line))
              .toList();
    } else {
      return new Match.Unmatched("it has no debit ID or reference", 0);
    }
    if (entries.isEmpty() && line.kind() == Kind.CREDIT) {
      return new Match.OtherMoney();
    }
    List<StoredDebit> sent =
        entries.stream().filter(debit -> isBy(line, debit.firstSentOn())).toList();
    if (sent.isEmpty()) {
      return new Match.Unmatched(
          "the ledger has no such entry that had been sent" + byThen(line), 0);
    }
    return line.kind().takesMoneyBack() ? returned(tx, line, sent) : settled(line, sent);
  }

  /** The return of an uncharged debit changes nothing, so it must not hide that of a charge. */
  private static Match named(Tx tx, StatementLine line, StoredDebit debit) {
    Optional<StoredDebit> adopted =
        line.kind().takesMoneyBack() && !debit.isCharged()
            ? Debits.sinceAdoption(tx, debit)
            : Optional.empty();
    return adopted
        .<Match>map(later -> new Match.Unmatched(adoptedAs(later), 1))
        .orElseGet(() -> ifAmountAgrees(line, debit, true));
  }

  static String adoptedAs(StoredDebit later) {
    return "the ledger was adopted after that call, and now has its entry as the debit "
        + later.name();
  }

  private static Match returned(Tx tx, StatementLine line, List<StoredDebit> sent) {
    StoredDebit debit = sent.get(0);
    if (sent.size() > 1) {
      String names = sent.stream().limit(MOST_NAMES).map(StoredDebit::name).collect(joining(", "));
      return new Match.Unmatched(
          sent.size() + " such entries had been sent" + byThen(line) + ", as the debits " + names,
          sent.size());
    }
    String doubt = doubtAbout(tx, line, debit);
    return doubt != null
        ? new Match.Unmatched("it may not mean the debit " + debit.name() + ": " + doubt, 1)
        : ifIdsAgree(line, debit);
  }

  /** Why a return may mean another debit than that of the only entry that it fits. */
  private static @Nullable String doubtAbout(Tx tx, StatementLine line, StoredDebit debit) {
    if (!isBy(line, debit.sentOn())) {
      return "that was sent after the line's date";
    }
    if (line.kind() == Kind.REJECTED) {
      List<String> calls = BatchCreditMatcher.callsNamed(tx, line);
      if (calls.isEmpty() && debit.round() > 1) {
        return "the entry was in " + debit.round() + " calls, and the line names none of them";
      }
      if (!calls.isEmpty() && !calls.contains(debit.attempt())) {
        return "the line names another call";
      }
    }
    return mayMeanAPurgedEntry(tx, line) ? "an earlier entry may have been purged" : null;
  }

  private static boolean mayMeanAPurgedEntry(Tx tx, StatementLine line) {
    if (line.ids().reference() != null) {
      String reference = References.keyOf(line.ids().reference());
      return tx.count(
              """
              SELECT (SELECT COUNT(*) FROM debt WHERE reference = ?)
                   + (SELECT COUNT(*) FROM retry r WHERE reference = ? AND NOT EXISTS
                        (SELECT 1 FROM entry WHERE reference = r.reference AND collection_date = r.first_date))
              """,
              reference,
              reference)
          > 0;
    }
    LocalDate date = line.date() == null ? tx.calendar().dateOf(tx.now()) : line.date();
    return tx.count(
            "SELECT COUNT(*) FROM control WHERE purged_before > ? AND EXISTS (SELECT 1 FROM list WHERE purged_at IS NOT NULL)",
            date.minusDays(LONGEST_RETURN_DAYS))
        > 0;
  }

  /** The last one charged by then. If none was, the settlement waits for a call that is open. */
  private static Match settled(StatementLine line, List<StoredDebit> sent) {
    return sent.stream()
        .filter(debit -> debit.chargedOn() != null && isBy(line, debit.chargedOn()))
        .max(
            Comparator.comparing((StoredDebit debit) -> requireNonNull(debit.chargedOn()))
                .thenComparing(debit -> debit.entry().listId()))
        .or(() -> sent.stream().filter(StoredDebit::callIsOpen).findFirst())
        .map(debit -> ifIdsAgree(line, debit))
        .orElse(new Match.Unmatched("no such entry had been charged" + byThen(line), sent.size()));
  }

  private static Match ifIdsAgree(StatementLine line, StoredDebit debit) {
    StatementLine.Ids ids = line.ids();
    if (ids.userId() != null && !UserId.keyOf(ids.userId()).equals(debit.userKey())) {
      return new Match.Unmatched(
          "the debit " + debit.name() + " has its reference, but another user", 1);
    }
    if (ids.reference() == null && (line.amount() != null) != (debit.amount() instanceof Money)) {
      return new Match.Unmatched(
          "a user matches only with the amount, which the line or the debit "
              + debit.name()
              + " lacks",
          1);
    }
    return ifAmountAgrees(line, debit, false);
  }

  private static Match ifAmountAgrees(StatementLine line, StoredDebit debit, boolean named) {
    return debit.differsFrom(line)
        ? new Match.Unmatched("the debit " + debit.name() + " was for " + debit.amount(), 1)
        : new Match.Found(List.of(debit), named);
  }

  static boolean isBy(StatementLine line, LocalDate day) {
    return line.date() == null || !day.isAfter(line.date());
  }

  private static String byThen(StatementLine line) {
    return line.date() == null ? "" : " by " + line.date();
  }
}
