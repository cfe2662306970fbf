package winnow.provider;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.AmountUnit;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.testing.Policies;
import winnow.workflows.format.Json;

class ReplyClassifierTest {
  private static final Protocol DEFAULT = protocol(Map.of(), false);
  private static final Protocol CHARGES_THE_REST = protocol(Map.of(), true);
  private static final String UUID_ID = "0b9e6a52-7c1d-4e38-a5f4-92d3c8e71b60";

  private static Protocol protocol(Map<String, String> shapes, boolean othersCharged) {
    return Policies.protocol(shapes, othersCharged);
  }

  private static List<Entry> call(String json) {
    return Json.read(json.replace('\'', '"'))
        .valueStream()
        .map(element -> new EntryRules(null, true, AmountUnit.MAJOR).check(0, element).entry())
        .toList();
  }

  private static Verdict read(Protocol protocol, int status, String body, String call) {
    return protocol.read(
        new Reply(status, ByteString.encodeUtf8(body.replace('\'', '"'))),
        CallEntries.of(call(call)),
        false);
  }

  private static String refusal(String names) {
    return "{'status': 'Error', 'user_ids_with_error': " + names + "}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      200 | {'status': 'Success'}                                  | accepted
      202 | {'status': 'Success', 'user_ids_with_error': []}       | accepted
      200 | {'status': 'Success', 'user_ids_with_error': [1]}      | unclear
      400 | {'status': 'Success'}                                  | unclear
      200 | {'status': 'Error', 'status': 'Success'}               | unclear
      200 | {'status': 'Success'} {'status': 'Error'}              | unclear
      200 | {'status': 'Succ                                       | unclear
      200 | ``                                                     | unclear
      200 | []                                                     | unclear
      200 | <html>                                                 | unclear
      200 | {'status': 'Error', 'user_ids_with_error': [1]}        | named
      400 | {'status': 'Error', 'user_ids_with_error': ['1']}      | named
      402 | {'status': 'Error', 'user_ids_with_error': [1, 1]}     | named
      422 | {'status': 'Error', 'user_ids_with_error': [1, 2]}     | named
      200 | {'status': 'Error', 'user_ids_with_error': {'a': 1}}   | unclear
      200 | {'status': 'Error', 'user_ids_with_error': '1'}        | unclear
      200 | {'status': 'Error'}                                    | refused
      200 | {'status': 'Error', 'user_ids_with_error': [1, 3]}     | refused
      200 | {'status': 'Error', 'user_ids_with_error': ['01']}     | refused
      200 | {'status': 'Error', 'user_ids_with_error': [1.0]}      | refused
      200 | {'status': 'Error', 'user_ids_with_error': [null]}     | refused
      409 | {'status': 'Error', 'user_ids_with_error': [1]}        | unclear
      500 | {'status': 'Error', 'user_ids_with_error': [1]}        | unclear
      302 | {'status': 'Success'}                                  | unclear
      408 | ``                                                     | unclear
      429 | ``                                                     | deferred
      401 | {'status': 'Success'}                                  | refused
      403 | ``                                                     | refused
      404 | <html>                                                 | refused
      405 | ``                                                     | refused
      413 | ``                                                     | refused
      415 | ``                                                     | refused
      """)
  void theTableOfRepliesHolds(int status, String body, String verdict) {
    assertThat(read(DEFAULT, status, body, "[1, 2]").word()).isEqualTo(verdict);
  }

  @Test
  void namesAreComparedByTheirTextAndUuidsWithoutCase() {
    String names = "['" + UUID_ID.toUpperCase(Locale.ROOT) + "', 9007199254740993]";

    Verdict verdict =
        read(
            DEFAULT,
            200,
            refusal(names),
            "[9007199254740992, '9007199254740993', '" + UUID_ID + "']");

    assertThat(verdict.reasons()).containsOnlyKeys(1, 2);
  }

  @Test
  void aRefusalOfTwentyIsBelievedOnlyWhenAPersonSaysSo() {
    String nineteen = IntStream.range(0, 19).boxed().toList().toString();
    String twenty = IntStream.range(0, 20).boxed().toList().toString();
    Reply reply = new Reply(200, ByteString.encodeUtf8(refusal(twenty).replace('\'', '"')));

    assertThat(read(DEFAULT, 200, refusal(nineteen), nineteen)).isInstanceOf(Verdict.Named.class);
    assertThat(DEFAULT.read(reply, CallEntries.of(call(twenty)), false))
        .isInstanceOf(Verdict.Refused.class);
    assertThat(DEFAULT.read(reply, CallEntries.of(call(twenty)), true).reasons()).hasSize(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "[3]", "[1]"})
  void whereTheRestIsChargedThereIsNoSafeGuess(String names) {
    String call = "[{'user_id': 1, 'reference': 'a'}, {'user_id': 1, 'reference': 'b'}, 2]";

    assertThat(read(CHARGES_THE_REST, 200, refusal(names), call))
        .isInstanceOf(Verdict.Unclear.class);
    assertThat(read(CHARGES_THE_REST, 200, refusal("[2]"), call))
        .isEqualTo(new Verdict.Named(Map.of(2, ""), true));
    assertThat(read(DEFAULT, 200, refusal("[1]"), call).reasons()).containsOnlyKeys(0, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'yes'", "1", "empty", "true, true", "error(.secret)", "def f: f; f"})
  void anExpressionThatGivesNoPlainAnswerIsADoubtThatQuotesNothing(String accepted) {
    Verdict verdict =
        read(
            protocol(Map.of("accepted", accepted.replace('\'', '"')), false),
            200,
            "{'secret': 'hunter2'}",
            "[1]");

    assertThat(verdict).isInstanceOf(Verdict.Unclear.class);
    assertThat(verdict.why()).contains("provider.reply.accepted").doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {".a |", "lenght > 0", "$stauts == 200"})
  void anExpressionThatIsNotJqDoesNotCompile(String text) {
    assertThatThrownBy(() -> ReplyRules.compile("accepted", text))
        .hasMessageStartingWith("it is not jq: ");
  }

  @Test
  void idsAndAmountsReachTheProviderWithEveryDigit() throws Exception {
    String entries =
        "[{'user_id':18446744073709551615,'amount':19.90},{'user_id':'007','amount':0.10000000000000000001}]";

    assertThat(
            ((WrittenRequest.Body)
                    RequestWriter.of("map({user_id, amount})", false)
                        .write(
                            CallEntries.of(call(entries)).debits(),
                            "key",
                            LocalDate.EPOCH,
                            LocalDate.EPOCH))
                .bytes()
                .utf8())
        .isEqualTo(entries.replace('\'', '"'));
  }

  @Test
  void aLargeReplyReadsAsASmallOneDoes() {
    String errors =
        IntStream.range(0, 20_000)
            .mapToObj(at -> "{'id': " + at % 2 + ", 'why': {'text': 'é" + at + "'}}")
            .collect(joining(","));
    Protocol protocol =
        protocol(
            Map.of("rejected", ".errors[] | .reason = .why.text | {user_id: .id, reason}"), false);

    Verdict verdict =
        read(protocol, 200, "{'status': 'Error', 'errors': [" + errors + "]}", "[0, 1, 2]");

    assertThat(verdict.reasons()).isEqualTo(Map.of(0, "é0", 1, "é1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'status': 'Error', 'user_ids_with_error': [1], 'rest': 'charged'}     | named    | true
      {'status': 'Error', 'user_ids_with_error': [1], 'rest': 'not_charged'} | named    | false
      {'status': 'Error', 'user_ids_with_error': [1], 'rest': true}          | unclear  | false
      {'status': 'Error', 'user_ids_with_error': [1]}                        | unclear  | false
      {'status': 'Error', 'rest': 'charged'}                                 | unclear  | false
      {'status': 'Error', 'rest': 'not_charged'}                             | refused  | false
      {'status': 'Success'}                                                  | accepted | true
      {'status': 'Success', 'user_ids_with_error': [1]}                      | unclear  | false
      """)
  void theReplyItselfMaySayWhetherTheOthersWereCharged(String body, String word, boolean charged) {
    Protocol protocol =
        protocol(Map.of("others", ".rest", "accepted", ".status == \"Success\""), false);

    Verdict verdict = read(protocol, 200, body, "[1, 2]");

    assertThat(verdict.word()).isEqualTo(word);
    assertThat(verdict.othersCharged()).isEqualTo(charged);
  }
}
