package winnow.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import winnow.workflows.format.Json;

class JsonLinesTest {
  private static StatementLine read(String fields) {
    return JsonLines.read(
        3, Json.read("{" + fields.replace('\'', '"') + "}"), ZoneId.of("Asia/Singapore"));
  }

  @Test
  void numbersAndTextGiveTheSameLine() {
    assertThat(
            read("'user_id': 42, 'status': 'Returned', 'amount': 10.5, 'currency': 'eur', 'code': 0")
                .fingerprint())
        .isEqualTo(
            read("'user_id': '42', 'status': 'returned', 'amount': '10.50', 'currency': 'EUR', 'code': '0', 'date': null")
                .fingerprint());
  }

  @Test
  void aFingerprintIsTheOneThatLedgersHaveStored() {
    String stored = "[\"returned\",{\"reference\":\"a\"},\"10.5\",\"EUR\",null,null,[],null,null]";

    assertThat(
            read("'reference': 'a', 'status': 'returned', 'amount': '10.50', 'currency': 'EUR'")
                .fingerprint())
        .isEqualTo(ByteString.encodeUtf8(stored).sha256());
  }

  @Test
  void aDateIsReadInEveryFormThatHasOneMeaning() {
    for (String date :
        List.of(
            "2027-01-31",
            "2027/1/31",
            "20270131",
            "31.01.2027",
            "31/01/2027",
            "1/31/2027",
            "2027-01-31 09:30",
            "2027-01-30T20:00:00Z")) {
      assertThat(read("'reference': 'a', 'status': 'settled', 'date': '" + date + "'").date())
          .isEqualTo("2027-01-31");
    }
  }

  @Test
  void aBadLineIsRefusedWithItsPlaceAndCause() {
    String good = "'reference': 'a', 'status': 'returned', ";
    Map.of(
            "'status': 'settled'",
            "no debit_id, reference or user_id",
            "'reference': 'a'",
            "no status",
            "'reference': 'a', 'status': 'pending'",
            "\"pending\"",
            good + "'date': '01/02/2027'",
            "ambiguous",
            good + "'date': '2027-02-30'",
            "a date must be",
            good + "'amount': -5",
            "no sign",
            good + "'amount': 1e999999",
            "an amount must be",
            good + "'code': {}",
            "text or a number")
        .forEach(
            (fields, cause) ->
                assertThatThrownBy(() -> read(fields)).hasMessageContainingAll("line 3", cause));
  }
}
