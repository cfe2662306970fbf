package winnow.ledger.bank;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;

/** Finds a user's debits by their amount. Each user is read once in a transaction. */
final class UserDebits {
  /** About 60 MiB. */
  private static final int MOST_KEPT = 150_000;

  private record Known(
      List<StoredDebit> all,
      Map<BigDecimal, List<StoredDebit>> byAmount,
      List<StoredDebit> withoutAmount) {}

  private final Tx tx;
  private final Map<String, Known> users = new HashMap<>();
  private int kept;

  UserDebits(Tx tx) {
    this.tx = tx;
  }

  boolean hasAny(String userId) {
    return !of(userId).all().isEmpty();
  }

  /** Those that the line's amount and currency do not rule out. */
  List<StoredDebit> fitting(String userId, StatementLine line) {
    Known known = of(userId);
    Stream<StoredDebit> debits =
        line.amount() == null
            ? known.all().stream()
            : Stream.concat(
                known.byAmount().getOrDefault(line.amount(), List.of()).stream(),
                known.withoutAmount().stream());
    return debits.filter(debit -> !debit.differsFrom(line)).toList();
  }

  /** Likewise, but only on the collection dates of these other debits. */
  List<StoredDebit> fittingBeside(String userId, StatementLine line, List<StoredDebit> others) {
    return others.stream()
        .map(StoredDebit::collectionDate)
        .distinct()
        .flatMap(date -> Debits.ofUserOn(tx, userId, date).stream())
        .filter(debit -> !debit.differsFrom(line))
        .toList();
  }

  private Known of(String userId) {
    Known known = users.get(userId);
    if (known == null) {
      known = new Known(Debits.ofUser(tx, userId), new TreeMap<>(), new ArrayList<>());
      for (StoredDebit debit : known.all()) {
        if (debit.amount() instanceof Money money) {
          known.byAmount().computeIfAbsent(money.amount(), unused -> new ArrayList<>()).add(debit);
        } else {
          known.withoutAmount().add(debit);
        }
      }
      kept += known.all().size();
      if (kept > MOST_KEPT) {
        users.clear();
        kept = known.all().size();
      }
      users.put(userId, known);
    }
    return known;
  }
}
