package winnow.collection;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import winnow.http.NoTokenException;
import winnow.ledger.db.Ledger;
import winnow.ledger.sending.Claims;
import winnow.ledger.sending.PreparedCall;
import winnow.ledger.sending.ReplyRecorder;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.provider.Provider;
import winnow.provider.Verdict;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** The one path to the provider: claim, call, record. */
public final class Sender {
  private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
  private static final Step STOPPING =
      new Step.Waiting("Its worker is stopping. Another will send it.", null);

  /** A reply that is not in the ledger yet. It is the only evidence of what was charged. */
  private record UnstoredReply(BatchRef batch, Attempt attempt, Answer answer) {}

  private final Claims claims;
  private final ReplyRecorder replies;
  private final Provider provider;
  private final Clock clock;
  private final MeterRegistry metrics;

  private final int concurrency;
  private final Semaphore permits;

  /** Each call holds the read lock until its reply is recorded. A stop waits for the write lock. */
  private final ReadWriteLock calls = new ReentrantReadWriteLock();

  private final Queue<UnstoredReply> unstored = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Call lastClaimed;
  private volatile boolean stopping;

  public Sender(
      Ledger ledger, Protocol protocol, Provider provider, int concurrency, MeterRegistry metrics) {
    this.claims = new Claims(ledger, protocol);
    this.replies = new ReplyRecorder(ledger);
    this.provider = provider;
    this.clock = ledger.clock();
    this.metrics = metrics;

    this.concurrency = concurrency;
    this.permits = new Semaphore(concurrency, true);
  }

  /** Reads the ledger, and makes at most one call. Safe to repeat, on any worker, at any time. */
  public Step send(BatchRef batch) {
    try {
      recordUnstoredReplies();
    } catch (RuntimeException e) {
      // A reply that can never be stored must hold up its own batch, and no other.
      if (unstored.stream()
          .anyMatch(reply -> reply.batch().afterRound(batch.round()).equals(batch))) {
        throw e;
      }
    }
    Optional<Step> known = claims.look(batch);
    if (known.isPresent()) {
      return known.get();
    }
    PreparedCall prepared = claims.prepare(batch);
    // The permit is taken before the claim, so that no claim waits out its deadline in a queue.
    permits.acquireUninterruptibly();
    AtomicBoolean held = new AtomicBoolean(true);
    Runnable releasePermit = () -> permits.release(held.getAndSet(false) ? 1 : 0);
    calls.readLock().lock();
    try {
      return claimAndCall(batch, prepared, releasePermit);
    } finally {
      calls.readLock().unlock();
      releasePermit.run();
    }
  }

  private Step claimAndCall(
      BatchRef batch, @Nullable PreparedCall prepared, Runnable releasePermit) {
    Provider.Session session = null;
    Verdict unsendable = null;
    try {
      session = provider.connect();
    } catch (NoTokenException e) {
      String why = "Nothing was sent: provider." + e.getMessage() + ".";
      unsendable =
          e.isTemporary() ? new Verdict.Deferred(why, Duration.ZERO) : new Verdict.Refused(why);
    }
    if (stopping) {
      return STOPPING;
    }
    Claims.Result claim = claims.claim(batch, prepared, unsendable, lastClaimed);
    if (claim instanceof Claims.Result.NoCall noCall) {
      return noCall.step();
    }
    Attempt attempt = ((Claims.Result.Send) claim).attempt();
    Instant began = clock.instant();
    lastClaimed = new Call(attempt.id(), 0, attempt.entries().size(), began);
    Answer answer = requireNonNull(session).send(attempt);
    // Any other verdict may pull the brake, which the next claim must see.
    if (answer.verdict().isClear()) {
      releasePermit.run();
    }
    logAndTime(attempt, answer, Duration.between(began, answer.at()));
    try {
      return replies
          .record(batch, attempt, answer)
          .orElse(new Step.Waiting(answer.verdict().why(), Duration.ZERO));
    } catch (RuntimeException e) {
      unstored.add(new UnstoredReply(batch, attempt, answer));
      throw e;
    }
  }

  private void logAndTime(Attempt attempt, Answer answer, Duration took) {
    Verdict verdict = answer.verdict();
    metrics.timer("winnow.calls", "verdict", verdict.word()).record(took);
    LOG.atLevel(verdict.isClear() ? Level.INFO : Level.WARN)
        .log(
            "call={} workflow={} attempt={} entries={} ms={} {}",
            verdict.word(),
            Text.line(attempt.workflowId(), 1000),
            attempt.id(),
            attempt.entries().size(),
            took.toMillis(),
            verdict.why());
  }

  /** Stores the replies that the ledger was down for. Throws if it still is. */
  public void recordUnstoredReplies() {
    for (UnstoredReply reply = unstored.peek(); reply != null; reply = unstored.peek()) {
      try {
        var unused = replies.record(reply.batch(), reply.attempt(), reply.answer());
      } catch (RuntimeException e) {
        unstored.add(reply); // To the back, so that it does not block the others.
        unstored.remove(reply);
        throw e;
      }
      unstored.remove(reply);
    }
  }

  int concurrency() {
    return concurrency;
  }

  /** One permit for each request that may be with the provider at once. */
  public Semaphore permits() {
    return permits;
  }

  /** Takes no new claims. Calls in flight go on. */
  public void stop() {
    stopping = true;
  }

  /** After {@link #stop}: waits until no call is in flight, or for this long. */
  public void awaitCalls(Duration atMost) {
    try {
      if (calls.writeLock().tryLock(atMost.toMillis(), TimeUnit.MILLISECONDS)) {
        calls.writeLock().unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
