package winnow.ledger.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Objects;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.provider.Reply;
import winnow.workflows.format.LowercaseEnum;

/** One row of a result, which reads columns in the forms that {@link Tx} writes. */
public record Row(ResultSet columns) {
  /** Empty for NULL, as a number is then 0. */
  public String text(String name) throws SQLException {
    return Objects.requireNonNullElse(textOrNull(name), "");
  }

  /** SQLite's driver gives bytes far more quickly than a string. */
  public @Nullable String textOrNull(String name) throws SQLException {
    byte[] bytes = columns.getBytes(name);
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  public int integer(String name) throws SQLException {
    return columns.getInt(name);
  }

  public long number(String name) throws SQLException {
    return columns.getLong(name);
  }

  public boolean flag(String name) throws SQLException {
    return columns.getBoolean(name);
  }

  public Instant time(String name) throws SQLException {
    return Instant.ofEpochMilli(columns.getLong(name));
  }

  public @Nullable Instant timeOrNull(String name) throws SQLException {
    return columns.getObject(name) == null ? null : time(name);
  }

  public LocalDate date(String name) throws SQLException {
    return requireNonNull(dateOrNull(name));
  }

  public @Nullable LocalDate dateOrNull(String name) throws SQLException {
    String text = textOrNull(name);
    if (text == null) {
      return null;
    }
    // A formatter would take longer than reading the rest of the row.
    return text.length() != 10
        ? LocalDate.parse(text)
        : LocalDate.of(
            Integer.parseInt(text, 0, 4, 10),
            Integer.parseInt(text, 5, 7, 10),
            Integer.parseInt(text, 8, 10, 10));
  }

  public <E extends Enum<E> & LowercaseEnum> E word(String name, Class<E> type)
      throws SQLException {
    return LowercaseEnum.of(type, text(name));
  }

  public @Nullable ByteString bytesOrNull(String name) throws SQLException {
    byte[] bytes = columns.getBytes(name);
    return bytes == null ? null : ByteString.of(bytes);
  }

  /** From the columns that {@code Entries.COLUMNS} names. */
  public Entry entry() throws SQLException {
    return new Entry(
        integer("position"),
        text("user_key"),
        text("user_id"),
        textOrNull("reference"),
        textOrNull("fields"),
        amount());
  }

  /** From the columns {@code amount} and {@code currency}. */
  public EntryAmount amount() throws SQLException {
    String amount = textOrNull("amount");
    return EntryAmount.ofStored(amount, amount == null ? null : textOrNull("currency"));
  }

  public EntryKey entryKey() throws SQLException {
    return new EntryKey(number("list_id"), integer("batch"), integer("position"));
  }

  /** From a row of {@code entry}. Null unless a recollect or a retry made it. */
  public @Nullable Lineage lineage() throws SQLException {
    return textOrNull("screen_from") == null
        ? null
        : new Lineage(
            new EntryKey(
                number("follows_list"), integer("follows_batch"), integer("follows_position")),
            date("due_date"),
            date("screen_from"),
            integer("try_number"),
            number("details"));
  }

  /** From a row of {@code reply}. Null if the send got none. */
  public @Nullable Reply reply() throws SQLException {
    return columns.getObject("status") == null
        ? null
        : new Reply(
            integer("status"), Objects.requireNonNullElse(bytesOrNull("body"), ByteString.EMPTY));
  }
}
