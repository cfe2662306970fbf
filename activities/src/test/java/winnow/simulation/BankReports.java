package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.bank.WaitingLine;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Decisions;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.provider.Attempt;
import winnow.statements.Question;
import winnow.statements.StatementLine;
import winnow.statements.StatementLine.Ids;
import winnow.statements.StatementLine.Kind;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

/**
 * The bank's side. It settles and returns debits, and tells the truth about that, but late, twice,
 * out of order, by several roads and without IDs. Now and then it undoes a return.
 */
final class BankReports {
  /** One entry in one call, as the bank saw it. */
  private record Seen(Debit debit, String call, String id) {}

  private record Booking(Seen seen, boolean returned, String code, LocalDate date) {}

  /** The entries whose charge has really come back, whether or not Winnow has heard. */
  final Set<Debit> returned = new HashSet<>();

  /** The users for whom Winnow may have heard that the account is closed. */
  final Set<Integer> closedAccounts = new HashSet<>();

  /** The returns that the bank has undone and told Winnow of, by their debit IDs. */
  private final Map<String, Debit> reversed = new HashMap<>();

  private final Set<Seen> seen = new LinkedHashSet<>();
  private final List<Booking> bookings = new ArrayList<>();
  private final List<List<StatementLine>> files = new ArrayList<>();
  private final Set<String> callsKnownAsSettled = new HashSet<>();
  private final Ledger ledger;
  private final Teller teller;
  private final Dice dice;
  private final Clock time;

  BankReports(Ledger ledger, Teller teller, Dice dice, Clock time) {
    this.ledger = ledger;
    this.teller = teller;
    this.dice = dice;
    this.time = time;
  }

  void claimed(Attempt attempt) {
    List<Debit> call = teller.read(attempt.request());
    assertThat(call)
        .as("sent, though the bank has undone the debt's return")
        .noneMatch(debit -> reversed.values().stream().anyMatch(debit::hasReferenceOf));
    for (int at = 0; at < call.size(); at++) {
      seen.add(
          new Seen(
              call.get(at), attempt.id(), String.valueOf(attempt.call().debits().get(at).id())));
    }
  }

  /** Books some debits. Some providers also report a debit that they never took as returned. */
  void book() {
    LocalDate today = ledger.policy().calendar().dateOf(time.instant());
    for (Seen one : seen) {
      boolean charged = isCharged(one);
      if (charged
          ? dice.chance(60) && !returned.contains(one.debit())
          : dice.chance(10) && isOnRecordAs("rejected", one)) {
        boolean back = !charged || dice.chance(65);
        bookings.add(
            new Booking(
                one,
                back,
                back
                    ? dice.pick(
                        List.of("AM04", "AM04", "R01", "R01", "R01", "MD06", "MS03", "AC04"))
                    : null,
                today));
        if (back && charged) {
          returned.add(one.debit());
        }
      }
    }
  }

  private boolean isCharged(Seen one) {
    return teller.charged(one.call()).contains(one.debit());
  }

  private boolean isOnRecordAs(String outcome, Seen one) {
    return ledger.read(
        tx ->
            tx.exists(
                "SELECT 1 FROM entry_now WHERE attempt_id = ? AND outcome = ? AND fields LIKE ?",
                one.call(),
                outcome,
                "%\"" + one.debit().tag() + "\"%"));
  }

