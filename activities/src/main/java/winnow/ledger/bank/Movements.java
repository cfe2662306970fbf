package winnow.ledger.bank;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.entry.Money;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankState;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;

/** Money by the bank's booking date. A later line adds a movement, and changes none. */
public final class Movements {
  /**
   * One settlement, or one booked return.
   *
   * @param amount negative for a return. Null if neither the entry nor the bank's line has one
   * @param debitId null for an import, which has none
   */
  public record Movement(
      LocalDate bookedOn,
      BankState kind,
      @Nullable BigDecimal amount,
      @Nullable String currency,
      @Nullable String reference,
      UserId userId,
      @Nullable DebitId debitId,
      @Nullable String code,
      LocalDate collectionDate) {}

  /** Why a range of dates may lack movements. */
  public enum Gap {
    UNMATCHED,
    PURGED,
    BEFORE_UPGRADE
  }

  /** The columns that all movements have, from the table that takes the place of {@code %s}. */
  private static final String OF_DEBIT =
      """
      , m.amount AS line_amount, m.currency AS line_currency, m.list_id, m.batch, m.position,
        e.amount, e.currency, e.reference, e.user_id, e.slot, e.collection_date, a.debit_tag
      FROM %s m LEFT JOIN entry e ON e.list_id = m.list_id + 0 AND e.batch = m.batch + 0 AND e.position = m.position + 0
        LEFT JOIN attempt a ON a.list_id = m.list_id + 0 AND a.batch = m.batch + 0 AND a.round = m.round + 0
      """;

  /** The return of a debit that was not charged moved no money. */
  private static final String BOOKED =
      "SELECT m.booked_on, m.state, m.code"
          + OF_DEBIT.formatted("bank_fact")
          + "WHERE m.booked_on = ? AND (m.state = 'settled' OR a.holds_users OR (e.outcome = 'collected' AND e.round = m.round))";

  private static final String UNDONE =
      """
      SELECT m.returned_on AS booked_on, 'returned' AS state, m.code %1$s WHERE m.returned_on = ?
      UNION ALL SELECT m.undone_on, 'settled', '' %1$s WHERE m.moved_money AND m.undone_on = ?
      """
          .formatted(OF_DEBIT.formatted("undone_return"));

  /** Streams them by date. */
  public static void forEach(Tx tx, LocalDate from, LocalDate to, Consumer<Movement> action) {
    for (LocalDate day = next(tx, from);
        day != null && !day.isAfter(to);
        day = day.equals(to) ? null : next(tx, day.plusDays(1))) {
      tx.forEach(
          BOOKED + " ORDER BY m.list_id, m.batch, m.position, m.round, m.state DESC",
          Movements::movement,
          action,
          day);
      tx.forEach(UNDONE, Movements::movement, action, day, day);
    }
  }

  /** The first date with a booking, from this one on. */
  private static @Nullable LocalDate next(Tx tx, LocalDate from) {
    return tx.find(
            """
            SELECT day FROM (SELECT MIN(booked_on) AS day FROM bank_fact WHERE booked_on >= :from
              UNION ALL SELECT MIN(returned_on) FROM undone_return WHERE returned_on >= :from
              UNION ALL SELECT MIN(undone_on) FROM undone_return WHERE undone_on >= :from) days
            WHERE day IS NOT NULL ORDER BY day
            """,
            row -> row.date("day"),
            Map.of("from", from))
        .orElse(null);
  }

  private static Movement movement(Row row) throws SQLException {
    BankState kind = row.word("state", BankState.class);
    String given = row.textOrNull("line_amount");
    Money money =
        row.amount() instanceof Money own
            ? own
            : given == null
                ? null
                : new Money(new BigDecimal(given), row.textOrNull("line_currency"));
    String tag = row.textOrNull("debit_tag");
    return new Movement(
        row.date("booked_on"),
        kind,
        money == null
            ? null
            : kind == BankState.RETURNED ? money.amount().negate() : money.amount(),
        money == null ? null : money.currency(),
        row.textOrNull("reference"),
        new UserId(Json.read(row.text("user_id"))),
        tag == null ? null : new DebitId(tag, row.integer("slot")),
        Strings.emptyToNull(row.text("code")),
        row.date("collection_date"));
  }

  /** What a day's returns add up to, as a positive amount. */
  static BigDecimal returnedOn(Tx tx, AnsweredLines.Day day) {
    BigDecimal[] sum = {BigDecimal.ZERO};
    Consumer<Movement> add =
        movement -> {
          if (movement.kind() == BankState.RETURNED
              && movement.amount() != null
              && (movement.currency() == null || movement.currency().equals(day.currency()))) {
            sum[0] = sum[0].subtract(movement.amount());
          }
        };
    tx.forEach(BOOKED + " AND m.state = 'returned'", Movements::movement, add, day.date());
    tx.forEach(UNDONE, Movements::movement, add, day.date(), day.date());
    return sum[0];
  }

  public static Set<Gap> gaps(Tx tx, LocalDate from, LocalDate to) {
    Set<Gap> gaps = EnumSet.noneOf(Gap.class);
    tx.forEach(
        "SELECT DISTINCT cause FROM unlisted_day WHERE booked_on BETWEEN ? AND ?",
        row -> row.text("cause").equals("purged") ? Gap.PURGED : Gap.UNMATCHED,
        gaps::add,
        from,
        to);
    String waiting =
        "SELECT 1 FROM bank_line WHERE state = 'unmatched' AND booked_on BETWEEN ? AND ?";
    if (tx.exists(waiting, from, to)) {
      gaps.add(Gap.UNMATCHED);
    }
    if (tx.exists(
        "SELECT 1 FROM control WHERE movements_since >= ?",
        from.atStartOfDay(tx.calendar().zone()).toInstant())) {
      gaps.add(Gap.BEFORE_UPGRADE);
    }
    return gaps;
  }

  /** A settlement that did not match is not kept, so only its day is. */
  static void noteUnmatched(Tx tx, Set<LocalDate> days) {
    tx.each(
        "INSERT INTO unlisted_day (booked_on, cause) VALUES (?, 'unmatched') ON CONFLICT DO NOTHING",
        days,
        Tx::args);
  }

  private Movements() {}
}
