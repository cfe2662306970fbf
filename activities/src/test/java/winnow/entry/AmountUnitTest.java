package winnow.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.workflows.format.Json;

class AmountUnitTest {
  private static AmountUnit.Result read(AmountUnit unit, String amount, String currency) {
    return unit.read(
        Json.read(("{'amount': " + amount + ", 'currency': " + currency + "}").replace('\'', '"')));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MAJOR | 19.9      | 'eur' | EUR 19.90    | 1990
          MAJOR | ' 19.990' | 'EUR' | EUR 19.99    | 1999
          MAJOR | 1e3       | 'EUR' | EUR 1,000.00 | 100000
          MAJOR | '12.750'  | 'KWD' | KWD 12.750   | 12750
          MAJOR | 500       | 'JPY' | JPY 500      | 500
          MAJOR | 1.005     | null  | 1.005        |
          MAJOR | 0.001     | 'BTC' | BTC 0.001    |
          MINOR | 1999      | 'EUR' | EUR 19.99    | 1999
          MINOR | '500'     | 'JPY' | JPY 500      | 500
          """)
  void anAmountIsKeptExactlyInMajorUnits(
      AmountUnit unit, String amount, String currency, String shown, BigInteger minorUnits) {
    AmountUnit.Result result = read(unit, amount, currency);

    assertThat(result.problem()).isNull();
    assertThat(result.amount()).hasToString(shown);
    assertThat(((Money) result.amount()).minorUnits()).isEqualTo(minorUnits);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MAJOR | null        | 'EUR' | is null
          MAJOR | 0           | 'EUR' | not above zero
          MAJOR | '-50.00'    | null  | not above zero
          MAJOR | 'ten'       | 'EUR' | not a number
          MAJOR | '1,50'      | 'EUR' | not a number
          MAJOR | true        | 'EUR' | not a number
          MAJOR | 1.005       | 'EUR' | more than the 2 decimals of EUR
          MAJOR | 0.5         | 'JPY' | more than the 0 decimals of JPY
          MAJOR | 1e999999999 | 'EUR' | too many digits
          MINOR | 19.99       | 'EUR' | not a whole number
          """)
  void anAmountThatCannotBeCollectedSaysWhy(
      AmountUnit unit, String amount, String currency, String problem) {
    assertThat(read(unit, amount, currency).problem()).contains(problem);
  }

  @Test
  void anAccountNumberInPlaceOfTheCurrencyStaysOutOfTheSums() {
    assertThat(read(AmountUnit.MAJOR, "10", "'DE89370400440532013000'").amount())
        .hasToString("[...] 10");
  }

  @Test
  void anObjectIsPassedOnUnread() {
    assertThat(read(AmountUnit.MAJOR, "{'value': -1}", "null"))
        .isEqualTo(new AmountUnit.Result(EntryAmount.Missing.UNREADABLE, null));
  }
}
