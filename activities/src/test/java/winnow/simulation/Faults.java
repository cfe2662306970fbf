package winnow.simulation;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import winnow.ledger.db.LedgerException;

/**
 * The clock that Winnow sees. Every transaction reads it, and so does the sender around a call,
 * which makes it the place to stop a process or fail the ledger at any step.
 */
final class Faults extends Clock {
  /** The end of a process. It is an error, so that none of Winnow's handlers run. */
  static final class Crash extends Error {
    Crash() {
      super(null, null, false, false);
    }
  }

  private final Clock time;
  private final Dice dice;
  boolean on;
  boolean failNext;

  Faults(Clock time, Dice dice) {
    this.time = time;
    this.dice = dice;
  }

  boolean strike(int percent) {
    return on && dice.chance(percent);
  }

  void mayCrash(int percent) {
    if (strike(percent)) {
      throw new Crash();
    }
  }

  @Override
  public Instant instant() {
    if (failNext || strike(2)) {
      failNext = false;
      throw new LedgerException("The ledger is down.", null);
    }
    mayCrash(2);
    return time.instant();
  }

  @Override
  public ZoneId getZone() {
    return time.getZone();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return time.withZone(zone);
  }
}
