package winnow.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import winnow.calendar.BusinessCalendar;
import winnow.collection.LookupRunner;
import winnow.collection.Sender;
import winnow.entry.AmountUnit;
import winnow.entry.EntryRules;
import winnow.entry.RefusedListException;
import winnow.ledger.Binding;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Decisions;
import winnow.ledger.operator.Imports;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.retention.Purge;
import winnow.ledger.sending.Claims;
import winnow.ledger.sending.LookupSchedule;
import winnow.ledger.sending.ReplyRecorder;
import winnow.ledger.store.Act;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.testing.TestClock;
import winnow.workflows.Cause;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Step;

/**
 * One seed's story: the real ledger and sender under faults, and then in peace until all has ended.
 * It runs on one thread. A call that stands still runs further steps inside itself.
 */
final class Simulation implements AutoCloseable {
  private static final EntryRules RULES = new EntryRules(null, true, AmountUnit.MAJOR);
  private static final int STEPS = 60;

  private static final int WORKERS = 3;
  private static final int MOST_LISTS = 6;
  private static final int MOST_CALLS_AT_ONCE = 3;
  private static final int MOST_ROUNDS_TO_END = 100;
  private static final List<Integer> LEAPS_SECONDS =
      List.of(1, 2, 2, 5, 20, 34, 34, 60, 600, 3600, 9 * 3600, 24 * 3600);

  /** A batch's workflow, as far as the ledger can tell. */
  private static final class Flow {
    final String id;
    final Runnable storeAgain;
    BatchRef batch;
    boolean done;

    Flow(String id, BatchRef batch, Runnable storeAgain) {
      this.id = id;
      this.batch = batch;
      this.storeAgain = storeAgain;
    }
  }

  /** What happened, for the report of a failure. */
  final List<String> story = new ArrayList<>();

  private final Dice dice;
  private final TestClock time;
  private final Faults faults;
  private final Settings settings;
  private final Debtors debtors;
  private final Ledger ledger;
  private final Teller teller;
  private final Protocol protocol;
  private final People people;
  private final Audit audit;
  private final BankReports bank;
  private final Billing billing;
  private final Views views;
  private final List<Sender> workers = new ArrayList<>();
  private final List<Flow> flows = new ArrayList<>();
  private final List<String> claimedAttempts = new ArrayList<>();
  private int lists;
  private int steps;
  private int depth;

  Simulation(long seed, String url, Handle tables) {
    dice = new Dice(seed);
    // A Thursday or a Friday in Singapore: at opening, before closing and before midnight.
    time =
        new TestClock(
            dice.pick(List.of("2027-01-07T", "2027-01-08T"))
                + dice.pick(List.of("01:00:00Z", "07:58:00Z", "15:59:00Z", "15:59:50Z")));
    faults = new Faults(time, dice);
    settings = new Settings(dice);
    debtors = new Debtors(settings, dice, time);
    ledger = Ledger.open(url, settings.policy, faults);
    new LedgerBinding(ledger).join();
    teller = new Teller(ledger.policy(), time, dice);
    protocol = teller.protocol(".");
    people = new People(ledger, teller, dice);
    audit = new Audit(tables, teller, people);
    bank = new BankReports(ledger, teller, dice, time);
    billing = new Billing(ledger, tables, teller, dice);
    views = new Views(ledger, tables, billing);
    teller.repeats = new Repeats(ledger, settings, teller, bank, billing, dice, time);
    Stream.generate(this::newWorker).limit(WORKERS).forEach(workers::add);
  }

  private Sender newWorker() {
    Wire wire = new Wire(teller, protocol, faults, dice, time, this::claimed, this::meanwhile);
    return new Sender(ledger, protocol, wire, MOST_CALLS_AT_ONCE, new SimpleMeterRegistry());
  }

  void run() {
    faults.on = true;
    while (steps < (settings.statements ? 2 * STEPS : STEPS)) {
      step();
    }
    faults.on = false;
    finish();
    bank.reportAll();
    views.check();
    audit.check(ledger);
  }

