package winnow.statements;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;

/** Reads a line's amount and code. A value that could mean two things is refused. */
final class LineValues {
  static final int LONGEST_TEXT = 256;

  private static final Pattern AMOUNT =
      Pattern.compile("\\+?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})");

  static @Nullable BigDecimal amount(long line, @Nullable String text) {
    if (text != null && !AMOUNT.matcher(text).matches()) {
      throw BadFileException.at(
          line, text, "an amount must be a number such as 19.90, with no sign and no currency");
    }
    return text == null ? null : new BigDecimal(text);
  }

  /** A currency or a return code, which are compared in any case. */
  static @Nullable String upperCase(@Nullable String text) {
    return text == null ? null : text.toUpperCase(Locale.ROOT);
  }

  /** A time with an offset gives its date in {@code zone}, where the ledger counts its days. */
  static @Nullable LocalDate date(long line, @Nullable String text, ZoneId zone) {
    return text == null ? null : LineDates.read(line, text, zone, Optional::empty);
  }

  private LineValues() {}
}
