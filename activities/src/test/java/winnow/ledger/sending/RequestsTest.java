package winnow.ledger.sending;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.Debit;
import winnow.provider.Attempt;
import winnow.provider.CallEntries;
import winnow.provider.RequestWriter;
import winnow.provider.WrittenRequest;
import winnow.testing.LedgerCase;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

class RequestsTest extends LedgerCase {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "map({key: (.user_id | tostring), value: .amount}) | from_entries",
        "{debits: map(select(.amount > 10))}",
        "{debits: group_by(.user_id) | map({user: .[0].user_id, amount: map(.amount) | add})}"
      })
  void aRequestThatDropsOrMergesAnEntryIsNotSent(String request) {
    shapes.put("request", request);

    assertParked(list("7:a=19.90, 9:b=5, 7:c=120.10"), Cause.REFUSED, "does not hold every entry");
    assertThat(ledger().<Long>read(tx -> tx.count("SELECT COUNT(*) FROM request"))).isZero();
  }

  @Test
  void idsPastTwoToThe53AreNotMergedAndCentsAreExact() {
    shapes.put(
        "request",
        "group_by(.user_id) | map({id: .[0].user_id, cents: (.[0].amount * 100 | floor)})");

    assertThat(claim(list("9007199254740992=19.99, 9007199254740993=597490")).request().utf8())
        .isEqualTo(
            "[{\"id\":9007199254740992,\"cents\":1999},{\"id\":9007199254740993,\"cents\":59749000}]");
  }

  @Test
  void theEntriesThatARequestFailsOnAreInvalidAndTheirValuesStayOutOfTheReason() {
    shapes.put("request", "map({user_id, iban: (.iban + \"\")})");
    BatchRef batch =
        list(
            "{\"user_id\": 1, \"iban\": {\"n\": \"DE89370400440532013000\"}}, {\"user_id\": 2, \"iban\": \"x\"}");

    assertThat(sent(claim(batch))).containsExactly("2");
    assertThat(outcomes(batch).get(0))
        .startsWith("invalid: provider.request failed")
        .contains("cannot be added")
        .doesNotContain("DE89");
  }

  @Test
  void aRequestThatFailsOnAllIsRefusedWithItsMessage() {
    shapes.put("request", "map(.mandate // error(\"no mandate\"))");

    assertParked(
        list("1, 2"), Cause.REFUSED, "Nothing was sent. provider.request failed: no mandate.");
  }

  @Test
  void aRequestIsWrittenWithoutTheLedgersLockAndIsNotUsedOnceItsBatchHasChanged() {
    BatchRef batch = list("1, 2");
    Claims claims = new Claims(ledger(), protocol());
    // Another thread could not write here, so it would fail if it needed the lock.
    PreparedCall early =
        ledger().write(tx -> CompletableFuture.supplyAsync(() -> claims.prepare(batch)).join());
    call(batch, naming("1"));

    Claims.Result result = claims.claim(batch.afterRound(1), early, null, null);
    assertThat(((Claims.Result.Send) result).attempt().request().utf8())
        .isEqualTo("{\"items\":[{\"user_id\":2}]}");
  }

  @Test
  void eachDebitHasItsOwnIdAndARefusalMayNameIt() {
    shapes.putAll(Map.of("request", "$debits", "rejected", "{debit_id: .bad}"));
    BatchRef batch = list("1:a=19.99, 2");
    Attempt attempt = claim(batch);
    JsonNode first = Json.read(attempt.request().utf8());
    recordReply(
        batch,
        attempt,
        reply(400, "{'status': 'Error', 'bad': '" + first.at("/1/debit_id").asText() + "'}"));
    JsonNode second = Json.read(claim(batch.afterRound(1)).request().utf8());

    assertThat(first.findValuesAsText("minor_units")).containsExactly("1999", "null");
    assertThat(second.findValuesAsText("try_number")).containsExactly("1");
    assertThat(second.findValuesAsText("debit_id"))
        .doesNotContainAnyElementsOf(first.findValuesAsText("debit_id"));
    assertThat(outcomes(batch)).containsExactly("in_doubt", "rejected");
  }

  @Test
  void anIndexIntoARequestThatWasSortedIsADoubtAlsoOnARecheck() {
    shapes.putAll(Map.of("request", "sort_by(.reference)", "rejected", "{index: .at}"));
    BatchRef batch = list("1:b, 2:a");
    Attempt attempt = call(batch, reply(400, "{'status': 'Error', 'at': 0}"));

    assertParked(batch, Cause.IN_DOUBT, "has changed their order");
    assertThat(decide(attempt, Decision.RECHECK).taken()).isFalse();
  }

  @Test
  void aSuccessThatNamesFailuresIsADoubtWhereTheOthersAreCharged() {
    othersCharged = true;
    shapes.put("rejected", ".failed[] | {user_id: .}");
    BatchRef named = list("1, 2");
    call(named, reply(200, "{'status': 'Success', 'failed': [2]}"));
    BatchRef plain = list("3");
    call(plain, SUCCESS);

    assertParked(named, Cause.IN_DOUBT, "finds failures in it");
    assertEnds(plain, "collected");
  }

  @Test
  void aSuccessIsADoubtIfTheSearchForFailuresRunsPastALimit() {
    othersCharged = true;
    shapes.put("rejected", "{user_id: (\"x\" * 1e9)}");
    BatchRef batch = list("1");
    call(batch, SUCCESS);

    assertParked(batch, Cause.IN_DOUBT, "provider.reply.rejected failed on the body");
  }

  @Test
  void aKeyThatHasNoHeaderMustBeInTheBody() {
    List<Debit> debits = CallEntries.of(List.of(rules().check(1, Json.read("1")).entry())).debits();

    assertThat(
            RequestWriter.of("{key: (if false then $key else null end), items: .}", true)
                .write(debits, "k-1", MONDAY, MONDAY))
        .isInstanceOf(WrittenRequest.Failed.class);
    assertThat(RequestWriter.of("{key: $key, items: .}", true).write(debits, "k-1", MONDAY, MONDAY))
        .isInstanceOf(WrittenRequest.Body.class);
  }

  @Test
  void aStoredEntryWithNoMinorUnitsIsInvalidOnceTheRequestSendsThem() {
    shapes.put("request", "{items: [$debits[] | {reference, cents: .minor_units}]}");
    BatchRef batch = list("1:a=9.50, 2:b");

    assertThat(sent(call(batch, SUCCESS))).containsExactly("1:a");
    assertThat(outcomes(batch).get(1)).startsWith("invalid: provider.request uses minor_units");
  }
}