  private void step() {
    steps++;
    audit.noteOutcomes();
    int worker = dice.below(WORKERS);
    try {
      act(workers.get(worker));
    } catch (LedgerException e) {
      assertThat(e).hasMessage("The ledger is down.");
      note("the ledger failed");
    } catch (RefusedListException e) {
      assertThat(e).hasMessageFindingMatch("was purged before|Nothing was imported");
    } catch (Faults.Crash e) {
      note("worker " + worker + " died");
      workers.set(worker, newWorker());
    }
    withoutFaults(
        () -> {
          audit.noteOutcomes();
          views.check();
        });
  }

  private void withoutFaults(Runnable checks) {
    boolean on = faults.on;
    boolean failNext = faults.failNext;
    faults.on = false;
    faults.failNext = false;
    checks.run();
    faults.on = on;
    faults.failNext = failNext;
  }

  private void act(Sender worker) {
    List<Flow> open = flows.stream().filter(flow -> !flow.done).toList();
    int roll = dice.below(100);
    if (settings.statements && !flows.isEmpty() && dice.chance(30)) {
      followIntoTheBank();
    } else if (flows.isEmpty() || (lists < MOST_LISTS && (open.isEmpty() || roll < 8))) {
      newList();
    } else if (roll < 52) {
      Step step = send(worker, dice.pick(open.isEmpty() ? flows : open));
      if (dice.chance(50)) {
        clearTheWay(step);
      }
    } else if (roll < 54) {
      editHolidays();
    } else if (roll < 56) {
      importList();
    } else if (roll < 57) {
      sendFromAnotherConfiguration(dice.pick(flows));
    } else if (roll < 60) {
      note(billing.withdrawOrUndo());
      audit.everWithdrawn.addAll(billing.withdrawn);
    } else if (roll < 70) {
      time.advance(Duration.ofSeconds(dice.pick(LEAPS_SECONDS)));
    } else if (roll < 78) {
      note("people look into what is parked");
      people.investigate().stream().filter(answer -> dice.chance(60)).forEach(Runnable::run);
    } else if (roll < 83) {
      note("a late decision");
      people.sayLate();
    } else if (roll < 86) {
      Flow flow = dice.pick(flows);
      note("reset " + flow.id);
      flow.batch = flow.batch.afterRound(0);
      flow.done = false;
      flow.storeAgain.run();
    } else if (roll < 88) {
      purge();
    } else if (roll < 90) {
      note("chores");
      worker.recordUnstoredReplies();
      new ReplyRecorder(ledger).sweep();
      lookups(worker)
          .ifPresent(
              runner ->
                  runner.schedule().overdue().stream()
                      .sorted(Comparator.comparing(claimedAttempts::indexOf))
                      .forEach(runner::lookUp));
    } else if (roll < 93) {
      int user = dice.below(Debtors.USERS);
      if (!teller.badUsers.remove(user)) {
        teller.badUsers.add(user);
      }
    } else {
      stepIn(roll - 93);
    }
  }

  /** Left to chance, most steps would only find the same obstacle again. */
  private void clearTheWay(Step step) {
    if (step instanceof Step.Parked) {
      people.investigate().forEach(Runnable::run);
    } else if (step instanceof Step.Waiting waiting && waiting.atMost() != null) {
      time.advance(waiting.atMost());
    } else if (step instanceof Step.Waiting) {
      people.resume();
    }
  }

  private void stepIn(int roll) {
    switch (roll) {
      case 0 -> {
        Flow flow = dice.pick(flows);
        note("cancel " + flow.id);
        people.cancel(flow.batch, flow.id);
      }
      case 1 -> people.holdOrRelease(dice.below(Debtors.USERS));
      case 2 -> people.pause();
      default -> people.resume();
    }
  }

  private void purge() {
    LocalDate before = ledger.policy().calendar().dateOf(time.instant()).minusDays(dice.below(2));
    note("purge before " + before);
    audit.purgedBefore.add(before);
    boolean hadPurged = billing.hasPurged;
    billing.hasPurged = true;
    try {
      new Purge(ledger, before).run(new Act("ops", null));
    } catch (Purge.RefusedException e) {
      audit.purgedBefore.remove(before);
      billing.hasPurged = hadPurged;
      assertThat(e).hasMessageFindingMatch("has open entries|has a planned retry");
    }
  }