  /**
   * Undoes the return of a debt's last debit, whether or not Winnow has heard of that return. A
   * debt that was sent again before the bank spoke is paid twice through no fault of Winnow's.
   */
  List<String> reverse() {
    List<Seen> calls = List.copyOf(seen);
    List<Seen> undoable =
        calls.stream()
            .filter(one -> returned.contains(one.debit()) && isCharged(one))
            .filter(one -> one.debit().reference() != null && !reversed.containsKey(one.id()))
            .filter(
                one ->
                    calls.subList(calls.indexOf(one) + 1, calls.size()).stream()
                        .noneMatch(later -> later.debit().hasReferenceOf(one.debit())))
            .filter(one -> isOnRecordAs("collected", one))
            .toList();
    for (Seen one : undoable) {
      if (isOnRecordAsRejectedBeforeToday(one)) {
        return List.of(repair(one).describe());
      }
    }
    if (undoable.isEmpty() || !dice.chance(20)) {
      return List.of();
    }
    Seen one = dice.pick(undoable);
    StatementLine line =
        new StatementLine(
            Kind.UNCLEAR_IF_OURS,
            1,
            dice.chance(50)
                ? new Ids(one.id(), null, null)
                : new Ids(null, one.debit().reference(), null),
            null,
            null,
            null,
            ledger.policy().calendar().dateOf(time.instant()),
            List.of(),
            null,
            one.id(),
            Question.REVERSAL);
    take(List.of(line));
    reversed.put(one.id(), one.debit());
    return List.of(line.describe());
  }

  private boolean isOnRecordAsRejectedBeforeToday(Seen one) {
    return ledger.read(
        tx ->
            !tx.exists("SELECT 1 FROM statement_part")
                && tx.count(
                        "SELECT MIN(CASE WHEN f.rejection AND f.bank_date < ? THEN 1 ELSE 0 END) FROM entry_now e"
                            + " JOIN attempt a ON a.id = e.attempt_id JOIN bank_fact f ON f.list_id = e.list_id"
                            + " AND f.batch = e.batch AND f.position = e.position AND f.round = a.round"
                            + " WHERE a.id = ? AND e.fields LIKE ? AND f.state = 'returned'",
                        tx.today(),
                        one.call(),
                        "%\"" + one.debit().tag() + "\"%")
                    == 1);
  }

  /** Collects a debit that it has rejected, and so never books that debit's return. */
  private StatementLine repair(Seen one) {
    boolean wholeCall = dice.chance(50);
    StatementLine line =
        new StatementLine(
            wholeCall ? Kind.BATCH_CREDIT : Kind.SETTLED,
            1,
            wholeCall ? Ids.NONE : new Ids(one.id(), null, null),
            null,
            null,
            null,
            ledger.policy().calendar().dateOf(time.instant()),
            List.of(one.call()),
            null,
            null);
    bookings.removeIf(booking -> booking.seen().equals(one));
    files.clear();
    take(List.of(line));
    reversed.put(one.id(), one.debit());
    return line;
  }

  /** A person confirms a reversal or a repair, and ignores any other line. */
  void decideALine() {
    List<WaitingLine> waiting = ledger.read(tx -> WaitingLine.oldest(tx, 100));
    if (waiting.isEmpty() || dice.chance(50)) {
      return;
    }
    WaitingLine line = dice.pick(waiting);
    UnmatchedReturns person = new UnmatchedReturns(ledger);
    Act act = new Act("treasurer", null);
    boolean repaired = line.question() == Question.PAID_AFTER_REJECTION;
    String debit = repaired ? line.line().ids().debitId() : line.line().bankReference();
    if ((repaired || line.question() == Question.REVERSAL) && reversed.containsKey(debit)) {
      var unused = person.matchAsSettled(line.number(), debit, act);
    } else if (line.question() != Question.REVERSAL) { // Else the ledger failed while it took it.
      var unused = person.ignore(line.number(), act);
    }
  }

  /** Hands Winnow a new file, or an old one again, and returns its lines. */
  List<String> report() {
    if (bookings.isEmpty()) {
      return List.of();
    }
    if (files.isEmpty() || dice.chance(85)) {
      files.add(Stream.generate(() -> line(pickBooking())).limit(1 + dice.below(6)).toList());
    } else {
      files.add(dice.pick(files));
    }
    List<StatementLine> file = files.get(files.size() - 1);
    take(file);
    file.stream()
        .filter(line -> line.kind() == Kind.SETTLED)
        .forEach(
            line ->
                seen.stream()
                    .filter(one -> one.id().equals(line.ids().debitId()))
                    // The settlement of a debit that came back may be in question, and not on
                    // record.
                    .filter(one -> !returned.contains(one.debit()))
                    .forEach(one -> callsKnownAsSettled.add(one.call())));
    return file.stream().map(StatementLine::describe).toList();
  }

