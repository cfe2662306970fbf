package winnow.workflows.format;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.stream.Stream;

/** What an example has in place of a value that the person must fill in. No update takes one. */
public enum Placeholder {
  NAME("your name"),
  NOTE("your reason"),
  USER("the user's ID"),
  REFERENCE("the reference"),
  DEBIT("the debit's ID"),
  ATTEMPT("the attempt's ID"),
  WORKFLOW("the workflow's ID"),
  DUE_DATE("the due date");

  private final String text;

  Placeholder(String text) {
    this.text = text;
  }

  @JsonValue
  public String text() {
    return text;
  }

  static boolean isOne(String typed) {
    return Stream.of(values()).anyMatch(one -> one.text.equalsIgnoreCase(typed.strip()));
  }
}