  /** The bank closes without notice, or a holiday turns out to be none. */
  private void editHolidays() {
    LocalDate day = ledger.policy().calendar().dateOf(time.instant()).plusDays(dice.below(2));
    note("the calendar changes for " + day);
    if (!settings.holidays.remove(day)) {
      settings.holidays.add(day);
    }
  }

  private void importList() {
    List<Debit> debits = debtors.list("import" + steps).stream().limit(2).toList();
    note("import " + debits);
    try {
      new Imports(ledger, RULES)
          .record(Debtors.feed(debits), debits.get(0).due(), new Act("ops", null));
    } finally {
      debits.stream().filter(audit::isOnRecord).forEach(teller::noteImport);
    }
  }

  /**
   * A worker of another zone or queue, or of another provider once this one has charged, claims
   * nothing.
   */
  private void sendFromAnotherConfiguration(Flow flow) {
    Binding own = settings.binding;
    List<Binding> others =
        new ArrayList<>(
            List.of(
                new Binding(own.namespace(), "other", own.zone(), own.origin()),
                new Binding(own.namespace(), own.taskQueue(), "Pacific/Auckland", own.origin())));
    if (!teller.charged().stream().allMatch(teller::isImported)) {
      others.add(
          new Binding(own.namespace(), own.taskQueue(), own.zone(), "https://test.example:443"));
    }
    settings.binding = dice.pick(others);
    note(flow.id + " goes to a worker with " + settings.binding);
    try {
      assertThat(new Claims(ledger, protocol).claim(flow.batch, null, null, null))
          .isInstanceOf(Claims.Result.NoCall.class);
    } catch (LedgerException e) {
      assertThat(e).hasMessageFindingMatch("belongs to another configuration|The ledger is down");
    } finally {
      settings.binding = own;
    }
  }

  private void followIntoTheBank() {
    if (dice.chance(50)) {
      bank.book();
      note("the bank reports " + bank.report());
      note("the bank undoes " + bank.reverse());
      bank.decideALine();
      var unused = bank.checkReturns();
      bank.decideCarelessly(new Decisions(ledger, protocol));
      return;
    }
    time.advance(Duration.ofSeconds(1));
    teller
        .repeats
        .plan("repeat" + steps)
        .ifPresent(
            list -> {
              Supplier<AssignedBatches> storing =
                  () -> new ListStore(ledger, RULES).store(list.header(), list::elements);
              AssignedBatches assigned = storing.get();
              if (!list.header().scheduled()) {
                people.reviewers.handStarted.add(list.header().runId());
              }
              note(list.header().kind() + " " + list.debits());
              start(
                  assigned,
                  list.debits(),
                  list.header().runId(),
                  list.header().scheduled(),
                  storing);
            });
  }

  private void newList() {
    String name = "list" + lists;
    List<Debit> debits = debtors.list(name);
    boolean daily = dice.chance(50);
    ListOrigin origin =
        new ListOrigin(
            name, name, debits.get(0).due(), time.instant(), time.instant(), "first", daily);
    Supplier<AssignedBatches> storing =
        () -> new ListStore(ledger, RULES).store(origin, daily, day -> Debtors.feed(debits));
    AssignedBatches assigned = storing.get();
    lists++;
    if (daily) {
      billing.noteDailyList(debits);
    } else {
      people.reviewers.handStarted.add(name);
    }
    note((daily ? "daily " : "") + debits);
    start(assigned, debits, name, daily, storing);
  }

  private void start(
      AssignedBatches assigned,
      List<Debit> debits,
      String name,
      boolean delegates,
      Supplier<AssignedBatches> storing) {
    debits.forEach(debit -> teller.debits.put(debit.tag(), debit));
    for (int number = 1; number <= assigned.batch().size(); number++) {
      BatchRef batch = assigned.batch().batch(number);
      String id = assigned.batch().size() == 1 && !delegates ? name : batch.childId();
      flows.add(new Flow(id, batch, () -> assertThat(storing.get()).isEqualTo(assigned)));
    }
  }

