package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.References;
import winnow.jq.Documents;
import winnow.jq.Expression;
import winnow.workflows.UserId;

/**
 * What Winnow would make of a sample reply, were everybody that it names in the call.
 *
 * @param names what {@code provider.reply.rejected} gave
 */
public record SampleVerdict(Verdict verdict, List<JsonNode> names) {
  private static final int LARGEST_CALL = 10_000;

  /** For all the pages of one look-up. */
  public static SampleVerdict read(Lookup lookup, List<Reply> pages) {
    try {
      return read(lookup.reply(), Lookup.asOneReply(pages));
    } catch (Lookup.FailedException e) {
      return new SampleVerdict(e.verdict(), List.of());
    }
  }

  public static SampleVerdict read(ReplyRules rules, Reply reply) {
    List<JsonNode> names = new ArrayList<>();
    try {
      Documents.read(
          reply.body(),
          Reply.MOST_HEAP_MIB,
          body -> {
            rules.rejected().run(reply.asInput(body), names::add);
            return body;
          });
    } catch (IOException | Expression.FailedException e) {
      names.clear(); // If that matters, the verdict says so.
    }
    Verdict verdict = rules.read(reply, callWith(names), true);
    return new SampleVerdict(
        verdict,
        verdict instanceof Verdict.Accepted || verdict instanceof Verdict.Submitted
            ? List.of()
            : names);
  }

  /** A call that holds each entry named, and one more. */
  private static CallEntries callWith(List<JsonNode> names) {
    int indexed =
        names.stream()
            .mapToInt(name -> Math.min(name.path("index").asInt(-1), LARGEST_CALL) + 1)
            .reduce(0, Math::max);
    List<Debit> call =
        new ArrayList<>(Collections.nCopies(indexed + 1, debitOf(MissingNode.getInstance())));
    for (JsonNode name : names) {
      Debit debit = debitOf(name);
      int index = name.path("index").asInt(-1);
      if (index >= 0 && index < indexed) {
        call.set(index, debit);
      } else if (!call.contains(debit)) {
        call.add(debit);
      }
    }
    return new CallEntries(call, false);
  }

  private static Debit debitOf(JsonNode name) {
    String reference =
        name.hasNonNull("reference") ? References.keyOf(name.path("reference").asText()) : null;
    Entry entry =
        new Entry(
            0,
            UserId.keyOf(name.path("user_id").asText("somebody else")),
            "null",
            reference,
            null,
            EntryAmount.Missing.ABSENT);
    return new Debit(entry, DebitId.parse(name.path("debit_id").asText("")).orElse(null), 1);
  }
}
