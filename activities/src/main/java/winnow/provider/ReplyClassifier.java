package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import winnow.jq.Documents;
import winnow.jq.Expression;
import winnow.jq.Input;

/** The table of replies: what one reply says of one call. Whatever is not certain is a doubt. */
record ReplyClassifier(
    ReplyRules rules, Reply reply, CallEntries call, boolean allowFullRejection) {
  private static final Set<Integer> NOT_PROCESSED = Set.of(401, 403, 404, 405, 413, 415);
  private static final Set<Integer> MAY_BE_REFUSAL = Set.of(400, 402, 422);

  /**
   * If a call of this size is rejected in full, an unlisted holiday is likelier than bad accounts.
   */
  private static final int LEAST_SUSPICIOUS_FULL_REJECTION = 20;

  Verdict verdict() {
    int status = reply.status();
    String answered = "The provider answered HTTP " + status;
    if (status == 429) {
      return new Verdict.Deferred(answered + ".", reply.retryAfter());
    }
    if (NOT_PROCESSED.contains(status)) {
      return new Verdict.Refused(answered + ".");
    }
    if (status / 100 != 2 && !MAY_BE_REFUSAL.contains(status)) {
      return new Verdict.Unclear(answered + ".");
    }
    try {
      return Documents.read(reply.body(), Reply.MOST_HEAP_MIB, this::ofBody);
    } catch (IOException e) {
      return new Verdict.Unclear(answered + ", with a body that " + Documents.problem(e) + ".");
    } catch (Expression.FailedException e) {
      return new Verdict.Unclear(
          answered + ", and " + e.key() + " failed on the body.", String.valueOf(e.getMessage()));
    }
  }

  private Verdict ofBody(JsonNode body) throws Expression.FailedException {
    Input input = reply.asInput(body);
    boolean accepted = rules.accepted().holds(input);
    boolean refused = rules.refused().holds(input);
    ReplyRules.Pending pending = rules.pending();
    if (pending != null && reply.status() / 100 == 2 && pending.submitted().holds(input)) {
      return accepted || refused
          ? new Verdict.Unclear(
              "The provider's reply reads as both submitted and "
                  + (accepted ? "a success." : "a refusal."))
          : new Verdict.Submitted(pending.giveUpAfter(), reply.retryAfter());
    }
    if (accepted == refused || (accepted && reply.status() / 100 != 2)) {
      return new Verdict.Unclear(
          "The provider's HTTP "
              + reply.status()
              + " reply reads as "
              + (accepted ? "both a success and a refusal." : "neither a success nor a refusal."));
    }
    if (accepted) {
      return !rules.others().areNeverCharged() && namesSomebody(input)
          ? new Verdict.Unclear(
              "The provider's reply reads as a success, but "
                  + rules.rejected().key()
                  + " finds failures in it.")
          : new Verdict.Accepted();
    }
    if (rules.closed().holds(input)) {
      return new Verdict.Closed();
    }
    RejectionMatcher matcher = new RejectionMatcher(call);
    Expression rejected = rules.rejected();
    rejected.run(
        input,
        name -> {
          if (!name.isObject()) {
            throw rejected.failure("it gave something other than an object such as {user_id: 1}");
          }
          matcher.add(name);
        });
    return ofRefusal(matcher, rules.others().areCharged(input));
  }

  /** The expression was written for refusals, so its failure on a success reply is ignored. */
  private boolean namesSomebody(Input input) throws Expression.FailedException {
    Expression rejected = rules.rejected();
    List<JsonNode> names = new ArrayList<>();
    try {
      rejected.run(
          input,
          name -> {
            if (Stream.of("user_id", "reference", "debit_id", "index").anyMatch(name::hasNonNull)) {
              names.add(name);
              throw rejected.failure("one name is enough");
            }
          });
      return false;
    } catch (Expression.FailedException e) {
      if (e.isPastLimit()) {
        throw e; // It did not get to the end, so the reply may still name somebody.
      }
      return !names.isEmpty();
    }
  }

  private Verdict ofRefusal(RejectionMatcher matcher, boolean othersCharged) {
    if (call.reordered() && matcher.reliesOnOrder()) {
      return new Verdict.Unclear(
          "The provider's refusal names entries by index, and provider.request has changed their order. Name them by reference or debit_id.");
    }
    String flaw = matcher.flaw(othersCharged);
    if (flaw != null) {
      String why = "The provider's refusal " + flaw + ".";
      return othersCharged ? new Verdict.Unclear(why) : new Verdict.Refused(why);
    }
    if (matcher.reasons().size() == call.size()
        && call.size() >= LEAST_SUSPICIOUS_FULL_REJECTION
        && !allowFullRejection) {
      return new Verdict.Refused(
          "The provider's refusal names all "
              + call.size()
              + " entries. If today is a holiday, add it to the calendar and retry."
              + " To record them all as rejected, recheck this one attempt.");
    }
    return new Verdict.Named(matcher.reasons(), othersCharged);
  }
}