  private Step send(Sender worker, Flow flow) {
    Step step = worker.send(flow.batch);
    note(flow.id + ": " + step);
    audit.noteOutcomes();
    faults.mayCrash(5); // Temporal never hears of it, and runs the activity again.
    if (step instanceof Step.SendRest refused) {
      flow.batch = flow.batch.afterRound(refused.call().round());
    } else if (step instanceof Step.Done done) {
      assertThat(done.totals().open()).as("open entries of a finished batch").isZero();
      flow.done = true;
    }
    lookups(worker).ifPresent(runner -> lookUpIfDue(runner, flow, step));
    return step;
  }

  private Optional<LookupRunner> lookups(Sender worker) {
    return Optional.ofNullable(protocol.lookup())
        .map(
            lookup ->
                new LookupRunner(
                    new LookupSchedule(ledger, lookup),
                    teller.results.client(lookup, faults, this::meanwhile),
                    worker,
                    new SimpleMeterRegistry()));
  }

  private void lookUpIfDue(LookupRunner runner, Flow flow, Step step) {
    if (runner.schedule().addTo(step, flow.batch) instanceof Step.LookUp due
        && !faults.strike(30)) {
      note("look up " + due.attempt() + ": " + runner.lookUp(due.attempt()));
      audit.noteOutcomes();
    }
  }

  private void claimed(Attempt attempt) {
    List<Debit> call = teller.read(attempt.request());
    note("send " + attempt.send() + " of " + attempt.id() + ": " + call);
    claimedAttempts.add(attempt.id());
    people.checkAllowed(attempt);
    bank.claimed(attempt);
    billing.checkOwed(call);
    if (attempt.send() == 1) {
      audit.noteOutcomes();
      people.reviewers.checkAllowed(call, audit.with("pending"));
      teller.repeats.checkAllowed(attempt, call, audit.tried());
      BusinessCalendar calendar = ledger.policy().calendar();
      assertThat(Teller.valueDate(attempt.request()))
          .as("the value date")
          .isEqualTo(settings.businessDay(calendar.dateOf(time.instant()), calendar.leadDays()))
          .isAfterOrEqualTo(call.get(0).date());
    }
    assertThat(ledger.policy().calendar().closedFor(call.get(0).date(), time.instant())).isEmpty();
  }

  private void meanwhile() {
    if (depth + 1 < MOST_CALLS_AT_ONCE && faults.strike(20)) {
      depth++;
      for (int left = 1 + dice.below(8); left > 0; left--) {
        step();
      }
      depth--;
    }
  }

  /** Once faults stop, and people answer what they are asked, everything must end. */
  private void finish() {
    note("faults stop");
    for (int round = 0; flows.stream().anyMatch(flow -> !flow.done); round++) {
      assertThat(round).as("rounds without an end").isLessThan(MOST_ROUNDS_TO_END);
      people.resume();
      List<Duration> waits = new ArrayList<>();
      for (Flow flow : flows.stream().filter(open -> !open.done).toList()) {
        Step step = send(dice.pick(workers), flow);
        if (step instanceof Step.Waiting waiting && waiting.atMost() != null) {
          // Some results never come, and a person is asked only after more than a day.
          waits.add(
              round > 5 && waiting.why().contains("is submitted")
                  ? Duration.ofDays(1)
                  : waiting.atMost());
        } else if (round > 5
            && step instanceof Step.Parked parked
            && parked.cause() == Cause.CONTRADICTED) {
          waits.add(Duration.ofDays(1)); // It stays until the batch's newer call has its result.
        }
      }
      people.investigate().forEach(Runnable::run);
      time.advance(waits.stream().max(Comparator.naturalOrder()).orElse(Duration.ZERO));
    }
    workers.forEach(Sender::recordUnstoredReplies);
    people.investigate().forEach(Runnable::run);
    assertThat(new OpenBatches(ledger).open()).as("batches open at the end").isEmpty();
  }

  private void note(String what) {
    story.add(time.instant() + "  ".repeat(depth + 1) + what);
  }

  @Override
  public void close() {
    ledger.close();
  }
}
