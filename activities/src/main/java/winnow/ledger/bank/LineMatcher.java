package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.entry.Money;
import winnow.entry.References;
import winnow.ledger.bank.Match.Unmatched;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.PurgedTries;
import winnow.statements.Question;
import winnow.statements.StatementLine;
import winnow.statements.StatementLine.Kind;
import winnow.workflows.DebtState;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

/**
 * The one rule for which debit a line means. A wrong match can charge somebody twice, so a line
 * matches only where there is no choice. It changes nothing, and serves one transaction.
 */
final class LineMatcher {
  /** An unauthorised SEPA debit can come back for 13 months. */
  private static final int LONGEST_RETURN_DAYS = 400;

  /** The failure of a second copy does not mean that the first one failed. */
  private static final Pattern DUPLICATE =
      Pattern.compile("AM05|R24|DU0\\d|DUPL", Pattern.CASE_INSENSITIVE);

  /** Nacha's R61 to R77: our bank has refused a return, or the other bank insists on it. */
  private static final Pattern DISHONOURED =
      Pattern.compile("R(6[1-9]|7[0-7])", Pattern.CASE_INSENSITIVE);

  private final Tx tx;
  private final BatchCreditMatcher batches;
  private final UserDebits users;
  private final Map<String, StoredDebit> byId;
  private final Map<String, List<StoredDebit>> byReference;
  private final boolean anyIsPurged;

  /** All that decides the match of a line that may name a user. */
  private record UserLine(
      Kind kind,
      StatementLine.Ids ids,
      @Nullable BigDecimal amount,
      @Nullable String currency,
      @Nullable LocalDate date,
      List<String> calls,
      @Nullable Question question) {}

  /** A payer with thousands of equal debits has as many such lines, each with the same answer. */
  private final Map<UserLine, Match> ofUserLines = new HashMap<>();

  LineMatcher(Tx tx, Debits debits, BatchCreditMatcher batches, List<StatementLine> lines) {
    this.tx = tx;
    this.batches = batches;
    this.users = new UserDebits(tx);
    this.byId =
        debits.withIds(
            tx, lines.stream().map(line -> line.ids().debitId()).filter(Objects::nonNull).toList());
    this.byReference =
        Debits.withReferences(
            tx, lines.stream().map(line -> line.ids().reference()).filter(Objects::nonNull));
    this.anyIsPurged = tx.exists("SELECT 1 FROM control WHERE purged_before IS NOT NULL");
  }

  Match match(StatementLine line) {
    Question question = line.question() != null ? line.question() : questionOfItsCode(line);
    StatementLine.Ids ids = line.ids();
    boolean mayNameAUser =
        ids.reference() == null
            ? ids.userId() != null
            : line.referenceMayBeAUser() && line.kind() != Kind.CREDIT;
    if (ids.debitId() != null || !mayNameAUser) {
      return match(line, question);
    }
    return ofUserLines.computeIfAbsent(
        new UserLine(
            line.kind(), ids, line.amount(), line.currency(), line.date(), line.calls(), question),
        unused -> match(line, question));
  }

  private static @Nullable Question questionOfItsCode(StatementLine line) {
    if (!line.kind().takesMoneyBack() || line.code() == null) {
      return null;
    }
    return DUPLICATE.matcher(line.code()).matches()
        ? Question.DUPLICATE
        : DISHONOURED.matcher(line.code()).matches() ? Question.DISHONOURED : null;
  }

  private Match match(StatementLine line, @Nullable Question question) {
    return switch (line.kind()) {
      case OTHER, NOTICE -> new Match.OtherMoney();
      case ACCEPTED -> accepted(line);
      case BATCH_CREDIT -> batches.match(tx, line);
      case FILE_REJECTED ->
          Unmatched.of("it names no debit, so ask the bank which of them were not collected");
      case UNCLEAR, UNCLEAR_IF_OURS -> unclear(line, requireNonNull(question));
      case SETTLED, CREDIT, RETURNED, REJECTED ->
          question != null ? inQuestion(line, question) : oneDebit(line);
    };
  }

  /** What the line names, if the ledger knows it. No other ID may reach history or a log. */
  KnownName knownName(StatementLine line) {
    return knownName(line, debitWithId(line));
  }

  KnownName knownName(StatementLine line, @Nullable StoredDebit named) {
    return KnownName.of(tx, line, named, users);
  }

  private @Nullable StoredDebit debitWithId(StatementLine line) {
    return line.ids().debitId() == null ? null : byId.get(line.ids().debitId());
  }

  private List<StoredDebit> withReference(String reference) {
    return byReference.getOrDefault(References.keyOf(reference), List.of());
  }

