package winnow.workflows.format;

import java.time.LocalDate;
import java.time.format.DateTimeParseException;

/** The one way to write a date. Its text sorts as the date does, which the ledger relies on. */
public final class Dates {
  /** Throws {@link IllegalArgumentException}, quoting the text, if it is not such a date. */
  public static LocalDate parse(String text) {
    String problem = "\"" + Text.line(text, 40) + "\" is not a date such as 2027-01-04";
    if (!text.matches("[12]\\d{3}-\\d\\d-\\d\\d")) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  private Dates() {}
}
