package winnow.ledger.sending;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.DayLimits;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListDraft;
import winnow.ledger.intake.ListFigures;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.intake.NewEntry;
import winnow.ledger.intake.Publication;
import winnow.ledger.intake.Review;
import winnow.ledger.intake.Twins;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.ReviewHolds;
import winnow.provider.Protocol;
import winnow.provider.WrittenRequest;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;

/** A dry run: each batch meets the real rules, in a transaction that is rolled back. */
public final class DryRunPreview {
  /**
   * What a claim of one batch would do now.
   *
   * @param waitFor a call that it would wait for
   * @param request null if it has nothing to send
   */
  public record Batch(
      List<Entry> send,
      List<LeftOut> keptOut,
      @Nullable String waitFor,
      @Nullable WrittenRequest request) {}

  /**
   * The whole list.
   *
   * @param amounts those to be sent are under {@code pending}
   * @param review why it would be held, if it would
   */
  public record Summary(long toSend, long keptOut, Amounts amounts, @Nullable String review) {}

  private record Screened(
      List<Closing> keptOut, Map<Integer, Integer> tryNumbers, @Nullable String waitFor) {}

  private final Ledger ledger;
  private final EntryRules rules;
  private final Protocol protocol;
  private final ListHeader header;
  private ListFigures figures = ListFigures.EMPTY;
  private Amounts toSend = Amounts.NONE;
  private Amounts keptOut = Amounts.NONE;
  private long sent;
  private @Nullable String twin;

  public DryRunPreview(Ledger ledger, EntryRules rules, Protocol protocol, ListHeader header) {
    this.ledger = ledger;
    this.rules = rules;
    this.protocol = protocol;
    this.header = header;
  }

  public Summary run(Elements elements, Consumer<Batch> action) {
    ListSorter.cut(ledger.policy(), rules, elements, entries -> action.accept(preview(entries)));
    return new Summary(
        sent,
        figures.entries() - sent,
        toSend.plus(keptOut),
        ledger.read(tx -> review(tx, elements)));
  }

  private Batch preview(List<NewEntry> entries) {
    figures = figures.plus(entries);
    Screened screened = ledger.writeAndRollBack(tx -> screen(tx, entries));
    Map<Integer, Closing> closed = new HashMap<>();
    entries.stream()
        .filter(added -> added.outcome() != Outcome.PENDING)
        .forEach(
            added ->
                closed.put(
                    added.entry().position(),
                    new Closing(added.entry().position(), added.outcome(), added.reason())));
    screened.keptOut().forEach(closing -> closed.put(closing.position(), closing));
    WrittenRequest request = write(entries, closed, screened.tryNumbers());
    while (request instanceof WrittenRequest.SomeEntriesFail) {
      Claims.invalidBy(request).forEach(closing -> closed.put(closing.position(), closing));
      request = write(entries, closed, screened.tryNumbers());
    }
    List<Entry> send = new ArrayList<>();
    List<LeftOut> leftOut = new ArrayList<>();
    List<Amounts> leftOutAmounts = new ArrayList<>(List.of(keptOut));
    for (NewEntry added : entries) {
      Closing closing = closed.get(added.entry().position());
      if (closing == null) {
        send.add(added.entry());
      } else {
        leftOut.add(added.entry().leftOut(closing.outcome(), closing.reason()));
        leftOutAmounts.add(added.entry().amount().times(1, closing.outcome()));
      }
    }
    sent += send.size();
    toSend =
        toSend.plus(
            Amounts.total(
                send.stream().map(entry -> entry.amount().times(1, Outcome.PENDING)).toList()));
    keptOut = Amounts.total(leftOutAmounts);
    return new Batch(send, leftOut, screened.waitFor(), request);
  }

  private Screened screen(Tx tx, List<NewEntry> entries) {
    ListDraft draft = new ListDraft(header);
    var unused = draft.add(entries);
    long listId = Publication.makeVisible(tx, draft.finish(tx), header).id();
    if (twin == null) {
      new Twins(listId).recordWithOpenLists(tx);
      twin = ReviewHolds.twinOf(tx, listId).orElse(null);
    }
    BatchRow batch = BatchRow.get(tx, listId, 1);
    Screening screening = new Screening(tx, batch, Candidate.pendingIn(tx, batch));
    return new Screened(screening.keptOut(), screening.newTryNumbers(), screening.waitFor());
  }

  /** With a key of zeros, which no real attempt has. */
  private @Nullable WrittenRequest write(
      List<NewEntry> entries, Map<Integer, Closing> closed, Map<Integer, Integer> tryNumbers) {
    UUID key = new UUID(0, 0);
    List<Debit> debits =
        IntStream.range(0, entries.size())
            .mapToObj(
                slot -> {
                  NewEntry added = entries.get(slot);
                  int own = added.lineage() == null ? 1 : added.lineage().tryNumber();
                  return new Candidate(
                      added.entry(),
                      slot,
                      added.lineage(),
                      tryNumbers.getOrDefault(added.entry().position(), own));
                })
            .filter(candidate -> !closed.containsKey(candidate.entry().position()))
            .map(candidate -> candidate.debit(DebitId.tagOf(key)))
            .toList();
    LocalDate valueDate =
        ledger.policy().calendar().valueDate(header.collectionDate(), ledger.clock().instant());
    return debits.isEmpty()
        ? null
        : protocol.request().write(debits, key.toString(), header.collectionDate(), valueDate);
  }

  private @Nullable String review(Tx tx, Elements elements) {
    List<String> reasons =
        new ArrayList<>(
            new Review(tx, header).limitsTripped(figures, tx.calendar().dateOf(tx.now())));
    reasons.addAll(new DayLimits(tx, header.collectionDate()).trippedWith(toSend));
    elements.whyIncomplete().ifPresent(reasons::add);
    if (twin != null) {
      reasons.add(twin);
    }
    return reasons.isEmpty() || figures.entries() == 0 ? null : Review.describe(reasons, figures);
  }
}