  /** A bank may repair a debit that it has rejected, and collect it after all. */
  private Match accepted(StatementLine line) {
    StoredDebit debit = debitWithId(line);
    return debit != null && new DebitFacts(tx, debit).failedBefore(line)
        ? inQuestion(line, Question.ACCEPTED_AFTER_FAILURE)
        : new Match.NothingNew();
  }

  private Match unclear(StatementLine line, Question question) {
    String reference = line.ids().reference();
    if (question == Question.TRANSFER && line.ids().debitId() == null && reference != null) {
      Debt debt = new Debts(tx).of(References.keyOf(reference));
      if (debt.state() == DebtState.UNKNOWN) {
        return new Match.OtherMoney();
      }
      return debt.isPaidAnotherWay()
          ? new Match.NothingNew()
          : Unmatched.inQuestion(question, Debits.entriesOf(tx, reference));
    }
    Unmatched match = inQuestion(line, question);
    // A refund often has its debt's reference, so only a reversal is ours by a reference alone.
    boolean ours =
        line.kind() == Kind.UNCLEAR
            || (question != Question.TAKEN_BACK
                && (!match.entries().isEmpty()
                    || (reference != null && mayMeanAPurgedEntry(tx, line))))
            || !BatchCreditMatcher.callsNamed(tx, line).isEmpty();
    return ours ? match : new Match.OtherMoney();
  }

  /** It stops every debt that its IDs may mean, whatever its amount and date. */
  private Unmatched inQuestion(StatementLine line, Question question) {
    StoredDebit named = debitWithId(line);
    List<StoredDebit> meant = new ArrayList<>();
    if (named != null) {
      meant.add(named);
    } else if (line.ids().reference() != null) {
      meant.addAll(withReference(line.ids().reference()));
      meant.addAll(ofUserInReference(line));
    } else if (line.ids().userId() != null) {
      meant.addAll(users.fitting(line.ids().userId(), line));
    }
    return Unmatched.inQuestion(
        question, meant.stream().map(StoredDebit::entry).distinct().toList());
  }

  private Match oneDebit(StatementLine line) {
    StatementLine.Ids ids = line.ids();
    if (ids.debitId() != null) {
      return byDebitId(line, ids.debitId());
    }
    List<StoredDebit> entries;
    if (ids.reference() != null) {
      entries = withReference(ids.reference());
    } else if (ids.userId() != null) {
      entries = users.fitting(ids.userId(), line);
    } else {
      return Unmatched.of("it has no debit ID or reference");
    }
    if (entries.isEmpty() && line.kind() == Kind.CREDIT) {
      return new Match.OtherMoney();
    }
    List<StoredDebit> sent = sentBy(line, entries);
    List<StoredDebit> ofOtherUser = sentBy(line, ofOtherUser(line, sent));
    if (!ofOtherUser.isEmpty()) {
      return Unmatched.of(
          sent.isEmpty()
              ? "its ID is a user's, and no reference that had been sent"
              : "its ID is one debt's reference and another user's ID, and the amount fits both",
          Stream.concat(sent.stream(), ofOtherUser.stream()).toList());
    }
    if (sent.isEmpty()) {
      return Unmatched.of("the ledger has no such entry that had been sent" + byThen(line));
    }
    return line.kind().takesMoneyBack() ? returned(line, sent) : settled(line, sent);
  }

  private Match byDebitId(StatementLine line, String id) {
    StoredDebit debit = debitWithId(line);
    Match match =
        debit != null
            ? named(line, debit)
            : new Unmatched(
                "the ledger has no debit with this ID, or has purged it",
                inQuestion(line, Question.OTHER_SETTLEMENT).entries(),
                null);
    return match instanceof Unmatched unmatched
            && !line.kind().takesMoneyBack()
            && DebitId.parse(id).isPresent()
        ? new Unmatched(unmatched.why(), unmatched.entries(), Question.OTHER_SETTLEMENT)
        : match;
  }

  /**
   * The debits of a user whose ID is the line's reference. A wrong settlement charges nobody, and
   * there are many, so for those only the dates of the reference's own debits are searched.
   */
  private List<StoredDebit> ofOtherUser(StatementLine line, List<StoredDebit> ofReference) {
    if (!line.referenceMayBeAUser()) {
      return List.of();
    }
    List<StoredDebit> found =
        line.kind().takesMoneyBack()
            ? ofUserInReference(line)
            : users.fittingBeside(requireNonNull(line.ids().reference()), line, ofReference);
    return found.stream()
        .filter(
            debit -> ofReference.stream().noneMatch(own -> own.userKey().equals(debit.userKey())))
        .toList();
  }

