package winnow.jq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.jq.Expression.FailedException;
import winnow.workflows.format.Json;

class ExpressionTest {
  private static final String TWO_IDS = "[9007199254740993, 9007199254740992]";
  private static final Duration SHORT = Duration.ofMillis(100);

  private static String run(String jq, String input) throws FailedException {
    return Json.write(Expression.compile("test", jq).one(input(Json.read(input))));
  }

  private static FailedException failureOf(String jq, TimeLimit limit) {
    return catchThrowableOfType(
        FailedException.class,
        () ->
            Expression.compile("test", jq)
                .one(new Input(NullNode.instance, Json.MAPPER.createObjectNode(), limit)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          19.99 => . * 100 | [., floor, ceil, round, tostring] => [1999,1999,1999,1999,"1999"]
          "597490.07" => tonumber * 100 | round => 59749007
          {"a": 19.99} => .a *= 100 => {"a":1999}
          [0.1, 0.2] => add => 0.3
          1999 => . / 100 => 19.99
          10 => . / 3 * 3 | floor => 10
          1.005 => . * 100 | round => 101
          -2.5 => [round, floor, ceil, length, -.] => [-3,-3,-2,2.5,2.5]
          19.99 => . * 1e2 % 100 => 99
          19.99 => . * pow(10; 2) => 1999
          1999 => . * pow(10; -2) => 19.99
          1 => [. / 10000000, . * 1e21, (16 | sqrt)] => [0.0000001,1000000000000000000000,4]
          9223372036854775807 => . + 1 => 9223372036854775808
          "9007199254740993" => [tonumber, fromjson] => [9007199254740993,9007199254740993]
          [19.90, 5.00, 0.00000050, 1e3] => . => [19.90,5.00,0.00000050,1000]
          [5.00, 0.00000050] => [tojson, join(" "), @csv] => ["[5.00,0.00000050]","5.00 0.00000050","5.00,0.00000050"]
          {"a": 0.00000050} => ["\\(.a) \\(.)", (.a | tostring)] => ["0.00000050 {\\"a\\":0.00000050}","0.00000050"]
          5.00 => [. == 5, . < 5.01, infinite > .] => [true,true,true]
          """)
  void numbersAreExactAndHaveNoExponent(String input, String jq, String result) throws Exception {
    assertThat(run(jq, input)).isEqualTo(result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".[0] != .[1] and .[0] > .[1] and (.[0] <= .[1] | not)",
        "{a: [.[0]]} != {a: [.[1]]}",
        "(group_by(.) | length) == 2",
        "(unique | length) == 2 and (unique_by({a: .}) | length) == 2",
        "(sort | tojson) == (reverse | tojson)",
        "([max, min] | tojson) == tojson",
        "(. - [.[0]] | tojson) == \"[9007199254740992]\"",
        "indices(9007199254740992) == [1] and index(.[1]) == 1 and rindex(.[0]) == 0",
        ".[1] as $other | [{id: .[0]}] | contains([{id: $other}]) | not",
        ".[1] as $other | [.[0]] | inside([$other]) | not",
        ".[0] - .[1] == 1 and -.[0] != -.[1]",
        "(try .[[9007199254740992]] catch \"refused\") == \"refused\""
      })
  void idsPastTwoToThe53AreNeverEqual(String jq) throws Exception {
    assertThat(run(jq, TWO_IDS)).isEqualTo("true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          [[2,"a"],[1,"b"],[2,"c"],[1,"d"]] => [sort_by(.[0])[][1], min_by(.[0])[1], max_by(.[0])[1]] => ["b","d","a","c","b","c"]
          [] => [sort, min, max, index(1), unique] => [[],null,null,null,[]]
          [0,1,2,1,2] => [indices([1,2]), ("a,b" | index(","))] => [[1,3],1]
          {"a":["xyz",1],"b":2} => [contains({a:["y"]}), contains({c:null})] => [true,false]
          "é-12-ü" => [match("(?<n>[0-9]+)(x)?") | .offset, .string, .captures[].string] => [2,"12","12",null]
          "é-12-ü" => [gsub("(?<d>[0-9])"; "<\\(.d)>"), sub("-"; ""), gsub(" *"; "")] => ["é-<1><2>-ü","é12-ü","é-12-ü"]
          "a, B" => [test("b"), test("b"; "i"), split(", *"; null), [scan("[a-z]")]] => [false,true,["a","B"],["a"]]
          {"a":{"b":1}} => [(.a.b += 1), del(.a.b), [paths], (.. |= .)] | .[:3] => [{"a":{"b":2}},{"a":{}},[["a"],["a","b"]]]
          [1,2,3] => [first(.[] | select(. > 1)), limit(1; .[]), any(. > 2), "ab" * 2] => [2,1,true,"abab"]
          [1,{"b":2}] => def f($x; g): $x + g; . as [$a, {$b}] | reduce (1,2) as $i (0; f($i; . + $a + $b)) => 9
          [1,2] => [label $out | foreach .[] as $i (0; . + $i; {$i}, break $out)] => [{"i":1}]
          """)
  void functionsThatWereReplacedStillDoWhatJqDoes(String input, String jq, String result)
      throws Exception {
    assertThat(run(jq, input)).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          if .rare then ascii_upper else . end => Function ascii_upper/0 does not exist
          try (.[] | map(1; 2)) catch 1 => Function map/2 does not exist
          def unused: todate; . => Function todate/0 does not exist
          def g: def f: 1; f; g | f => Function f/0 does not exist
          .errors[]? | "\\(.a | trimm)" => Function trimm/0 does not exist
          .errors[]? | @base65 => Function @base65/0 does not exist
          .errors[]? | {$dat} => $dat is not defined
          (1 as $x | $x), (.a[]? | $x) => $x is not defined
          reduce .[] as $x ($x; .) => $x is not defined
          .a[]? | break $out => label $out is not defined
          . == 99999999999999999999 => past 2^63
          """)
  void aNameThatDoesNotExistIsFoundAtTheStart(String jq, String problem) {
    assertThatThrownBy(() -> Expression.compile("test", jq, "date"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "last(range(1e12))",
        "try last(range(1e12)) catch 1",
        "def f($n): if $n == 0 then empty else f($n - 1), f($n - 1) end; f(60)",
        "[range(999)] as $a | $a[] | $a[] | $a[] | $a[] | .x?",
        "\"a\" * 50 + \"!\" | test(\"^(a+)+\\\\1$\")",
        "\"a\" * 50 + \"!\" | gsub(\"^(a+)+\\\\1$\"; \"\")"
      })
  void anExpressionThatNeverEndsFails(String jq) {
    FailedException failed = failureOf(jq, new TimeLimit(SHORT));

    assertThat(failed).hasMessageContaining("ran past the limit");
    assertThat(failed.isPastLimit()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(\"x\" * 100000) as $x | [range(1e9) | $x]",
        "\"x\" * 2e9",
        "reduce range(60) as $i (\"x\"; . + .)",
        "reduce range(60) as $i (\"x\" * 9999; [., .]) | tojson",
        "reduce range(60) as $i (\"x\"; \"\\(.)\\(.)\")",
        ".[2000000000] = 1",
        "setpath([2000000000]; 1)"
      })
  void anExpressionThatWouldFillTheHeapFails(String jq) {
    FailedException failed = failureOf(jq, new TimeLimit(Duration.ofMinutes(1)));

    assertThat(failed).hasMessageContaining("limit of 64 MiB");
    assertThat(failed.isPastLimit()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 / 0", "nan", "\"1e999999999\" | tonumber", "def f: 1 + f; f"})
  void aFailureThatOneEntryCanCauseIsNotALimit(String jq) {
    assertThat(failureOf(jq, new TimeLimit()).isPastLimit()).isFalse();
  }

  @Test
  void runsThatShareALimitUseItUpTogether() {
    TimeLimit limit = new TimeLimit(SHORT);
    assertThat(failureOf("1", limit)).isNull();
    assertThat(failureOf("last(range(1e12))", limit)).isNotNull();

    assertThat(failureOf("1", limit)).hasMessageContaining("ran past the limit");
  }

  @Test
  void aSlowPatternFails() throws Exception {
    Pattern slow = Pattern.compile("((a+)+)\\2");

    assertThat(new TimeLimit().matches("ids.pattern", slow, "aa")).isTrue();
    assertThatThrownBy(
            () -> new TimeLimit(SHORT).matches("ids.pattern", slow, "a".repeat(60) + "!"))
        .hasMessageStartingWith("ids.pattern: it ran past the limit");
  }

  @Test
  void aLargeDocumentKeepsItsDigitsToo() throws Exception {
    String page = "[" + "{\"a\":0.00000050},".repeat(20_000) + "{}]";
    List<String> first = new ArrayList<>();

    Documents.read(
        ByteString.encodeUtf8(page),
        64,
        list -> first.add(Json.write(Expression.compile("test", ".[:1]").one(input(list)))));

    assertThat(first).containsExactly("[{\"a\":0.00000050}]");
  }

  private static Input input(JsonNode value) {
    return new Input(value, Json.MAPPER.createObjectNode());
  }
}
