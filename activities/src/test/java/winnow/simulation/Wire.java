package winnow.simulation;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import okio.ByteString;
import winnow.http.NoTokenException;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.provider.Provider;
import winnow.provider.Reply;
import winnow.provider.Verdict;

/** All that can happen between a claim and its reply. */
final class Wire implements Provider {
  private final Teller teller;
  private final Protocol protocol;
  private final Faults faults;
  private final Dice dice;
  private final Clock time;
  private final Consumer<Attempt> claimed;
  private final Runnable meanwhile;

  /** {@code meanwhile} lets the rest of the world go on, while this call stands still. */
  Wire(
      Teller teller,
      Protocol protocol,
      Faults faults,
      Dice dice,
      Clock time,
      Consumer<Attempt> claimed,
      Runnable meanwhile) {
    this.teller = teller;
    this.protocol = protocol;
    this.faults = faults;
    this.dice = dice;
    this.time = time;
    this.claimed = claimed;
    this.meanwhile = meanwhile;
  }

  @Override
  public Session connect() throws NoTokenException {
    if (faults.strike(4)) {
      throw new NoTokenException("gave no token", dice.chance(50));
    }
    meanwhile.run();
    return this::send;
  }

  private Answer send(Attempt attempt) {
    claimed.accept(attempt);
    teller.noteEnd(attempt.id(), attempt.deadline());
    faults.mayCrash(5);
    meanwhile.run();
    if (!time.instant().isBefore(attempt.deadline()) || faults.strike(5)) {
      return new Answer(new Verdict.Deferred("Not sent.", Duration.ZERO), null, time.instant());
    }
    Reply reply =
        faults.strike(25)
            ? turnedAway()
            : teller.results.take(attempt.id(), () -> teller.process(attempt.request()));
    faults.mayCrash(5);
    reply = faults.strike(30) ? damaged(reply) : reply;
    meanwhile.run();
    teller.noteEnd(attempt.id(), time.instant());
    faults.failNext = faults.strike(15); // The worker keeps the reply, and records it late.
    return new Answer(
        reply == null
            ? new Verdict.Unclear("No reply came.")
            : protocol.read(reply, attempt.call(), false),
        reply,
        time.instant());
  }

  private Reply turnedAway() {
    return switch (dice.below(6)) {
      case 0 ->
          new Reply(429, ByteString.EMPTY, Duration.ofSeconds(dice.pick(List.of(0, 20, 9000))));
      case 1 -> Teller.reply(401, "");
      case 2 -> Teller.reply(503, "");
      case 3 -> Teller.reply(200, "{\"status\": \"Error\", \"closed\": true}");
      case 4 -> Teller.reply(400, "{\"status\": \"Error\", \"named\": []}");
      default -> Teller.reply(422, "{\"status\": \"Error\", \"named\": [{\"user_id\": 99}]}");
    };
  }

  private Reply damaged(Reply reply) {
    return switch (dice.below(4)) {
      case 0 -> null;
      case 1 -> Teller.reply(dice.pick(List.of(302, 408, 409, 500)), reply.body().utf8());
      case 2 -> Teller.reply(200, "<html>");
      default -> Teller.reply(reply.status(), "{\"v2\": " + reply.body().utf8() + "}");
    };
  }
}
