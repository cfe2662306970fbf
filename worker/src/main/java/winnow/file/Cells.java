package winnow.file;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.entry.BadFileException;

/** Undoes what a spreadsheet adds to a cell's text, and refuses what it has destroyed. */
final class Cells {
  private static final String SPACE = "[\\s\\p{Z}\\u200B\\uFEFF]";
  private static final Pattern SPACE_AROUND =
      Pattern.compile("^" + SPACE + "++|(?<!" + SPACE + ")" + SPACE + "++$");
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\\?|#+)");

  /** Exports write {@code ="007"} or {@code '007} to stop a spreadsheet from dropping the zeros. */
  private static final Pattern TEXT_WRAPPER = Pattern.compile("(?s)=\"(.*)\"|'([-+=@\\d][^']*)");

  /** A cell without the space and the text wrapper around it. */
  static String text(String cell) {
    String text = trim(cell);
    if (!text.startsWith("=") && !text.startsWith("'")) {
      return text;
    }
    Matcher wrapped = TEXT_WRAPPER.matcher(text);
    return !wrapped.matches()
        ? text
        : trim(
            wrapped.group(1) == null ? wrapped.group(2) : wrapped.group(1).replace("\"\"", "\""));
  }

  /** An ID or a reference. A name may start with an apostrophe, but here that is a wrapper. */
  static String identifier(long line, String column, String cell) {
    if (cell.startsWith("#") && FORMULA_ERROR.matcher(cell).matches()) {
      throw BadFileException.at(
          line, cell, "this " + column + " is a spreadsheet's error. Enter the value itself");
    }
    return cell.lastIndexOf('\'') == 0 ? cell.substring(1) : cell;
  }

  private static String trim(String cell) {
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

  /** Whether it is a long number as a spreadsheet shows it, such as 1.23457E+15. */
  static boolean isRounded(String cell) {
    return cell.indexOf('+') > 0 && ROUNDED.matcher(cell).matches();
  }

  private Cells() {}
}
