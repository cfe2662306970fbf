package winnow.provider;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.jq.Expression;
import winnow.jq.Input;
import winnow.workflows.format.Json;

class RequestCheckTest {
  /** User 7 owes twice, and the first amount equals the second user's ID. */
  private static final JsonNode CALL =
      Json.read(
          """
          [{"user_id": 7, "reference": "inv-1", "debit_id": "D1", "amount": 9, "iban": "X"},
           {"user_id": 9, "reference": "inv-2", "debit_id": "D2", "amount": 5.00, "iban": "Y"},
           {"user_id": 7, "reference": "inv-3", "debit_id": "D3", "amount": 120.10, "iban": "X"}]
          """);

  private static Optional<JsonNode> build(String jq, JsonNode call) {
    try {
      return Optional.of(
          Expression.compile("request", jq).one(new Input(call, Json.MAPPER.createObjectNode())));
    } catch (Expression.FailedException e) {
      return Optional.empty();
    }
  }

  private static RequestCheck check(String jq, JsonNode call, @Nullable String key) {
    return new RequestCheck(build(jq, call).orElseThrow(), names(call), key);
  }

  private static List<EntryNames> names(JsonNode call) {
    return call.valueStream()
        .map(
            entry ->
                new EntryNames(
                    entry.path("user_id").asText(),
                    entry.path("reference").textValue(),
                    entry.path("debit_id").asText()))
        .toList();
  }

  private static Optional<String> problem(String jq, JsonNode call, @Nullable String key) {
    return check(jq, call, key)
        .problem(
            index -> {
              ArrayNode fewer = call.deepCopy();
              fewer.remove(index);
              return build(jq, fewer);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{user_ids: map(.user_id)}",
        "{debits: map({iban, amount})}",
        "{batches: [{debits: map({payer: \"c-\\(.user_id)\"})}], tags: [1, 2, 3]}",
        "map({key: .reference, value: .amount}) | from_entries",
        "map({key: .debit_id, value: null}) | from_entries",
        "group_by(.user_id) | map({payer: .[0].user_id, invoices: map(.reference)})",
        "{count: length, low: map(select(.amount < 6).user_id), high: map(select(.amount > 6).debit_id)}",
        "{debits: map({reference, lines: [range(4) as $line | {reference, line: $line}]})}",
        "map(.reference, .debit_id)",
        "sort_by(.amount)"
      })
  void aRequestThatHoldsEveryEntryPasses(String jq) {
    assertThat(problem(jq, CALL, null)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "map({key: (.user_id | tostring), value: .amount}) | from_entries",
        "map(select(.amount > 6))",
        "map(select(.amount > 6) | {user_id, amount})",
        "map(if .amount > 6 then {iban, amount} else null end)",
        "map(.acount)",
        "unique_by(.user_id)",
        "group_by(.user_id) | map({user_id: .[0].user_id, payer: .[0].user_id, sum: map(.amount) | add})",
        "{debits: .[:2], schemes: [\"CORE\", \"B2B\", \"COR1\"]}",
        "{count: length, debits: map(select(.amount > 6) | [.iban, .amount, \"EUR\"])}",
        "{ids: map(.reference) | join(\",\")}"
      })
  void aRequestThatDropsOrMergesAnEntryIsRefused(String jq) {
    assertThat(problem(jq, CALL, null).orElseThrow())
        .startsWith("provider.request does not hold every entry.")
        .doesNotContain("inv-");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{debits: map({reference, amount, mandate: (if .user_id == 9 then (\"M1\", \"M2\") else \"M3\" end)})}",
        "{user_ids: (. + .[1:2] | map(.user_id))}",
        "{debits: (map(select(.amount > 6)) + map(select(.amount < 10)))}"
      })
  void aRequestThatHoldsAnEntryTwiceIsRefused(String jq) {
    assertThat(problem(jq, CALL, null).orElse("")).contains("more than once");
  }

  @Test
  void aDroppedEntryIsFoundAmongManyWhenAnAmountEqualsItsId() {
    JsonNode call =
        build("[range(1; 501) | {user_id: ., debit_id: \"D\\(.)\", amount: 300}]", CALL)
            .orElseThrow();

    assertThat(problem("map(select(.user_id != 300) | {user_id, amount})", call, null)).isPresent();
    assertThat(problem("group_by(.user_id % 2) | map(map({user_id, amount}))", call, null))
        .isEmpty();
  }

  @Test
  void aReferenceIsFoundThoughTheLedgerHasItWithoutItsNoBreakSpace() {
    JsonNode body = Json.read("{\"inv-1\\u00a0\": 5, \"inv-2\": 6}");
    List<EntryNames> names =
        List.of(new EntryNames("7", "inv-1", "D1"), new EntryNames("9", "inv-2", "D2"));

    assertThat(new RequestCheck(body, names, null).problem(index -> Optional.empty())).isEmpty();
  }

  @Test
  void aCallOfOneEntryIsNotHeldByAConstantList() {
    JsonNode one = build(".[:1]", CALL).orElseThrow();

    assertThat(problem("{debits: map(select(.due)), tags: [\"x\"]}", one, null)).isPresent();
    assertThat(problem("{debits: [\"\\(.[0].iban)\"]}", one, null)).isEmpty();
    assertThat(problem(".[0]", one, null)).isEmpty();
  }

  @Test
  void theKeyMustBeInTheBodyWhereThereIsNoHeader() {
    assertThat(problem("{id: \"w-KEY\", debits: .}", CALL, "KEY")).isEmpty();
    assertThat(problem("{debits: .}", CALL, "KEY").orElseThrow()).contains("$key");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sort_by(.amount)",
        "reverse",
        "sort_by(.user_id) | map(.user_id)",
        "group_by(.user_id) | map(map(.debit_id))",
        "{ids: map(.reference), debits: sort_by(.amount)}"
      })
  void anotherOrderIsSeen(String jq) {
    assertThat(check(jq, CALL, null).isReordered()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".", "map(.user_id)", "map({amount})", "{last: .[-1].reference, debits: .}"})
  void theCallsOwnOrderIsNotAnother(String jq) {
    assertThat(check(jq, CALL, null).isReordered()).isFalse();
  }

  @Test
  void fieldsThatAreNullForEveryEntryAreListed() {
    String some = "note: (if .amount > 6 then null else 1 end)";

    assertThat(
            NullFields.in(
                build("{debits: map({mandate: .mandat, " + some + "})}", CALL).orElseThrow(),
                names(CALL)))
        .containsExactly(".debits[].mandate");
    assertThat(
            NullFields.in(
                build("map({(.reference): {mandat}}) | add", CALL).orElseThrow(), names(CALL)))
        .containsExactly(".[].mandat");
  }
}
