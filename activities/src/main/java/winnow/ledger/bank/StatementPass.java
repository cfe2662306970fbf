package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.ledger.bank.LineResult.Kind;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.statements.Question;
import winnow.statements.StatementLine;

/**
 * Takes the lines of one statement in order, a part at a time: matches each, and stores what it
 * says. The facts take effect afterwards, a batch at a time, so the order of the lines costs
 * nothing.
 */
final class StatementPass {
  private final Debits debits = new Debits();
  private final BatchCreditMatcher batchCredits = new BatchCreditMatcher();
  private final Set<StatementStore.Batch> batches = new HashSet<>();
  private final StatementStore.Stored statement;
  private final @Nullable DryRun dryRun;

  /** With {@code dryRun} it writes nothing, and notes there what it would have written. */
  StatementPass(StatementStore.Stored statement, @Nullable DryRun dryRun) {
    this.statement = statement;
    this.dryRun = dryRun;
  }

  List<LineResult> take(Tx tx, List<StatementLine> lines) {
    return new Part(tx, lines).takeAll();
  }

  /** The lines of one transaction. */
  private final class Part {
    private final Tx tx;
    private final List<StatementLine> lines;
    private final LocalDate today;
    private final LineMatcher matcher;
    private final SeenLines seenLines;
    private final Map<String, DebitFacts> factsByDebit = new HashMap<>();
    private final List<BankFacts.Fact> newFacts = new ArrayList<>();
    private final Set<LocalDate> daysWithUnmatchedSettlements = new HashSet<>();
    private final List<LineResult> earlierSettlements = new ArrayList<>();

    /** A file may have one credit both in a batch's sum and as an item. It is asked about once. */
    private final Set<StatementLine> askedAbout = new HashSet<>();

    private int newReturns;

    Part(Tx tx, List<StatementLine> lines) {
      this.tx = tx;
      this.lines = lines;
      today = tx.today();
      matcher = new LineMatcher(tx, debits, batchCredits, lines);
      seenLines = new SeenLines(tx, statement.id(), statement.name());
    }

    List<LineResult> takeAll() {
      seenLines.lookUp(lines.stream().filter(this::isLookedUpFirst).toList());
      List<LineResult> results = new ArrayList<>(lines.stream().map(this::take).toList());
      results.addAll(earlierSettlements);
      if (dryRun == null) {
        storeFacts();
        seenLines.flush();
        Movements.noteUnmatched(tx, daysWithUnmatchedSettlements);
      }
      return results;
    }

    /** A settlement or an acceptance of one debit is remembered only if it is in question. */
    private boolean isLookedUpFirst(StatementLine line) {
      return switch (line.kind()) {
        case OTHER, NOTICE -> false;
        case SETTLED, CREDIT, ACCEPTED -> statement.repeated();
        case RETURNED, REJECTED, FILE_REJECTED, BATCH_CREDIT, UNCLEAR, UNCLEAR_IF_OURS -> true;
      };
    }

    private LineResult take(StatementLine line) {
      if (line.kind() == StatementLine.Kind.OTHER) {
        return result(line, Kind.OTHER_MONEY, 0);
      } else if (line.kind() == StatementLine.Kind.NOTICE) {
        return new LineResult(
            statement.name(), line, Kind.NOTICE, 0, matcher.knownName(line).text(), null);
      }
      Optional<SeenLines.Seen> seen =
          isLookedUpFirst(line) ? seenLines.find(line) : Optional.empty();
      if (seen.isPresent()) {
        return again(line, seen.get());
      }
      if (statement.repeated()) {
        return result(line, Kind.NO_CHANGE, 0);
      }
      if (dryRun == null && readsStoredFacts(line)) {
        storeFacts();
      }
      Match match = matcher.match(line);
      if (match instanceof Match.Found found) {
        return record(line, found);
      } else if (match instanceof Match.Unmatched unmatched) {
        return unmatched(line, unmatched);
      }
      return result(line, match instanceof Match.NothingNew ? Kind.NO_CHANGE : Kind.OTHER_MONEY, 0);
    }

    /** Whether matching it asks the ledger what the bank has said so far. */
    private boolean readsStoredFacts(StatementLine line) {
      return line.kind() == StatementLine.Kind.BATCH_CREDIT
          || (line.kind() == StatementLine.Kind.ACCEPTED && newReturns > 0)
          || (line.bringsMoneyIn() && line.ids().debitId() == null && newReturns > 0);
    }

