package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import winnow.entry.Entry;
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

  public static SampleVerdict read(Protocol protocol, Reply reply) {
    List<JsonNode> names = new ArrayList<>();
    try {
      Documents.read(
          reply.body(),
          Reply.MOST_HEAP_MIB,
          body -> {
            protocol
                .rejected()
                .run(body, Map.of("status", IntNode.valueOf(reply.status())), names::add);
            return body;
          });
    } catch (IOException | Expression.FailedException e) {
      names.clear(); // If that matters, the verdict says so.
    }
    Verdict verdict = protocol.read(reply, callWith(names), true);
    return new SampleVerdict(verdict, verdict instanceof Verdict.Accepted ? List.of() : names);
  }

  private static List<Entry> callWith(List<JsonNode> names) {
    int indexed =
        names.stream()
            .mapToInt(name -> Math.min(name.path("index").asInt(-1), LARGEST_CALL) + 1)
            .reduce(0, Math::max);
    List<Entry> call =
        new ArrayList<>(
            Collections.nCopies(indexed + 1, new Entry(0, "somebody else", "null", null, null)));
    for (JsonNode name : names) {
      Entry entry =
          new Entry(
              0,
              UserId.keyOf(name.path("user_id").asText("nobody")),
              "null",
              name.hasNonNull("reference") ? UserId.keyOf(name.path("reference").asText()) : null,
              null);
      int index = name.path("index").asInt(-1);
      if (index >= 0 && index < indexed) {
        call.set(index, entry);
      } else if (!call.contains(entry)) {
        call.add(entry);
      }
    }
    return call;
  }
}