  private List<StoredDebit> ofUserInReference(StatementLine line) {
    return line.referenceMayBeAUser()
        ? users.fitting(requireNonNull(line.ids().reference()), line)
        : List.of();
  }

  private static List<StoredDebit> sentBy(StatementLine line, List<StoredDebit> debits) {
    return debits.stream().filter(debit -> isBy(line, debit.firstSentOn())).toList();
  }

  /** The return of an uncharged debit changes nothing, so it must not hide that of a charge. */
  private Match named(StatementLine line, StoredDebit debit) {
    Optional<StoredDebit> adopted =
        line.kind().takesMoneyBack() && !debit.isCharged()
            ? Debits.sinceAdoption(tx, debit)
            : Optional.empty();
    return adopted.isPresent() ? adoptedAs(adopted.get()) : ifAmountAgrees(line, debit, true);
  }

  static Unmatched adoptedAs(StoredDebit later) {
    return Unmatched.of(
        "the ledger was adopted after that call, and now has its entry as the debit "
            + later.name(),
        later);
  }

  private Match returned(StatementLine line, List<StoredDebit> sent) {
    StoredDebit debit = sent.get(0);
    if (sent.size() > 1) {
      return Unmatched.of(
          Text.number(sent.size()) + " such entries had been sent" + byThen(line), sent);
    }
    String doubt = doubtAbout(line, debit);
    return doubt != null
        ? Unmatched.of("it may not mean the debit " + debit.name() + ": " + doubt, debit)
        : ifIdsAgree(line, debit);
  }

  /** Why a return may mean another debit than that of the only entry that it fits. */
  private @Nullable String doubtAbout(StatementLine line, StoredDebit debit) {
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
    return anyIsPurged && mayMeanAPurgedEntry(tx, line)
        ? "an earlier entry may have been purged"
        : null;
  }

  private static boolean mayMeanAPurgedEntry(Tx tx, StatementLine line) {
    if (line.ids().reference() != null) {
      return PurgedTries.exist(tx, References.keyOf(line.ids().reference()));
    }
    LocalDate date = line.date() == null ? tx.today() : line.date();
    return tx.exists(
        "SELECT 1 FROM control WHERE purged_before > ? AND EXISTS (SELECT 1 FROM list WHERE purged_at IS NOT NULL)",
        date.minusDays(LONGEST_RETURN_DAYS));
  }

  /** The last one charged by then. If none was, the settlement waits for a call that is open. */
  private Match settled(StatementLine line, List<StoredDebit> sent) {
    Match match =
        sent.stream()
            .filter(debit -> debit.chargedOn() != null && isBy(line, debit.chargedOn()))
            .max(
                Comparator.comparing((StoredDebit debit) -> requireNonNull(debit.chargedOn()))
                    .thenComparing(debit -> debit.entry().listId()))
            .or(() -> sent.stream().filter(StoredDebit::callIsOpen).findFirst())
            .map(debit -> ifIdsAgree(line, debit))
            .orElseGet(() -> Unmatched.of("no such entry had been charged" + byThen(line), sent));
    // Money for a debt whose every try has failed must be looked at before the next try.
    return match instanceof Unmatched unmatched
            && line.ids().reference() != null
            && sent.stream().allMatch(this::hasFailed)
        ? new Unmatched(unmatched.why(), unmatched.entries(), Question.PAID_AFTER_FAILURE)
        : match;
  }

  private boolean hasFailed(StoredDebit debit) {
    return debit.isCharged() ? debit.isReturned(tx) : !debit.callIsOpen();
  }

  private static Match ifIdsAgree(StatementLine line, StoredDebit debit) {
    StatementLine.Ids ids = line.ids();
    if (ids.userId() != null && !UserId.keyOf(ids.userId()).equals(debit.userKey())) {
      return Unmatched.of(
          "the debit " + debit.name() + " has its reference, but another user", debit);
    }
    if (ids.reference() == null && (line.amount() != null) != (debit.amount() instanceof Money)) {
      return Unmatched.of(
          "a user matches only with the amount, which the line or the debit "
              + debit.name()
              + " lacks",
          debit);
    }
    return ifAmountAgrees(line, debit, false);
  }

  private static Match ifAmountAgrees(StatementLine line, StoredDebit debit, boolean named) {
    return debit.differsFrom(line)
        ? Unmatched.of("the debit " + debit.name() + " was for " + debit.amount(), debit)
        : new Match.Found(List.of(debit), named);
  }

  static boolean isBy(StatementLine line, LocalDate day) {
    return line.date() == null || !day.isAfter(line.date());
  }

  private static String byThen(StatementLine line) {
    return line.date() == null ? "" : " by the line's date";
  }
}
