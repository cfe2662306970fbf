package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.function.Function;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.Entries;
import winnow.provider.Answer;
import winnow.provider.CallEntries;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.Verdict;

/** Reads an attempt's stored replies again, with today's protocol. */
public final class StoredReplies {
  public static Answer of(Tx tx, AttemptRow attempt, Protocol protocol, boolean believeEverybody) {
    CallEntries call = Entries.of(tx, attempt);
    Answer last = null;
    Answer refusal = null;
    boolean mayBeCharged = false;
    for (int send = attempt.sends(); send >= 1; send--) {
      Answer answer =
          read(tx, attempt, send, reply -> protocol.read(reply, call, believeEverybody));
      Verdict verdict = answer.verdict();
      if (verdict.kind() == Verdict.Kind.ACCEPTED || attempt.sends() == 1) {
        return answer;
      }
      // A refusal ends the doubt only if no send after it can have been charged.
      if (verdict.kind() == Verdict.Kind.NAMED && !mayBeCharged && refusal == null) {
        refusal = answer;
      }
      mayBeCharged |= verdict.kind() == Verdict.Kind.UNCLEAR;
      last = last == null ? answer : last;
    }
    return refusal != null
        ? refusal
        : new Answer(
            new Verdict.Unclear(
                "None of its sends has a reply that ends the doubt. "
                    + requireNonNull(last).verdict().why()),
            null,
            tx.now());
  }

  private static Answer read(
      Tx tx, AttemptRow attempt, int send, Function<Reply, Verdict> reading) {
    return tx.find(
            "SELECT * FROM reply WHERE attempt_id = ? AND send = ?",
            row -> {
              Instant at = row.time("received_at");
              Reply reply = row.reply();
              if (reply == null) {
                String why = "There is no reply to read. " + row.text("why");
                return new Answer(
                    row.text("verdict").equals(Verdict.Kind.UNCLEAR.word())
                        ? new Verdict.Unclear(why)
                        : new Verdict.Refused(why),
                    null,
                    at);
              }

              return new Answer(reading.apply(reply), reply, at);
            },
            attempt.id(),
            send)
        .orElse(new Answer(new Verdict.Unclear("There is no reply to read."), null, tx.now()));
  }

  private StoredReplies() {}
}