    /**
     * A line that was read before never matches anew. But if another entry has been sent that it
     * fits as well, it may be reporting a second return, and a person must say. A bank's file for a
     * second return can equal the first one only if its lines have no date.
     */
    private LineResult again(StatementLine line, SeenLines.Seen seen) {
      if (dryRun == null) {
        seenLines.seeAgain(seen);
      }
      if (seen.unmatchedWhy() != null) {
        Kind kind = seen.inQuestion() ? Kind.UNCLEAR : Kind.UNMATCHED;
        return new LineResult(statement.name(), line, kind, 0, seen.unmatchedWhy(), seen.id());
      }
      boolean mayBeNew = !statement.repeated() || (line.date() == null && !statement.feed());
      if (!mayBeNew || !line.kind().takesMoneyBack() || line.ids().debitId() != null) {
        return result(line, Kind.NO_CHANGE, 0);
      }
      Match match = matcher.match(line);
      if (match.candidates() <= seen.candidates()) {
        return result(line, Kind.NO_CHANGE, 0);
      }
      if (dryRun == null) {
        seenLines.retire(seen);
      }
      return unmatched(
          line,
          match instanceof Match.Found found
              ? Match.Unmatched.of(
                  "it was ignored before, and an entry that it fits has been sent since",
                  found.debits())
              : (Match.Unmatched) match);
    }

    private LineResult unmatched(StatementLine line, Match.Unmatched match) {
      return unmatched(line, match, matcher::knownName);
    }

    private LineResult unmatched(
        StatementLine line, Match.Unmatched match, Function<StatementLine, KnownName> nameOf) {
      if (match.question() == null && !line.kind().takesMoneyBack()) {
        daysWithUnmatchedSettlements.add(requireNonNullElse(line.date(), today));
        return new LineResult(statement.name(), line, Kind.UNMATCHED, 0, match.why(), null);
      }
      Optional<SeenLines.Seen> seen =
          isLookedUpFirst(line) ? Optional.empty() : seenLines.find(line);
      if (seen.isPresent()) {
        return again(line, seen.get());
      }
      Long number = dryRun == null ? seenLines.addWaiting(line, match, nameOf.apply(line)) : null;
      Kind kind = match.question() == null ? Kind.UNMATCHED : Kind.UNCLEAR;
      return new LineResult(statement.name(), line, kind, 0, match.why(), number);
    }

    private LineResult record(StatementLine line, Match.Found found) {
      if (line.kind() != StatementLine.Kind.BATCH_CREDIT) {
        StoredDebit debit = found.debits().get(0);
        Question question = factsOf(debit).questionAbout(line);
        if (question != null) {
          return unmatched(line, Match.Unmatched.inQuestion(question, List.of(debit.entry())));
        }
      }
      if (isLookedUpFirst(line)) {
        seenLines.addMatched(line);
      }
      boolean returned = line.kind().takesMoneyBack();
      BankState state = returned ? BankState.RETURNED : BankState.SETTLED;
      int added = 0;
      for (StoredDebit debit : found.debits()) {
        DebitFacts facts = factsOf(debit);
        StatementLine settlement = facts.settlementToAskAbout(line, state, today);
        if (settlement != null && askedAbout.add(settlement)) {
          Match.Unmatched about = Match.Unmatched.about(settlement, debit);
          earlierSettlements.add(
              unmatched(settlement, about, asked -> matcher.knownName(asked, debit)));
        }
        // The return of a debit that was not charged is kept, in case a charge comes to light.
        added +=
            !facts.has(state) && (!returned || debit.isCharged() || debit.callIsOpen()) ? 1 : 0;
        BankFacts.Fact fact = facts.add(line, state, found.named(), today);
        if (fact != null && dryRun != null) {
          dryRun.add(debit, fact);
        } else if (fact != null) {
          newFacts.add(fact);
          newReturns += returned ? 1 : 0;
        }
      }
      return result(
          line, added == 0 ? Kind.NO_CHANGE : returned ? Kind.RETURNED : Kind.SETTLED, added);
    }

    private DebitFacts factsOf(StoredDebit debit) {
      return factsByDebit.computeIfAbsent(
          debit.name(),
          unused -> dryRun == null ? new DebitFacts(tx, debit) : dryRun.factsOf(tx, debit));
    }

    private void storeFacts() {
      // In the table's order, each of its pages is written once.
      newFacts.sort(
          Comparator.comparingLong((BankFacts.Fact fact) -> fact.entry().listId())
              .thenComparingInt(fact -> fact.entry().batch()));
      BankFacts.add(tx, newFacts);
      StatementStore.addBatches(
          tx,
          statement,
          newFacts.stream()
              .map(fact -> new StatementStore.Batch(fact.entry().listId(), fact.entry().batch()))
              .filter(batches::add)
              .toList());
      newFacts.clear();
      newReturns = 0;
    }

    private LineResult result(StatementLine line, Kind kind, int facts) {
      return new LineResult(statement.name(), line, kind, facts, null, null);
    }
  }
}
