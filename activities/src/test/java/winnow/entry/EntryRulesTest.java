package winnow.entry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.jq.TimeLimit;
import winnow.workflows.format.Json;

class EntryRulesTest {
  private static EntryRules.Checked check(EntryRules rules, String json) {
    return rules.check(1, Json.read(json.replace('\'', '"')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      null                                  | a string or a whole number
      1.9                                   | a string or a whole number
      1.0                                   | a string or a whole number
      true                                  | a string or a whole number
      [1]                                   | a string or a whole number
      -1                                    | neither a UUID nor a whole number
      ' 1'                                  | neither a UUID nor a whole number
      ''                                    | the ID is empty
      '1\\u0000'                            | control or invisible
      {'id': 1}                             | no user_id
      {'user_id': 1, 'reference': ' '}      | the reference is empty
      {'user_id': 1, 'reference': null}     | the reference is empty
      {'user_id': 1, 'reference': []}       | a reference must be
      """)
  void anEntryThatIsNotWellFormedSaysWhy(String json, String problem) {
    assertThat(check(new EntryRules(null, true, AmountUnit.MAJOR), json).problem())
        .contains(problem);
  }

  @Test
  void anIdKeepsItsFormAndIsComparedByItsText() {
    EntryRules rules = new EntryRules(null, false, AmountUnit.MAJOR);

    assertThat(check(rules, "42").entry())
        .isEqualTo(new Entry(1, "42", "42", null, null, EntryAmount.Missing.ABSENT));
    assertThat(check(rules, "'007'").entry())
        .isEqualTo(new Entry(1, "007", "\"007\"", null, null, EntryAmount.Missing.ABSENT));
    assertThat(check(rules, "'0B9E6A52-7C1D-4E38-A5F4-92D3C8E71B60'").entry().userKey())
        .isEqualTo("0b9e6a52-7c1d-4e38-a5f4-92d3c8e71b60");
  }

  @Test
  void anObjectNeedsARequestThatCanCarryItsFields() {
    assertThat(
            check(new EntryRules(null, false, AmountUnit.MAJOR), "{'user_id': 1, 'amount': 5}")
                .problem())
        .contains("provider.request");
    assertThat(
            check(new EntryRules(null, false, AmountUnit.MAJOR), "{'user_id': 1, 'reference': 'a'}")
                .problem())
        .isNull();
  }

  @Test
  void aPatternReplacesTheRuleButNotTheLimit() {
    EntryRules rules = new EntryRules(Pattern.compile("cus_\\w+"), false, AmountUnit.MAJOR);

    assertThat(check(rules, "'cus_A1'").problem()).isNull();
    assertThat(check(rules, "42").problem()).contains("ids.pattern");
    EntryRules.Checked tooLong = check(rules, "'cus_" + "x".repeat(9000) + "'");
    assertThat(tooLong.problem()).contains("256 characters");
    assertThat(tooLong.entry().userId().toString()).hasSize(256);
  }

  @Test
  void aPatternThatRunsOutOfTimeRefusesTheList() {
    EntryRules rules = new EntryRules(Pattern.compile("(.*a){20}b"), false, AmountUnit.MAJOR);

    assertThatThrownBy(
            () ->
                rules.check(
                    1, TextNode.valueOf("a".repeat(200)), new TimeLimit(Duration.ofMillis(1))))
        .isInstanceOf(RefusedListException.class)
        .hasMessageContaining("ids.pattern");
  }

  @Test
  void eachLimitAllowsItsOwnValueAndNoMore() {
    EntryRules rules = new EntryRules(Pattern.compile("x+"), true, AmountUnit.MAJOR);
    String entry = "{'user_id':'x','a':'%s'}";
    String filler = "\u00e9".repeat((EntryRules.MOST_BYTES - entry.length() + 2) / 2);

    assertThat(check(rules, "'" + "x".repeat(256) + "'").problem()).isNull();
    assertThat(check(rules, entry.formatted(filler)).problem()).isNull();
    EntryRules.Checked tooLarge = check(rules, entry.formatted(filler + "x"));
    assertThat(tooLarge.problem()).contains("4 KiB");
    assertThat(tooLarge.entry().fields()).isNull();
    assertThat(rules.check(EntryRules.MOST_ENTRIES, TextNode.valueOf("x")).problem()).isNull();
    assertThat(check(rules, "'0b9e6a52-7c1d-4e38-a5f4-92d3c8e71b60'").problem())
        .contains("ids.pattern");
  }

  @Test
  void anAmountMayHaveTwentyDigitsBeforeThePointAndEighteenAfterIt() {
    EntryRules rules = new EntryRules(null, true, AmountUnit.MAJOR);
    String entry = "{'user_id': 1, 'amount': '%s.%s'}";

    assertThat(check(rules, entry.formatted("9".repeat(20), "9".repeat(18))).problem()).isNull();
    assertThat(check(rules, entry.formatted("9", "9".repeat(19))).problem())
        .contains("too many digits");
  }

  @Test
  void anEntryWithNoMinorUnitsIsInvalidIfTheRequestSendsThem() {
    EntryRules rules = new EntryRules(null, true, AmountUnit.MAJOR, true);

    assertThat(check(rules, "{'user_id': 1, 'amount': 5, 'currency': 'eur'}").problem()).isNull();
    assertThat(check(rules, "{'user_id': 1, 'amount': 5, 'currency': 'EURO'}").problem())
        .contains("ISO 4217");
    assertThat(check(rules, "{'user_id': 1, 'amount': 5}").problem()).contains("ISO 4217");
    assertThat(check(rules, "{'user_id': 1, 'amount': {'value': 5}}").problem())
        .contains("no amount");
    assertThat(check(rules, "'5b0e8c3a-6f1d-4c57-9a42-7d3e1b9f0c68'").problem())
        .contains("no amount");
  }
}
