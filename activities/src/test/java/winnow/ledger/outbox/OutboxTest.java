package winnow.ledger.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class OutboxTest extends LedgerCase {
  private final Set<String> read = new HashSet<>();

  /** The bodies of the {@code batch.finished} events since the last call of this. */
  private List<String> newBodies() {
    return ledger()
        .read(
            tx ->
                tx.list(
                    "SELECT id, body FROM event WHERE type = 'batch.finished' ORDER BY id",
                    row -> Map.entry(row.text("id"), row.text("body"))))
        .stream()
        .filter(event -> read.add(event.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static Stream<JsonNode> entries(String body) {
    return Json.read(body).at("/data/entries").valueStream();
  }

  private static String outcome(JsonNode entry) {
    return entry.path("user_id") + " " + entry.path("outcome").asText();
  }

  @Test
  void aLargeBatchIsToldInNumberedPartsOfAtMost64KibThatHoldEachEntryOnce() {
    batchSize = 750;
    List<String> debts =
        IntStream.rangeClosed(1, 750).mapToObj(user -> user + ":ref" + user).toList();
    call(list(String.join(", ", debts)), SUCCESS);

    List<String> bodies = newBodies();

    assertThat(bodies).hasSizeGreaterThan(1);
    for (int part = 1; part <= bodies.size(); part++) {
      JsonNode data = Json.read(bodies.get(part - 1)).path("data");
      assertThat(bodies.get(part - 1).getBytes(UTF_8).length).isLessThanOrEqualTo(65_536);
      assertThat(List.of(data.path("part").asInt(), data.path("parts").asInt()))
          .containsExactly(part, bodies.size());
      assertThat(data.path("workflow_id").asText()).isEqualTo("w1");
      assertThat(data.path("correction")).hasToString("false");
    }
    assertThat(bodies.stream().flatMap(OutboxTest::entries))
        .map(entry -> entry.path("user_id") + ":" + entry.path("reference").asText())
        .containsExactlyElementsOf(debts);
  }

  @Test
  void partsAreMeasuredInBytesAndNotInCharacters() {
    ObjectNode event = Json.MAPPER.createObjectNode();
    ArrayNode entries = event.putObject("data").putArray("entries");
    IntStream.range(0, 3000).forEach(at -> entries.add("円".repeat(at % 50)));

    List<EventParts.Part> parts = EventParts.of("msg_a", event);

    assertThat(parts)
        .map(EventParts.Part::id)
        .containsExactly("msg_a-1", "msg_a-2", "msg_a-3", "msg_a-4");
    assertThat(parts).allMatch(part -> part.body().getBytes(UTF_8).length <= 65_536);
  }

  @Test
  void aCorrectionIsMarkedAndHoldsOnlyTheEntriesThatChanged() {
    BatchRef batch = list("1, 2, 3");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.COLLECTED, "2");
    assertThat(newBodies().stream().flatMap(OutboxTest::entries))
        .map(OutboxTest::outcome)
        .containsExactly("1 collected", "2 rejected", "3 collected");

    recordReply(batch, attempt, SUCCESS);
    decide(attempt, Decision.RECHECK);

    List<String> bodies = newBodies();
    assertThat(bodies).singleElement().asString().contains("\"correction\":true");
    assertThat(entries(bodies.get(0))).map(OutboxTest::outcome).containsExactly("2 collected");
  }

  @Test
  void aLateRefusalCorrectsBothThoseItNamesAndThoseItCharged() {
    othersCharged = true;
    BatchRef batch = list("1, 2");
    Attempt attempt = abandon(batch);
    decide(attempt, Decision.CANCEL);
    assertThat(newBodies()).hasSize(1);

    recordReply(batch, attempt, reply(200, "{'status': 'Error', 'user_ids_with_error': [1]}"));

    List<String> bodies = newBodies();
    assertThat(bodies).allMatch(body -> body.contains("\"correction\":true"));
    assertThat(bodies.stream().flatMap(OutboxTest::entries))
        .map(OutboxTest::outcome)
        .containsExactlyInAnyOrder("1 rejected", "2 collected");
  }
}
