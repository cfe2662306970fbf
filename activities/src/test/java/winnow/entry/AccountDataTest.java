package winnow.entry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.workflows.format.Json;

class AccountDataTest {
  private static final Entry ENTRY =
      new EntryRules(null, true, AmountUnit.MAJOR)
          .check(
              1,
              Json.read(
                  """
              {"user_id": 10412345, "reference": "inv 2027-000123", "year": 2027, "bank_code": "37040044",
               "iban": "GB29 NWBK 6016 1331 9268 19", "holder": {"name": "Erika Müller", "in": "EUR", "new": true}}"""))
          .entry();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AC04 EUR true                                 | AC04 EUR true
      user 10412345, INV 2027-000123: R01           | user 10412345, INV 2027-000123: R01
      account gb29nwbk60161331926819 closed         | account [...] closed
      of ERIKA  MÜLLER.                             | of [...].
      of ErikaMüller in 2027                        | of [...] in [...]
      account DE22370400440532013222 closed         | account [...] closed
      account DE44 5001 0517 5407 3249 31 closed    | account [...] closed
      R01 4111 1111 1111 1111                       | R01 [...]
      sort code 12-34-56, try 12345                 | sort code [...], try 12345
      {"code":"AC04","to":"X9910412345"}            | {"code":"AC04","to":"[...]"}
      """)
  void aReasonKeepsTheIdAndTheReferenceAndLosesOtherFieldsAndLongNumbers(
      String reason, String blanked) {
    assertThat(AccountData.blank(reason, List.of(ENTRY))).isEqualTo(blanked);
  }
}
