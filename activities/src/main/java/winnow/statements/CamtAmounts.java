package winnow.statements;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;

/** Finds a camt booking's own amount, without the bank's fees. */
final class CamtAmounts {
  /** The debit's own amount comes first. A booked amount may include the bank's fee. */
  private static final List<String> OWN = List.of("AmtDtls/InstdAmt/Amt", "AmtDtls/TxAmt/Amt");

  /** The fees that are part of an entry's or an item's booked amount. */
  static final class Fees {
    private @Nullable BigDecimal listed;

    /** Takes one {@code Chrgs/Rcrd}. */
    void add(Fields charge) {
      Money included = charge.isTrue("ChrgInclInd") ? charge.money("Amt") : null;
      listed = requireNonNullElse(listed, BigDecimal.ZERO).add(amountOrZero(included));
    }

    /** Some banks give only the total. */
    BigDecimal in(Fields holder) {
      return listed != null ? listed : amountOrZero(holder.money("Chrgs/TtlChrgsAndTaxAmt"));
    }

    private static BigDecimal amountOrZero(@Nullable Money fee) {
      return fee == null ? BigDecimal.ZERO : fee.amount();
    }
  }

  /**
   * @param holders the item, and then its entry if that has no other item
   * @param correction takes the fees out of a booked amount
   */
  static @Nullable Money of(List<Fields> holders, BigDecimal correction) {
    for (String path : OWN) {
      for (Fields holder : holders) {
        if (holder.get(path) != null) {
          return holder.money(path);
        }
      }
    }
    Money booked = null;
    for (Fields holder : holders) {
      Money given = holder.money("Amt");
      if (booked == null) {
        booked = given;
        if (given != null && correction.signum() == 0) {
          return given;
        }
      } else if (given != null && booked.amount().compareTo(given.amount().add(correction)) == 0) {
        return booked; // Only the entry's amount has the fee, so the item's is the debit's own.
      }
    }
    return booked == null ? null : new Money(booked.amount().add(correction), booked.currency());
  }

  private CamtAmounts() {}
}
