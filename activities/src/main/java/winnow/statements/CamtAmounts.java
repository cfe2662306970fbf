package winnow.statements;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;
import winnow.statements.XmlCursor.Fields;

/** Finds a camt booking's own amount, without the bank's fees. */
final class CamtAmounts {
  /** The debit's own amount comes first. A booked amount may include the bank's fee. */
  private static final List<String> OWN = List.of("AmtDtls/InstdAmt/Amt", "AmtDtls/TxAmt/Amt");

  /** The fees that are part of an entry's or an item's booked amount. */
  static final class Fees {
    private @Nullable BigDecimal listed;

    /** Takes one {@code Chrgs/Rcrd}. */
    void add(Fields charge) {
      boolean included = CamtReader.isTrue(charge.get("ChrgInclInd")) && charge.get("Amt") != null;
      listed =
          requireNonNullElse(listed, BigDecimal.ZERO)
              .add(included ? at(charge, "Amt").amount() : BigDecimal.ZERO);
    }

    /** Some banks give only the total. */
    BigDecimal in(Fields holder) {
      String total = "Chrgs/TtlChrgsAndTaxAmt";
      return listed != null
          ? listed
          : holder.get(total) == null ? BigDecimal.ZERO : at(holder, total).amount();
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
          return at(holder, path);
        }
      }
    }
    Money booked = null;
    for (Fields holder : holders) {
      if (holder.get("Amt") != null) {
        Money given = at(holder, "Amt");
        Money corrected = new Money(given.amount().add(correction), given.currency());
        if (booked == null && correction.signum() == 0) {
          return given;
        }
        // Where only the entry's amount has the fee, the item's is already the debit's own.
        if (booked != null && booked.amount().compareTo(corrected.amount()) == 0) {
          return booked;
        }
        booked = requireNonNullElse(booked, given);
      }
    }
    return booked == null ? null : new Money(booked.amount().add(correction), booked.currency());
  }

  static Money at(Fields holder, String path) {
    return new Money(
        requireNonNull(LineValues.amount(holder.line, holder.get(path))),
        LineValues.upperCase(holder.get(path + "@Ccy")));
  }

  private CamtAmounts() {}
}
