package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.Entries;
import winnow.ledger.store.LookupRow;
import winnow.provider.Answer;
import winnow.provider.CallEntries;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.provider.Reply;
import winnow.provider.Verdict;

/** Reads an attempt's stored replies and look-up pages again, with today's protocol. */
public final class StoredReplies {
  public static Answer of(
      Tx tx, AttemptRow attempt, Protocol protocol, boolean allowFullRejection) {
    CallEntries call = Entries.of(tx, attempt);
    Answer own = ofReplies(tx, attempt, protocol, call, allowFullRejection);
    Lookup lookup = protocol.lookup();
    List<Reply> pages = lookup == null ? List.of() : LookupRow.pages(tx, attempt);
    if (lookup == null || pages.isEmpty()) {
      return own;
    }
    Verdict found = lookup.read(pages, call, allowFullRejection);
    if (LookupRecorder.coversEverySend(attempt, LookupRow.sendsBeforePages(tx, attempt), found)) {
      return new Answer(found, null, Submissions.calledAt(tx, attempt));
    }
    // Pages that give no result decide nothing, but the person is told why they do not.
    return found.kind() == Verdict.Kind.UNCLEAR
            && attempt.state() == AttemptState.IN_DOUBT
            && attempt.wasSubmitted()
            && !own.verdict().isClear()
        ? new Answer(found, null, tx.now())
        : own;
  }

  private static Answer ofReplies(
      Tx tx, AttemptRow attempt, Protocol protocol, CallEntries call, boolean allowFullRejection) {
    Answer last = null;
    Answer submitted = null;
    Answer refusal = null;
    boolean mayBeCharged = false;
    for (int send = attempt.sends(); send >= 1; send--) {
      Answer answer =
          read(tx, attempt, send, reply -> protocol.read(reply, call, allowFullRejection));
      Verdict verdict = answer.verdict();
      if (verdict.kind() == Verdict.Kind.ACCEPTED || attempt.sends() == 1) {
        return answer;
      }
      // A refusal ends the doubt only if no send after it can have been charged.
      if (verdict.kind() == Verdict.Kind.NAMED && !mayBeCharged && refusal == null) {
        refusal = answer;
      }
      submitted = verdict.kind() == Verdict.Kind.SUBMITTED ? answer : submitted;
      mayBeCharged |= verdict.kind() == Verdict.Kind.UNCLEAR || submitted != null;
      last = last == null ? answer : last;
    }
    return refusal != null
        ? refusal
        : submitted != null
            ? submitted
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
