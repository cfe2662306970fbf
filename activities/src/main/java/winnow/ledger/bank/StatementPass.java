package winnow.ledger.bank;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.bank.LineResult.Kind;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Transitions;
import winnow.statements.StatementLine;

/** Takes the lines of one statement in order: matches each, and records what it says. */
final class StatementPass {
  private final LineMatcher matcher = new LineMatcher();
  private final StatementStore.Stored statement;
  private final @Nullable DryRunFacts dryRun;

  /** With {@code dryRun} it writes nothing, and notes there what it would have written. */
  StatementPass(StatementStore.Stored statement, @Nullable DryRunFacts dryRun) {
    this.statement = statement;
    this.dryRun = dryRun;
  }

  /** The facts that a dry run would have added, so that it counts none of them twice. */
  static final class DryRunFacts {
    private record Call(String attempt, BankState state) {}

    private final Map<Call, BitSet> slots = new HashMap<>();

    boolean add(StoredDebit debit, BankState state) {
      BitSet known = slots.computeIfAbsent(new Call(debit.attempt(), state), call -> new BitSet());
      boolean added = !known.get(debit.slot());
      known.set(debit.slot());
      return added;
    }
  }

  List<LineResult> take(Tx tx, List<StatementLine> lines) {
    Map<String, EntryKey> calls = new LinkedHashMap<>();
    List<LineResult> results = lines.stream().map(line -> take(tx, line, calls)).toList();
    calls
        .values()
        .forEach(
            entry ->
                Transitions.takeBankFacts(tx, BatchRow.get(tx, entry.listId(), entry.batch())));
    return results;
  }

  /** {@code calls} gains an entry of each call that the line adds a fact to. */
  private LineResult take(Tx tx, StatementLine line, Map<String, EntryKey> calls) {
    if (line.kind() == StatementLine.Kind.OTHER || line.kind() == StatementLine.Kind.NOTICE) {
      return result(
          line, line.kind() == StatementLine.Kind.OTHER ? Kind.OTHER_MONEY : Kind.NOTICE, 0);
    }
    boolean remembered =
        line.kind().takesMoneyBack() || line.kind() == StatementLine.Kind.BATCH_CREDIT;
    SeenLines.Seen seen = remembered ? SeenLines.find(tx, line, statement.id()).orElse(null) : null;
    if (seen != null) {
      return again(tx, line, seen);
    }
    if (statement.repeated()) {
      return result(line, Kind.NO_CHANGE, 0);
    }
    Match match = matcher.match(tx, line);
    if (match instanceof Match.Found found) {
      if (remembered && dryRun == null) {
        var unused = SeenLines.add(tx, line, statement.id(), found.candidates(), null);
      }
      return record(tx, line, found, calls);
    }
    return match instanceof Match.Unmatched unmatched
        ? unmatched(tx, line, unmatched)
        : result(line, Kind.OTHER_MONEY, 0);
  }

  /**
   * A line that was read before never matches anew. But if another entry has been sent that it fits
   * as well, a new statement with this line may be reporting a second return, and a person must
   * say.
   */
  private LineResult again(Tx tx, StatementLine line, SeenLines.Seen seen) {
    if (dryRun == null) {
      SeenLines.seeAgain(tx, seen, statement.id());
    }
    if (seen.unmatchedWhy() != null) {
      return new LineResult(
          statement.name(), line, Kind.UNMATCHED, 0, seen.unmatchedWhy(), seen.id());
    }
    if (statement.repeated() || !line.kind().takesMoneyBack() || line.ids().debitId() != null) {
      return result(line, Kind.NO_CHANGE, 0);
    }
    Match match = matcher.match(tx, line);
    if (match.candidates() <= seen.candidates()) {
      return result(line, Kind.NO_CHANGE, 0);
    }
    if (dryRun == null) {
      SeenLines.retire(tx, seen);
    }
    return unmatched(
        tx,
        line,
        match instanceof Match.Unmatched unmatched
            ? unmatched
            : new Match.Unmatched(
                "it was ignored before, and an entry that it fits has been sent since", 1));
  }

  private LineResult unmatched(Tx tx, StatementLine line, Match.Unmatched match) {
    Long number =
        line.kind().takesMoneyBack() && dryRun == null
            ? SeenLines.add(tx, line, statement.id(), match.candidates(), match.why())
            : null;
    return new LineResult(statement.name(), line, Kind.UNMATCHED, 0, match.why(), number);
  }

  private LineResult record(
      Tx tx, StatementLine line, Match.Found found, Map<String, EntryKey> calls) {
    boolean returned = line.kind().takesMoneyBack();
    int added = 0;
    for (StoredDebit debit : found.debits()) {
      BankFacts.Fact fact = debit.fact(line, found.named());
      boolean isNew =
          !BankFacts.isKnown(tx, fact) && (dryRun == null || dryRun.add(debit, fact.state()));
      // The return of a debit that was not charged is kept, in case a charge comes to light later.
      added += isNew && (!returned || debit.isCharged() || debit.callIsOpen()) ? 1 : 0;
      if (dryRun == null) {
        BankFacts.add(tx, fact);
        calls.putIfAbsent(debit.attempt(), debit.entry());
      }
    }
    return result(
        line, added == 0 ? Kind.NO_CHANGE : returned ? Kind.RETURNED : Kind.SETTLED, added);
  }

  private LineResult result(StatementLine line, Kind kind, int facts) {
    return new LineResult(statement.name(), line, kind, facts, null, null);
  }
}
