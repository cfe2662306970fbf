package winnow.source;

import java.time.Duration;
import java.time.LocalDate;
import winnow.jq.Expression;

/**
 * Gives a list for a date. An empty or broken answer is a failure, and never counts as an empty
 * list.
 */
public interface Source {
  /** A source that sends nothing for this long has failed. */
  Duration LONGEST_SILENCE = Duration.ofMinutes(2);

  /** What a source is for, which gives its section in the configuration and its date's name. */
  enum Kind {
    DUE("source", "date", "The source"),
    STATEMENTS("statements", "since", "The source of statements");

    final String section;
    final String dateName;
    final String title;

    Kind(String section, String dateName, String title) {
      this.section = section;
      this.dateName = dateName;
      this.title = title;
    }

    /** Compiles one of the expressions that read a page, with the variables that it may use. */
    public Expression compile(String key, String text) {
      return Expression.compile(section + "." + key, text, dateName, "url", "headers");
    }
  }

  /** The list for a date. Nothing is requested until it is read. */
  Fetch due(LocalDate date);

  /** Whether it is asked again for a debt's due date before that debt is sent again. */
  boolean confirmsDebts();
}
