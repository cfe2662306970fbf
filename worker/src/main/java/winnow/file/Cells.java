package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.workflows.UserId;

/** What a table's cells mean. Where one could mean two things, it is refused and not guessed. */
final class Cells {
  private static final Pattern SPACE_AROUND =
      Pattern.compile("^[\\s\\p{Z}\\u200B\\uFEFF]+|[\\s\\p{Z}\\u200B\\uFEFF]+$");
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  /** Whole digits, in groups under one mark or not, then perhaps a fraction under another. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "(\\d+|[1-9]\\d{0,2}([.,'’\\p{Z}])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)[.,](\\d+))?");

  static String trim(String cell) {
    boolean tight =
        !cell.isEmpty()
            && Character.isLetterOrDigit(cell.charAt(0))
            && Character.isLetterOrDigit(cell.charAt(cell.length() - 1));
    return tight ? cell : SPACE_AROUND.matcher(cell).replaceAll("");
  }

  /** "Mandate ID" is mandate_id, "Référence" is reference, and "UserID" is user_id. */
  static String columnName(String cell) {
    String name =
        Normalizer.normalize(cell, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", " ")
            .strip()
            .replace(' ', '_');
    return name.equals("userid") ? "user_id" : name;
  }

  /** An empty cell is no field, unless the entry cannot do without it. */
  static Optional<JsonNode> value(long line, String column, String cell) {
    if (ROUNDED.matcher(cell).matches()) {
      throw BadFileException.at(
          line,
          cell,
          "a spreadsheet may have rounded this "
              + column
              + ". Format the column as text, and enter it again");
    }
    return switch (column) {
      case "user_id" -> Optional.of(UserId.typed(cell).json());
      case "amount" -> Optional.of(TextNode.valueOf(amount(line, cell)));
      default ->
          cell.isEmpty() && !column.equals("reference")
              ? Optional.empty()
              : Optional.of(TextNode.valueOf(Normalizer.normalize(cell, Normalizer.Form.NFC)));
    };
  }

  /** As digits with a decimal point, and every digit kept. */
  private static String amount(long line, String cell) {
    if (cell.isEmpty()) {
      throw new BadFileException("line " + line + " has no amount. Give it one, or remove the row");
    }
    if (AMBIGUOUS.matcher(cell).matches()) {
      throw BadFileException.at(
          line,
          cell,
          "this amount is ambiguous: it may be thousands or a fraction. Write it as "
              + cell.replaceAll("\\D", "")
              + ".00 or as "
              + cell.replace(',', '.')
              + "0");
    }
    Matcher amount = AMOUNT.matcher(cell);
    if (!amount.matches()) {
      throw BadFileException.at(
          line, cell, "an amount must be a number such as 19.90, with no sign and no currency");
    }
    return amount.group(1).replaceAll("\\D", "")
        + (amount.group(3) == null ? "" : "." + amount.group(3));
  }

  private Cells() {}
}