  private Booking pickBooking() {
    return dice.pick(
        dice.chance(60)
            ? bookings.subList(Math.max(0, bookings.size() - 4), bookings.size())
            : bookings);
  }

  private void take(List<StatementLine> file) {
    var unused =
        new Reconciler(ledger, line -> {}).take(List.of(new NamedStatement("file", file::forEach)));
  }

  private StatementLine line(Booking booking) {
    Debit debit = booking.seen().debit();
    BigDecimal amount = debit.cents() == null ? null : BigDecimal.valueOf(debit.cents(), 2);
    Ids ids =
        dice.chance(40)
            ? new Ids(booking.seen().id(), null, null)
            : debit.reference() != null && dice.chance(70)
                ? new Ids(null, debit.reference(), null)
                : new Ids(null, null, "" + debit.user());
    if ("AC04".equals(booking.code())) {
      closedAccounts.add(debit.user());
    }
    List<String> calls = dice.chance(50) ? List.of(booking.seen().call()) : List.of();
    LocalDate date = dice.chance(70) ? booking.date() : null;
    if (!booking.returned() && dice.chance(15)) {
      List<Debit> call = teller.charged(booking.seen().call());
      BigDecimal sum =
          amount == null
              ? null
              : BigDecimal.valueOf(call.stream().mapToLong(Debit::cents).sum(), 2);
      return new StatementLine(
          Kind.BATCH_CREDIT, 1, Ids.NONE, sum, "EUR", null, date, calls, call.size(), null);
    }
    Kind kind =
        !booking.returned() ? Kind.SETTLED : dice.chance(20) ? Kind.REJECTED : Kind.RETURNED;
    return new StatementLine(
        kind,
        1,
        ids,
        amount,
        amount == null ? null : "EUR",
        booking.code(),
        date,
        calls,
        null,
        null);
  }

  /** A person who has not asked the provider must not get to send a settled call again. */
  void decideCarelessly(Decisions decisions) {
    for (OpenBatches.OpenBatch batch : new OpenBatches(ledger).open()) {
      batch
          .parked()
          .map(Step.Parked::call)
          .filter(call -> callsKnownAsSettled.contains(call.attempt()))
          .ifPresent(
              call ->
                  assertThat(
                          decisions
                              .decide(
                                  batch.workflowId(),
                                  Resolution.of(Decision.RETRY, call.attempt(), "careless"),
                                  false)
                              .taken())
                      .as("a retry of a call with a settled debit")
                      .isFalse());
    }
  }

  /** Winnow must never have a return on record that did not happen. */
  List<Debit> checkReturns() {
    List<Debit> onRecord =
        ledger.read(
            tx ->
                tx.list(
                    "SELECT fields FROM entry WHERE bank = 'returned'",
                    row -> teller.debits.get(Json.read(row.text("fields")).path("tag").asText())));
    assertThat(returned).as("returned, against the record").containsAll(onRecord);
    return onRecord;
  }

  /** At the end the bank reports every return by its ID, and none may then be missing. */
  void reportAll() {
    take(
        bookings.stream()
            .filter(Booking::returned)
            .map(
                booking ->
                    new StatementLine(
                        Kind.RETURNED,
                        1,
                        new Ids(booking.seen().id(), null, null),
                        null,
                        null,
                        null,
                        null,
                        List.of(),
                        null,
                        "last"))
            .toList());
    Set<String> kept =
        Set.copyOf(
            ledger.read(
                tx ->
                    tx.list(
                        "SELECT fields FROM entry_now",
                        row -> Json.read(row.text("fields")).path("tag").asText())));
    assertThat(checkReturns())
        .as("returns on record")
        .containsAll(
            returned.stream()
                .filter(debit -> kept.contains(debit.tag()) && !reversed.containsValue(debit))
                .toList());
  }
}
